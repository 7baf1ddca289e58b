"""The room's own run of the match, which is the only one that counts.

A call into the game costs more than a tick of most games does, so sealed ticks run in batches.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from truetick.engine.frames import run
from truetick.sim.simulation import DeadlineError, Effect, ProgramError, Refusal, Simulation

from .protocol import split_log

BASE_TICKS = 600


@dataclass(slots=True)
class Base:
    """A past state and the log that follows it, from which a desync can be traced."""

    tick: int
    packed_image: bytes
    log: bytearray = field(default_factory=bytearray)


class Referee:
    def __init__(
        self,
        start: Callable[[], Simulation],
        tick: int,
        packed_image: bytes,
        stopwatch: Callable[[], float],
    ) -> None:
        self._start = start
        self._stopwatch = stopwatch
        self.simulation = start()
        if packed_image:
            self.simulation.load(zlib.decompress(packed_image))
        self.tick = tick
        """The tick that the game has reached."""
        self.logged = tick
        """The tick at which the log ends. That is later, if the game finished or raised."""
        self.finished = False
        self.tick_cost = 0.0
        """The processor seconds that each tick of the latest batch took."""
        self.unstored_log = bytearray()
        self.unstored_effects: list[Effect] = []
        self._batch = b""
        self._bases = [Base(tick, packed_image)]

    def add(self, log: bytes) -> None:
        self._batch += log

    def catch_up(self, sealed: int) -> None:
        if not self._batch or self.finished:
            return
        batch, self._batch = self._batch, b""
        self.unstored_log += batch
        self.logged = sealed
        self._bases[-1].log += batch
        ticks, started = sealed - self.tick, self._stopwatch()
        self.tick = self.simulation.advance(batch)
        self.tick_cost = (self._stopwatch() - started) / ticks
        self.finished = self.tick < sealed

    def take_outputs(self) -> tuple[list[Effect], list[Refusal]]:
        effects, refusals = self.simulation.take_outputs()
        self.unstored_effects += effects
        return effects, refusals

    def salvage(self) -> None:
        """The game has raised. What players earned in the ticks before that still counts."""
        with suppress(ProgramError, DeadlineError):
            failed = self.simulation.status().tick
            effects, _ = self.simulation.take_outputs()
            self.unstored_effects += [effect for effect in effects if effect.tick < failed]

    def packed_image(self) -> bytes:
        packed = zlib.compress(self.simulation.image(), 1)
        if self.tick - self._bases[-1].tick >= BASE_TICKS:
            self._bases = [self._bases[-1], Base(self.tick, packed)]
        return packed

    def retrace(self, first: int) -> Iterator[Simulation]:
        """A second copy of the game at each tick from `first` on, as far as those are known."""
        bases = self._bases[1:] if self._bases[-1].tick <= first else self._bases
        bases = bases or self._bases
        copy = self._start()
        if bases[0].packed_image:
            copy.load(zlib.decompress(bases[0].packed_image))
        tick = bases[0].tick
        for frame, ticks in split_log(b"".join(base.log for base in bases)):
            skipped = min(max(first - tick, 0), ticks)
            if skipped:
                copy.advance(frame + run(skipped))
            for step in range(skipped, ticks):
                yield copy
                copy.advance((b"" if step else frame) + run(1))
            tick += ticks
        yield copy
