"""The list of numbers that a view hands to its host each frame.

A command is an opcode and its operands; `web/player/draw/ops.ts` is the reading side. Text crosses
once: `intern` gives a string a number, and defines it in the list the first time it is seen.
"""

from typing import Final

DEFINE: Final = 0.0  # number, length, code points
LAYER: Final = 1.0  # depth
MATRIX: Final = 2.0  # a, b, c, d, e, f: from the units drawn in to device pixels
STYLE: Final = 3.0  # alpha, blend
RECT: Final = 4.0  # fill, stroke, line width, x, y, width, height, corner radius
ELLIPSE: Final = 5.0  # fill, stroke, line width, x, y, radius x, radius y, start, end
PATH: Final = 6.0  # fill, stroke, line width, flags, dash, count, points
SVG_PATH: Final = 7.0  # fill, stroke, line width, path data
TEXT: Final = 8.0  # fill, stroke, line width, text, font, size, bold, align, x, y
SPRITE: Final = 9.0  # name, tint, flips, x, y, w, h, scale, angle, anchor x y, source x y w h
DOTS: Final = 10.0  # look, count, then colour, x, y, radius, alpha, angle of each
CLIP: Final = 11.0  # x, y, width, height
UNCLIP: Final = 12.0
CACHE_BEGIN: Final = 13.0  # slot, width and height in pixels
CACHE_END: Final = 14.0
CACHE_DRAW: Final = 15.0  # slot, x, y, width, height
CACHE_FREE: Final = 16.0  # slot
SCREEN: Final = 17.0  # background, flags, then the play area in device pixels: x, y, width, height
SOUND: Final = 18.0  # name or recipe, volume, pitch, pan
MUSIC: Final = 19.0  # name or recipe, volume, fade seconds
FOREIGN: Final = 20.0  # depth, count, numbers for the WebGL layer
REQUEST: Final = 21.0  # name, argument: something that only the page can do

MAX_STRINGS: Final = 4096

numbers: list[float] = []
_strings: dict[str, float] = {}


def intern(text: str) -> float:
    """The number that stands for `text` in this frame. Call it before starting a command."""
    if not text:
        return 0.0
    number = _strings.get(text, 0.0)
    if number == 0.0:
        number = _strings[text] = float(len(_strings) + 1)
        put3(DEFINE, number, float(len(text)))
        for character in text:
            numbers.append(float(ord(character)))
    return number


def put2(a: float, b: float) -> None:
    numbers.append(a)
    numbers.append(b)


def put3(a: float, b: float, c: float) -> None:
    put2(a, b)
    numbers.append(c)


def put4(a: float, b: float, c: float, d: float) -> None:
    put2(a, b)
    put2(c, d)


def request(name: str, argument: str = "") -> None:
    """Ask the page for something, at the end of this frame."""
    put3(REQUEST, intern(name), intern(argument))


def clear() -> None:
    """Start the next frame's list, once the host has read this one."""
    numbers.clear()
    if len(_strings) > MAX_STRINGS:  # A running score would otherwise fill the table for ever.
        _strings.clear()
