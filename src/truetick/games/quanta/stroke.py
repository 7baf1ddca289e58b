"""One string, from the press that begins it to whatever ends it."""

from enum import Enum

from field import RADIUS, Quantum
from kinds import ANTI, HIGGS, Kind
from strand import MAX_POINTS, MAX_REACH, Strand, closest

from truetick import Vec2

CATCH = RADIUS + 12.0  # a match is caught from further off than a mismatch is touched
TOUCH = RADIUS - 4.0
PATIENCE = 0.6  # seconds that the pointer may rest


class Ending(Enum):
    RELEASED = "released"
    STOPPED = "stopped"
    CROSSED = "crossed"
    MISMATCH = "mismatch"
    ANTI = "anti"


class Stroke:
    def __init__(self, start: Vec2) -> None:
        self.strand = Strand(start)
        self.caught: list[Quantum] = []
        self.kind: Kind | None = None
        self.ending: Ending | None = None
        self.ended_at = start
        self.rested = 0.0
        # What bonuses change.
        self.catch = CATCH
        self.passes_matter = False
        self.passes_anti = False

    def follow(self, sample: Vec2, quanta: list[Quantum]) -> None:
        """Go on to a sample, meeting what lies on the way in the order in which it lies."""
        tip = self.strand.tip
        crossing = self.strand.crossing(sample)
        if crossing is not None:
            sample = tip + (sample - tip) * crossing
        met: list[tuple[float, float, Quantum]] = []
        for quantum in quanta:
            share, squared = closest(tip, sample, quantum.position)
            if squared <= self.catch * self.catch and quantum.free:
                met.append((share, squared, quantum))
        met.sort(key=lambda meeting: (meeting[0], meeting[1]))
        for share, squared, quantum in met:
            if squared <= self._reach(quantum) ** 2:
                self._meet(quantum)
            if self.ending is not None:
                self.strand.extend(tip + (sample - tip) * share)
                return
        if self.strand.extend(sample):
            self.rested = 0.0
        if crossing is not None:
            self.end(Ending.CROSSED, sample)
        elif len(self.strand.points) >= MAX_POINTS:
            self.end(Ending.STOPPED, sample)

    def wait(self, dt: float, quanta: list[Quantum]) -> None:
        """Let a tick pass, in which quanta may float into any part of the string."""
        for quantum in quanta:
            if self.ending is None and quantum.free:
                reach = min(self._reach(quantum), MAX_REACH)
                if reach > 0.0 and self.strand.near(quantum.position, reach):
                    self._meet(quantum)
        if self.strand.length > 0.0:
            self.rested += dt
        if self.rested > PATIENCE:
            self.end(Ending.STOPPED, self.strand.tip)

    def end(self, ending: Ending, at: Vec2) -> None:
        if self.ending is None:
            self.ending, self.ended_at = ending, at

    def accepts(self, kind: Kind) -> bool:
        return kind == self.kind or kind == HIGGS or (self.kind is None and kind != ANTI)

    def _reach(self, quantum: Quantum) -> float:
        if self.accepts(quantum.kind):
            return CATCH if self.kind is None else self.catch
        passes = self.passes_anti if quantum.kind == ANTI else self.passes_matter
        return 0.0 if passes else TOUCH

    def _meet(self, quantum: Quantum) -> None:
        if self.accepts(quantum.kind):
            quantum.caught = True
            self.caught.append(quantum)
            if quantum.kind != HIGGS:
                self.kind = quantum.kind
        elif self._reach(quantum) > 0.0:
            self.end(Ending.ANTI if quantum.kind == ANTI else Ending.MISMATCH, quantum.position)
