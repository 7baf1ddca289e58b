"""One timer for all the rooms that are due at the same moment.

Waking the process costs more than sealing a tick does. So rooms tick in step, in groups that are
small enough for the last of a group not to be kept waiting.
"""

import asyncio
import time
from typing import Protocol

GROUP = 64
_GOLDEN = 0.618034


class Sleeper(Protocol):
    wakes_at: float

    def wake(self) -> None: ...


def phase(position: int) -> float:
    """The part of a tick by which the clock of a node's nth room is set off."""
    return position // GROUP * _GOLDEN % 1


class Alarms:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._sleepers: dict[int, list[tuple[Sleeper, float]]] = {}

    def set(self, sleeper: Sleeper, moment: float) -> None:
        """This takes the place of the sleeper's earlier alarm."""
        sleeper.wakes_at = moment
        millisecond = int(moment * 1000) + 1
        if millisecond not in self._sleepers:
            self._sleepers[millisecond] = []
            # The loop rounds to milliseconds, and a wake before the tick's end would be wasted.
            delay = (millisecond + 1) / 1000 - time.monotonic()
            self._loop.call_later(delay, self._ring, millisecond)
        self._sleepers[millisecond].append((sleeper, moment))

    def _ring(self, millisecond: int) -> None:
        for sleeper, moment in self._sleepers.pop(millisecond):
            if sleeper.wakes_at == moment:
                sleeper.wake()
