"""Colours as numbers, 0xRRGGBB."""

from truetick.engine.space import Vec3


def mix(start: int, end: int, fraction: float) -> int:
    """The colour that is `fraction` of the way from `start` to `end`."""
    fraction = min(1.0, max(0.0, fraction))
    mixed = 0
    for shift in (0, 8, 16):
        low, high = start >> shift & 255, end >> shift & 255
        mixed |= int(low + (high - low) * fraction + 0.5) << shift
    return mixed


def rgb(color: int) -> Vec3:
    """A colour as the linear light that a shader's `vec3` uniform wants."""
    return Vec3(_linear(color >> 16 & 255), _linear(color >> 8 & 255), _linear(color & 255))


def css(color: int) -> str:
    """A colour as "#rrggbb", for the canvas and the HUD."""
    return "#" + "".join(["0123456789abcdef"[color >> shift & 15] for shift in range(20, -4, -4)])


def _linear(level: int) -> float:
    share = level / 255
    return share * (share * (share * 0.3053 + 0.6822) + 0.0125)  # within 0.002 of sRGB's curve
