"""Colours and gradients."""

from typing import TypeAlias

Paint: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]
"""Any CSS colour, what these functions return, or red, green, blue and alpha from 0 to 255."""


def css(paint: Paint) -> str:
    """A paint as the text that the host takes."""
    if isinstance(paint, str):
        return paint
    return rgb(paint[0], paint[1], paint[2], paint[3] / 255 if len(paint) == 4 else 1.0)


def _byte(value: float) -> str:
    number = max(0, min(255, int(value + 0.5)))
    return "0123456789abcdef"[number >> 4] + "0123456789abcdef"[number & 15]


def rgb(red: float, green: float, blue: float, alpha: float = 1.0) -> str:
    """A colour from parts between 0 and 255, and an alpha between 0 and 1."""
    return "#" + _byte(red) + _byte(green) + _byte(blue) + _byte(alpha * 255)


def hsl(hue: float, saturation: float = 1.0, lightness: float = 0.5, alpha: float = 1.0) -> str:
    """A colour from a hue in degrees; the other parts are between 0 and 1."""
    reach = saturation * min(lightness, 1 - lightness)

    def part(offset: float) -> float:
        k = (offset + hue / 30) % 12
        return 255 * (lightness - reach * max(-1.0, min(k - 3, 9 - k, 1.0)))

    return rgb(part(0.0), part(8.0), part(4.0), alpha)


def _part(color: str, index: int) -> int:
    if not color.startswith("#") or len(color) not in (4, 5, 7, 9):
        raise ValueError("mix() needs colours such as '#ff8800', not '" + color + "'")
    digits = color[1 + index : 2 + index] * 2 if len(color) < 7 else color[1 + 2 * index :][:2]
    return int(digits, 16) if digits else 255


def mix(start: str, end: str, amount: float) -> str:
    """The colour `amount` (0 to 1) of the way between two colours written as "#rrggbb"."""

    def part(index: int) -> float:
        return _part(start, index) * (1 - amount) + _part(end, index) * amount

    return rgb(part(0), part(1), part(2), part(3) / 255)


def linear(*stops: str, angle: int = 90) -> str:
    """A gradient across the shape it fills, downwards unless `angle` (degrees) says otherwise.

    Stops are spread evenly, or placed as in CSS: `linear("navy", "teal 70%", "gold")`.
    """
    return "linear|" + str(angle) + "|" + "|".join(stops)


def radial(*stops: str, focus: tuple[int, int] = (50, 50)) -> str:
    """A gradient from `focus` (in percent of the shape) to its edge: a glow, or a lit ball."""
    return "radial|" + str(focus[0]) + " " + str(focus[1]) + "|" + "|".join(stops)
