"""What the host tells the view about time and the device."""

from typing import Final

TOUCH: Final = 1
REDUCED_MOTION: Final = 2
ONLINE: Final = 4
IN_ROOM: Final = 8
REPLAY: Final = 16


class Clock:
    def __init__(self) -> None:
        self.frame = 0
        self.time = 0.0
        self.dt = 0.0
        self.tick = 0
        # How far this frame lies between the tick before and the latest one.
        self.between = 1.0
        # Counts the rollbacks, so that smoothing knows a jump from a correction.
        self.corrections = 0
        self.flags = 0


clock = Clock()
