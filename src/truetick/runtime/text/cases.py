"""The methods of `str` that change or test letter case."""

from truetick.runtime.text import tables
from truetick.runtime.text.classes import (
    is_case_ignorable,
    is_cased,
    is_lower,
    is_upper,
    read_number,
)


def _mapped(table: bytes, code: int) -> str:
    """What a character past ASCII becomes.

    A mapping is runs of characters that move by one distance. Each run is five or more numbers:
    its gap from the start of the last, its span, its stride, the distance (doubled, and odd when
    downward), and the characters that follow the moved one, ended by zero.
    """
    start = at = 0
    while at < len(table):
        gap, at = read_number(table, at)
        start += gap
        if code < start:
            break
        span, at = read_number(table, at)
        stride, at = read_number(table, at)
        distance, at = read_number(table, at)
        found = code - start <= span and (code - start) % stride == 0
        text = chr(code + (-(distance >> 1) if distance & 1 else distance >> 1)) if found else ""
        extra, at = read_number(table, at)
        while extra:
            if found:
                text += chr(extra)
            extra, at = read_number(table, at)
        if found:
            return text
    return chr(code)


def _raised(code: int, table: bytes) -> str:
    return chr(code - 32 if 97 <= code <= 122 else code) if code < 128 else _mapped(table, code)


def _dropped(code: int, table: bytes) -> str:
    return chr(code + 32 if 65 <= code <= 90 else code) if code < 128 else _mapped(table, code)


def _next_is_cased(text: str, at: int, step: int) -> bool:
    at += step
    while 0 <= at < len(text) and is_case_ignorable(ord(text[at])):
        at += step
    return 0 <= at < len(text) and is_cased(ord(text[at]))


def _lowered(text: str, at: int) -> str:
    code = ord(text[at])
    if code == 0x3A3 and _next_is_cased(text, at, -1) and not _next_is_cased(text, at, 1):
        return "\u03c2"  # Sigma has its own form at the end of a word.
    return _dropped(code, tables.TO_LOWER)


def lower(self: str) -> str:
    return "".join([_lowered(self, i) for i in range(len(self))])


def upper(self: str) -> str:
    return "".join([_raised(ord(c), tables.TO_UPPER) for c in self])


def casefold(self: str) -> str:
    return "".join([_dropped(ord(c), tables.TO_FOLDED) for c in self])


def capitalize(self: str) -> str:
    return "".join(
        [
            _lowered(self, i) if i else _raised(ord(self[0]), tables.TO_TITLE)
            for i in range(len(self))
        ]
    )


def title(self: str) -> str:
    pieces: list[str] = []
    in_word = False
    for i in range(len(self)):
        code = ord(self[i])
        pieces.append(_lowered(self, i) if in_word else _raised(code, tables.TO_TITLE))
        in_word = is_cased(code)
    return "".join(pieces)


def swapcase(self: str) -> str:
    pieces: list[str] = []
    for i in range(len(self)):
        code = ord(self[i])
        if is_upper(code):
            pieces.append(_lowered(self, i))
        else:
            pieces.append(_raised(code, tables.TO_UPPER) if is_lower(code) else self[i])
    return "".join(pieces)


def islower(self: str) -> bool:
    found = False
    for c in self:
        if is_lower(ord(c)):
            found = True
        elif is_cased(ord(c)):
            return False
    return found


def isupper(self: str) -> bool:
    found = False
    for c in self:
        if is_upper(ord(c)):
            found = True
        elif is_cased(ord(c)):
            return False
    return found


def istitle(self: str) -> bool:
    found = in_word = False
    for c in self:
        cased = is_cased(ord(c))
        if cased and is_lower(ord(c)) != in_word:
            return False
        in_word = cased
        found = found or cased
    return found
