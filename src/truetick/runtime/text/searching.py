"""The methods of `str` that look for one string in another, and cut or replace there."""

from truetick.runtime.core.characters import code_at, find_code, matches_at
from truetick.runtime.text.classes import is_space


def _clip(index: int | None, default: int, length: int) -> int:
    if index is None:
        return default
    return index if index >= 0 else index + length if index + length > 0 else 0


def _span(text: str, start: int | None, end: int | None) -> tuple[int, int]:
    length = len(text)
    stop = _clip(end, length, length)
    return _clip(start, 0, length), stop if stop < length else length


def _first(text: str, part: str, start: int, end: int) -> int:
    if not part:
        return start if start <= end else -1
    code, stop = code_at(part, 0), end - len(part) + 1
    while (at := find_code(text, code, start, stop)) < stop:
        if len(part) == 1 or matches_at(text, at, part):
            return at
        start = at + 1
    return -1


def _last(text: str, part: str, start: int, end: int) -> int:
    for at in range(end - len(part), start - 1, -1):
        if matches_at(text, at, part):
            return at
    return -1


def _found(at: int) -> int:
    if at < 0:
        raise ValueError("substring not found")
    return at


def contains(text: str, part: str) -> bool:
    if len(part) == 1:
        return find_code(text, code_at(part, 0), 0, len(text)) < len(text)
    return _first(text, part, 0, len(text)) >= 0


def find(self: str, sub: str, start: int | None = None, end: int | None = None) -> int:
    low, high = _span(self, start, end)
    return _first(self, sub, low, high)


def rfind(self: str, sub: str, start: int | None = None, end: int | None = None) -> int:
    low, high = _span(self, start, end)
    return _last(self, sub, low, high)


def index(self: str, sub: str, start: int | None = None, end: int | None = None) -> int:
    return _found(find(self, sub, start, end))


def rindex(self: str, sub: str, start: int | None = None, end: int | None = None) -> int:
    return _found(rfind(self, sub, start, end))


def count(self: str, sub: str, start: int | None = None, end: int | None = None) -> int:
    low, high = _span(self, start, end)
    total = 0
    at = _first(self, sub, low, high)
    while at >= 0:
        total += 1
        at = _first(self, sub, at + (len(sub) or 1), high)
    return total


def _options(given: object, method: str) -> tuple[str, ...]:
    if not isinstance(given, tuple):
        wanted = " first arg must be str or a tuple of str, not "
        raise TypeError(method + wanted + type(given).__name__)
    return given


def startswith(
    self: str, prefix: str | tuple[str, ...], start: int | None = None, end: int | None = None
) -> bool:
    low, high = _span(self, start, end)
    if isinstance(prefix, str):
        return len(prefix) <= high - low and matches_at(self, low, prefix)
    for option in _options(prefix, "startswith"):
        if len(option) <= high - low and matches_at(self, low, option):
            return True
    return False


def endswith(
    self: str, suffix: str | tuple[str, ...], start: int | None = None, end: int | None = None
) -> bool:
    low, high = _span(self, start, end)
    if isinstance(suffix, str):
        return len(suffix) <= high - low and matches_at(self, high - len(suffix), suffix)
    for option in _options(suffix, "endswith"):
        if len(option) <= high - low and matches_at(self, high - len(option), option):
            return True
    return False


def removeprefix(self: str, prefix: str) -> str:
    return self[len(prefix) :] if startswith(self, prefix) else self


def removesuffix(self: str, suffix: str) -> str:
    return self[: len(self) - len(suffix)] if endswith(self, suffix) else self


def _check_separator(sep: str) -> None:
    if not sep:
        raise ValueError("empty separator")


def partition(self: str, sep: str) -> tuple[str, str, str]:
    _check_separator(sep)
    at = _first(self, sep, 0, len(self))
    return (self, "", "") if at < 0 else (self[:at], sep, self[at + len(sep) :])


def rpartition(self: str, sep: str) -> tuple[str, str, str]:
    _check_separator(sep)
    at = _last(self, sep, 0, len(self))
    return ("", "", self) if at < 0 else (self[:at], sep, self[at + len(sep) :])


def _cut(text: str, sep: str, limit: int) -> list[str]:
    """`split`, except that an empty separator matches around every character."""
    pieces: list[str] = []
    start = 0
    at = _first(text, sep, 0, len(text))
    while at >= 0 and len(pieces) != limit:
        pieces.append(text[start:at])
        start = at + len(sep)
        at = _first(text, sep, start if sep else start + 1, len(text))
    pieces.append(text[start:])
    return pieces


def _words(text: str, limit: int) -> list[str]:
    pieces: list[str] = []
    at = 0
    while at < len(text):
        start = at
        while at < len(text) and not is_space(ord(text[at])):
            at += 1
        if at > start:
            if len(pieces) == limit:
                at = len(text)
            pieces.append(text[start:at])
        at += 1
    return pieces


def split(self: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    if sep is None:
        return _words(self, maxsplit)
    _check_separator(sep)
    return _cut(self, sep, maxsplit)


def rsplit(self: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    mirrored = split(self[::-1], None if sep is None else sep[::-1], maxsplit)
    return [piece[::-1] for piece in mirrored[::-1]]


def replace(self: str, old: str, new: str, count: int = -1) -> str:
    return new.join(_cut(self, old, count))


def _ends_line(code: int) -> bool:
    return 10 <= code <= 13 or 28 <= code <= 30 or code == 0x85 or code | 1 == 0x2029


def splitlines(self: str, keepends: bool = False) -> list[str]:
    lines: list[str] = []
    at = 0
    while at < len(self):
        start = at
        while at < len(self) and not _ends_line(ord(self[at])):
            at += 1
        end = at
        at += 2 if at + 1 < len(self) and matches_at(self, at, "\r\n") else 1
        lines.append(self[start : at if keepends else end])
    return lines
