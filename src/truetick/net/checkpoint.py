"""A room at rest: all that another process needs to go on with it, and what is owed to players."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from truetick.sim.simulation import Effect


class SeatRecord(NamedTuple):
    number: int
    account: str
    name: str
    client: str = ""
    last_number: int = 0
    destination: str | None = None


@dataclass(frozen=True)
class Checkpoint:
    tick: int = 0
    packed_image: bytes = b""
    seats: list[SeatRecord] = field(default_factory=list)
    occupants: list[SeatRecord] = field(default_factory=list)
    """Whoever last played in each seat, and so owns its score."""

    # These are what is new since the last checkpoint that was stored.
    log: bytes = b""
    effects: list[Effect] = field(default_factory=list)
    departed: list[SeatRecord] = field(default_factory=list)
