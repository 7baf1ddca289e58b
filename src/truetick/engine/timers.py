"""Work that happens later: once, again and again, gradually, or as a script."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from truetick.engine.ease import linear

_SLACK = 1e-9  # sixty steps of 1/60 do not add up to exactly 1


class Timer:
    """Something that is waiting. `remaining` is the seconds until it next runs, or ends."""

    def __init__(self, seconds: float) -> None:
        self.remaining = seconds
        self.active = True

    def cancel(self) -> None:
        """Stop it for good. That is harmless if it has ended."""
        self.active = False

    def step(self, dt: float) -> None:
        """Let `dt` seconds pass."""
        self.remaining -= dt
        while self.active and self.remaining <= _SLACK:
            self._expire()

    def _expire(self) -> None:
        self.active = False


class _Alarm(Timer):
    def __init__(self, seconds: float, action: Callable[[], object], repeats: bool) -> None:
        super().__init__(seconds)
        self.period = seconds
        self.action = action
        self.repeats = repeats

    def _expire(self) -> None:
        if self.repeats:
            self.remaining += self.period
        else:
            self.active = False
        self.action()


class _Tween(Timer):
    def __init__(self, seconds: float, show: Callable[[float], None]) -> None:
        super().__init__(seconds)
        self.seconds = seconds
        self.show = show

    def step(self, dt: float) -> None:
        super().step(dt)
        self.show(1.0 - self.remaining / self.seconds if self.active else 1.0)


class _Script(Timer):
    def __init__(self, steps: Iterator[float | None]) -> None:
        super().__init__(0.0)
        self.steps = steps

    def step(self, dt: float) -> None:
        self.remaining -= dt
        if self.remaining > _SLACK:
            return
        for wait in self.steps:
            self.remaining = 0.0 if wait is None else float(wait)
            return
        self.active = False


class Timers:
    """A clock with its timers. A Game and a Scene each are one, and a view may keep its own."""

    _timers: list[Timer] | None = None

    def after(self, seconds: float, action: Callable[[], object]) -> Timer:
        """Call `action()` once, that many seconds from now."""
        return self._start_timer(_Alarm(seconds, action, False))

    def every(self, seconds: float, action: Callable[[], object]) -> Timer:
        """Call `action()` each time that many seconds have passed, until it is cancelled."""
        if not seconds > _SLACK:
            raise ValueError("every() needs a period above 0 seconds")
        return self._start_timer(_Alarm(seconds, action, True))

    def tween(
        self,
        start: float,
        end: float,
        seconds: float,
        show: Callable[[float], object],
        ease: Callable[[float], float] = linear,
    ) -> Timer:
        """Call `show(value)` at each step, with a value that goes from `start` to exactly `end`."""

        def show_share(share: float) -> None:
            show(end if share >= 1.0 else start + (end - start) * ease(share))

        return self._start_timer(_Tween(seconds, show_share))

    def run_script(self, steps: Iterator[float | None]) -> Timer:
        """Run a generator from the next step on. It yields seconds to wait, or None for a step."""
        return self._start_timer(_Script(steps))

    def update_timers(self, dt: float) -> None:
        """Let `dt` seconds pass. A Game and a Scene do this by themselves."""
        timers = self._timers
        if not timers:
            return
        ended = False
        for index in range(len(timers)):  # one that starts meanwhile waits for the next step
            timer = timers[index]
            if timer.active:
                timer.step(dt)
            ended = ended or not timer.active
        if ended:
            self._timers = [timer for timer in timers if timer.active]

    def _start_timer(self, timer: Timer) -> Timer:
        if self._timers is None:
            self._timers = []
        self._timers.append(timer)
        return timer
