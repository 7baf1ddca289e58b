"""The methods of `str`: the compiler looks each one up here by name."""

from collections.abc import Callable, Mapping
from typing import Any

from truetick.runtime.text import classes
from truetick.runtime.text.cases import (
    capitalize,
    casefold,
    islower,
    istitle,
    isupper,
    lower,
    swapcase,
    title,
    upper,
)
from truetick.runtime.text.searching import (
    count,
    endswith,
    find,
    index,
    partition,
    removeprefix,
    removesuffix,
    replace,
    rfind,
    rindex,
    rpartition,
    rsplit,
    split,
    splitlines,
    startswith,
)
from truetick.runtime.text.templates import format, format_map

__all__ = [
    "capitalize", "casefold", "center", "count", "endswith", "expandtabs", "find", "format",
    "format_map", "index", "isalnum", "isalpha", "isascii", "isdecimal", "isdigit", "isidentifier",
    "islower", "isnumeric", "isprintable", "isspace", "istitle", "isupper", "ljust", "lower",
    "lstrip", "maketrans", "partition", "removeprefix", "removesuffix", "replace", "rfind",
    "rindex", "rjust", "rpartition", "rsplit", "rstrip", "split", "splitlines", "startswith",
    "strip", "swapcase", "title", "translate", "upper", "zfill",
]  # fmt: skip


def _all(text: str, test: Callable[[int], bool]) -> bool:
    for c in text:
        if not test(ord(c)):
            return False
    return len(text) > 0


def isalpha(self: str) -> bool:
    return _all(self, classes.is_alpha)


def isalnum(self: str) -> bool:
    return _all(self, lambda code: classes.is_alpha(code) or classes.is_numeric(code))


def isdecimal(self: str) -> bool:
    return _all(self, lambda code: classes.decimal_value(code) >= 0)


def isdigit(self: str) -> bool:
    return _all(self, classes.is_digit)


def isnumeric(self: str) -> bool:
    return _all(self, classes.is_numeric)


def isspace(self: str) -> bool:
    return _all(self, classes.is_space)


def isascii(self: str) -> bool:
    return not self or _all(self, lambda code: code < 128)


def isprintable(self: str) -> bool:
    return not self or _all(self, classes.is_printable)


def isidentifier(self: str) -> bool:
    return _all(self, classes.continues_name) and classes.starts_name(ord(self[0]))


def _strips(c: str, chars: str | None) -> bool:
    return classes.is_space(ord(c)) if chars is None else c in chars


def _stripped(text: str, chars: str | None, left: bool, right: bool) -> str:
    start, end = 0, len(text)
    while left and start < end and _strips(text[start], chars):
        start += 1
    while right and start < end and _strips(text[end - 1], chars):
        end -= 1
    return text[start:end]


def strip(self: str, chars: str | None = None) -> str:
    return _stripped(self, chars, True, True)


def lstrip(self: str, chars: str | None = None) -> str:
    return _stripped(self, chars, True, False)


def rstrip(self: str, chars: str | None = None) -> str:
    return _stripped(self, chars, False, True)


def _padding(fillchar: str, width: int) -> str:
    if len(fillchar) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return fillchar * width


def ljust(self: str, width: int, fillchar: str = " ") -> str:
    return self + _padding(fillchar, width - len(self))


def rjust(self: str, width: int, fillchar: str = " ") -> str:
    return _padding(fillchar, width - len(self)) + self


def center(self: str, width: int, fillchar: str = " ") -> str:
    spare = width - len(self)
    left = spare // 2 + (spare & width & 1)
    return _padding(fillchar, left) + self + fillchar * (spare - left)


def zfill(self: str, width: int) -> str:
    zeros = "0" * (width - len(self))
    if self and (self[0] == "-" or self[0] == "+"):
        return self[0] + zeros + self[1:]
    return zeros + self


def expandtabs(self: str, tabsize: int = 8) -> str:
    pieces: list[str] = []
    column = 0
    for c in self:
        piece = c if c != "\t" else " " * (tabsize - column % tabsize) if tabsize > 0 else ""
        pieces.append(piece)
        column = 0 if c == "\n" or c == "\r" else column + len(piece)
    return "".join(pieces)


def _table_key(key: int | str) -> int:
    if isinstance(key, int):
        return key
    if len(key) != 1:
        raise ValueError("string keys in translate table must be of length 1")
    return ord(key)


def maketrans(x: Any, y: str | None = None, z: str | None = None) -> dict[int, Any]:
    """A static method: it takes no `self`."""
    if y is None:
        return {_table_key(key): value for key, value in x.items()}
    if len(x) != len(y):
        raise ValueError("the first two maketrans arguments must have equal length")
    table: dict[int, Any] = {ord(x[i]): ord(y[i]) for i in range(len(y))}
    if z is not None:
        for c in z:
            table[ord(c)] = None
    return table


def translate(self: str, table: Mapping[int, int | str | None]) -> str:
    pieces: list[str] = []
    for c in self:
        try:
            replacement = table[ord(c)]
        except LookupError:
            pieces.append(c)
        else:
            if isinstance(replacement, str):
                pieces.append(replacement)
            elif replacement is not None:
                pieces.append(chr(replacement))
    return "".join(pieces)
