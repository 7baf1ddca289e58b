"""What all the views on one device share, so that a view's `__init__` need set nothing up."""

from dataclasses import dataclass

from truetick.engine.geometry import Vec2
from truetick.engine.view.audio import Audio
from truetick.engine.view.camera import Camera
from truetick.engine.view.canvas import Canvas
from truetick.engine.view.motion import MotionSensor


@dataclass(frozen=True)
class Message:
    """A line of chat. `seat` is the sender's seat in this match, or -1."""

    name: str
    text: str
    seat: int


@dataclass(frozen=True)
class Friend:
    """One of the player's friends. `game` is what they are playing, or ""."""

    id: str
    name: str
    online: bool
    game: str


class Device:
    def __init__(self) -> None:
        self.camera = Camera()
        self.canvas = Canvas(self.camera)
        self.audio = Audio(self.camera)
        self.seat = -1
        self.confirmed_tick = 0
        self.pointer = Vec2(0.0, 0.0)
        self.pointer_x = self.pointer_y = -1.0
        self.pointer_held = False
        self.keys: list[str] = []
        # What the page has told us, as it came. Each is parsed only by a game that asks for it.
        self.told: dict[str, str] = {}


device = Device()
sensor = MotionSensor()
