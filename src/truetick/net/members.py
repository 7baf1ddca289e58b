"""Who is in a room. A seat outlives its socket, and a spectator has a socket but no seat."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from .desync import Inquiry

# Everything that a client sends is charged in bytes, with a surcharge for the work it causes.
BYTES_A_SECOND = 12_000
BURST_BYTES = 48_000
MESSAGE_COST = 16
INPUT_COST = 32


class Link(Protocol):
    """The way to one client. No method may call back into the room."""

    @property
    def send(self) -> Callable[[bytes], None]: ...

    def tell(self, notice: str) -> None: ...

    def close(self, code: str, reason: str) -> None: ...


class Violation(Exception):
    """A client did what ours never does, and is disconnected with this reason."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


@dataclass(eq=False, slots=True)
class Seat:
    number: int
    account: str
    """Empty for a bot."""
    name: str
    joined: int
    """The tick of its JOIN."""
    client: str = ""
    """Names the page that numbers this seat's inputs. A reloaded page counts from 1 again."""
    last_sealed: int = 0
    last_received: int = 0
    unsealed: list[tuple[int, int]] = field(default_factory=list)
    """The tick and number of each input that still waits."""
    last_tick: int = 0
    """A seat's pieces keep their order, so none is stamped before this tick."""
    left: int | None = None
    """The tick of its LEAVE."""
    member: Member | None = None
    absent_since: float | None = None
    dropped: bool = False
    destination: str | None = None
    """The zone that the rules are sending this player to."""

    def sealed_number(self, sealed: int) -> int:
        """The number of its last input in the ticks before `sealed`."""
        while self.unsealed and self.unsealed[0][0] < sealed:
            self.last_sealed = self.unsealed.pop(0)[1]
        return self.last_sealed


@dataclass(eq=False, slots=True)
class Member:
    link: Link
    seat: Seat | None
    heard: float
    present: bool = True
    resumes: bool = False
    """Whether the seat knows this client's numbers."""
    welcomed: bool = False
    asleep: bool = False
    snapshot_tick: int | None = None
    """It is owed a snapshot, as soon as the ticks before this one are sealed."""
    next_snapshot: float = 0.0
    budget: float = BURST_BYTES
    inquiry: Inquiry | None = None

    def charge(self, cost: int, now: float) -> None:
        refilled = self.budget + (now - self.heard) * BYTES_A_SECOND
        self.budget = (refilled if refilled < BURST_BYTES else BURST_BYTES) - cost
        self.heard = now
        if self.budget < 0:
            raise Violation("flooding", "This device sent more input than a room accepts.")
