from dataclasses import dataclass
from enum import Enum


@dataclass
class Move:
    dx: int
    dy: int


class Key(Enum):
    QUIT = 1


def handle(event):
    match event:
        case None:
            return "nothing"
        case Key.QUIT:
            return "quit"
        case 0 | 1:
            return "bit"
        case int(n) if n < 0:
            return f"negative {-n}"
        case str() as text:
            return text.upper()
        case Move(0, dy):
            return f"vertical {dy}"
        case Move(dx=dx):
            return f"sideways {dx}"
        case ["go", where]:
            return "go " + where
        case [first, *rest]:
            return f"{first} then {rest}"
        case {"kind": kind, **others}:
            return f"{kind} with {others}"
        case _:
            return "other"


for event in [
    None,
    Key.QUIT,
    1,
    -4,
    9,
    "hi",
    Move(0, 2),
    Move(3, 1),
    ["go", "north"],
    ["a", "b", "c"],
    {"kind": "tap", "at": "x"},
]:
    print(handle(event))
print(handle(("go", "up")), handle((1, 2, 3)), handle(2.5))
