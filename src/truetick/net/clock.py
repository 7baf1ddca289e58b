"""The client's clock, which follows the room's by gently changing speed.

A pong says where the room's clock stood when the ping arrived. That is just what an input needs
to know, so the two directions of the trip never have to be told apart. Times are milliseconds.
"""

SAMPLES = 7
SAFETY = 25.0
"""How early an input aims to arrive. It may wait for a display frame, which takes 17 of these."""
FREE_ROUND_TRIP = 160.0
"""Prediction hides this much. Half of any more becomes input delay, to keep corrections small."""
MAX_DELAY = 120.0
MAX_NUDGE = 0.08
"""The most that the speed changes, while the error is small enough to hide."""
LARGE_ERROR = 250.0


class Clock:
    def __init__(self) -> None:
        self.period = 1000.0 / 60
        self.position = 0.0
        """Where the game should be, as time since its tick 0."""
        self.delay = 0
        """How many ticks pass between an input and its effect."""
        self.round_trip = -1.0
        self.started = 0.0
        self._then = 0.0
        self._offset = 0.0
        self._offsets: list[float] = []
        self._round_trips: list[float] = []

    def restart(self, now: float, tick: int, tick_rate: int) -> None:
        """Go on from `tick`, and measure again: the room's clock may have been set."""
        self.period = 1000.0 / tick_rate
        self.position = tick * self.period
        self._then = now
        self.started = float(int(now))
        self._offsets.clear()

    @property
    def settled(self) -> bool:
        return len(self._offsets) == SAMPLES

    def time_trip(self, sent: float, now: float) -> None:
        self.round_trip = _record(self._round_trips, now - sent, 0.5)
        wanted = min(max(self.round_trip - FREE_ROUND_TRIP, 0.0) / 2, MAX_DELAY) / self.period
        # The slack stops a ping near a boundary from flipping the delay to and fro.
        if wanted >= self.delay + 1 or wanted < self.delay - 0.3:
            self.delay = int(wanted)

    def measure(self, sent: float, room_position: float, now: float) -> None:
        # A slowish trip, but not the slowest: one stall should not move the clock.
        self._offset = _record(self._offsets, room_position - sent, 0.7)
        if len(self._offsets) == 1:
            self.position = max(self.position, self._target(now))
            self._then = now

    def advance(self, now: float, limit: int) -> int:
        """The number of ticks that should have run by now, which is at most `limit`."""
        elapsed = max(now - self._then, 0.0)
        self._then = now
        self.position += elapsed
        if self._offsets:
            error = self._target(now) - self.position
            if error > LARGE_ERROR:
                self.position += min(error, elapsed * 3)
            elif error < -LARGE_ERROR:
                self.position -= min(-error, elapsed * 0.5)
            else:
                nudge = min(abs(error) * min(elapsed / 400, 1.0), elapsed * MAX_NUDGE)
                self.position += nudge if error > 0 else -nudge
        self.position = min(self.position, (limit + 0.999) * self.period)
        return int(self.position / self.period)

    def _target(self, now: float) -> float:
        return now + self._offset + SAFETY - self.delay * self.period


def _record(samples: list[float], value: float, quantile: float) -> float:
    """Add a value to the recent ones, and give the one at that quantile."""
    samples.append(value)
    if len(samples) > SAMPLES:
        samples.pop(0)
    rank = int((len(samples) - 1) * quantile)
    # Counting, where sorting would add a sort to the download.
    found = max(samples)
    for sample in samples:
        if sample < found and sum(other <= sample for other in samples) > rank:
            found = sample
    return found
