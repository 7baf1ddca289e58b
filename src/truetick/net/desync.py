"""Finds where a client's game left the room's: the first tick that differs, then the field.

The client names its recent hashes, the room finds the first wrong one and asks for the image of
that tick, and compares it with its own. Nothing that the client sends enters the match.
"""

from dataclasses import dataclass, field

from . import protocol
from .members import Violation
from .protocol import Malformed, Reader
from .referee import Referee

MAX_HASHES = 10 * protocol.HASH_EVERY
SPARE_EVIDENCE = 32 * 1024


@dataclass(frozen=True)
class Desync:
    seat: int | None
    tick: int
    exact: bool
    """Whether the tick before is known to agree. A client short of memory forgets older ticks."""
    difference: str
    """The field, the room's value and the client's, as in `game.enemies[3].hp: 12 != 15`."""


@dataclass
class Inquiry:
    tick: int
    exact: bool
    evidence: bytearray = field(default_factory=bytearray)

    def add_evidence(self, reader: Reader) -> bool:
        """True once the image is whole."""
        left = reader.number()
        part = reader.rest()
        self.evidence += part
        if len(self.evidence) + left > protocol.MAX_EVIDENCE or (left and len(part) < 1024):
            raise Violation("oversized", "This device sent a larger state than a room accepts.")
        return left == 0

    def conclude(self, referee: Referee, seat: int | None) -> Desync:
        copy = next(referee.retrace(self.tick))
        difference = None
        size = len(copy.image())
        if len(self.evidence) > size + max(size, SPARE_EVIDENCE):  # Reading it would hold us up.
            difference = f"the size of the state: {size} != {len(self.evidence)}"
        elif self.evidence and copy.tick == self.tick:
            try:
                difference = copy.difference(bytes(self.evidence))
            except ValueError:
                difference = "the client's state cannot be read"
        return Desync(seat, self.tick, self.exact, difference or "the field could not be found")


def read_hashes(reader: Reader) -> dict[int, bytes]:
    hashes = {}
    while reader.more():
        tick = reader.number()
        hashes[tick] = reader.blob()
    if not hashes or max(hashes) - min(hashes) > MAX_HASHES:
        raise Malformed("a desync must name a short run of ticks")
    return hashes


def open_inquiry(referee: Referee, hashes: dict[int, bytes]) -> Inquiry | None:
    """None if every hash that can be checked is right."""
    last = max(hashes)
    agreed = None
    for copy in referee.retrace(min(hashes)):
        if copy.tick > last:
            break
        if theirs := hashes.get(copy.tick):
            if theirs != copy.hash().encode():
                return Inquiry(copy.tick, exact=agreed == copy.tick - 1)
            agreed = copy.tick
    return None
