"""A room's clock, and the inputs that wait for their tick. Times are seconds."""

import math
from functools import lru_cache

from truetick.engine import frames

MAX_BEHIND = 10.0
"""A room frozen for longer goes on from where it was, and does not race through the gap."""

run = lru_cache(frames.run)


class Timeline:
    def __init__(self, tick_rate: int, tick: int, phase: float) -> None:
        self.tick_rate = tick_rate
        self.sealed = tick
        """The ticks before this one are final."""
        self.waiting: dict[int, bytes] = {}
        self.running = False
        self._phase = phase
        self._most_behind = int(MAX_BEHIND * tick_rate)
        self._origin = 0.0

    def start(self, now: float) -> None:
        """Rooms with the same rate and phase end their ticks at the same moments."""
        self.running = True
        beat = math.floor(now * self.tick_rate - self._phase) + self._phase
        self._origin = (beat - self.sealed) / self.tick_rate

    def elapsed(self, now: float) -> float:
        return now - self._origin if self.running else self.sealed / self.tick_rate

    def open_tick(self, now: float) -> int:
        """The first tick whose time is not over. After a freeze, the first that is not sealed."""
        sealed = self.sealed
        tick = int((now - self._origin) * self.tick_rate + 1e-6)
        return tick if self.running and sealed < tick <= sealed + self._most_behind else sealed

    def end_of(self, tick: int) -> float:
        return self._origin + (tick + 1) / self.tick_rate

    def is_far_behind(self, now: float) -> bool:
        return now >= self.end_of(self.sealed + self._most_behind)

    def add(self, tick: int, pieces: bytes) -> None:
        self.waiting[tick] = self.waiting.get(tick, b"") + pieces

    def seal(self, until: int) -> bytes:
        """Make the ticks before `until` final, and give their log."""
        log = b""
        for tick in sorted(self.waiting):
            if tick >= until:
                break
            if tick > self.sealed:
                log += run(tick - self.sealed)
                self.sealed = tick
            log += self.waiting.pop(tick)
        log += run(until - self.sealed)
        self.sealed = until
        return log
