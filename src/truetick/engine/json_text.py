"""As much JSON as hosts and rules need to exchange setups, profiles, saves and effects."""

from __future__ import annotations

import math

_HEX = b"0123456789abcdef"
_QUOTE = 34
_BACKSLASH = 92
_COMMA = 44
_MINUS = 45
_ZERO = 48
_NINE = 57
_COLON = 58
_ARRAY = 91
_ARRAY_END = 93
_LETTER_B = 98
_LETTER_U = 117
_OBJECT = 123
_OBJECT_END = 125
_ESCAPED = b"\bcde\fghijklm\nopq\rs\t"  # what a backslash makes of each letter from b to t
_NOT_WHOLE = 1 << 62


def quote(text: str) -> str:
    """A text as JSON."""
    out = bytearray()
    out.append(_QUOTE)
    for byte in text.encode():
        if byte < 32 or byte in (_QUOTE, _BACKSLASH):
            out.extend(b"\\u00")
            out.append(_HEX[byte >> 4])
            out.append(_HEX[byte & 15])
        else:
            out.append(byte)
    out.append(_QUOTE)
    return bytes(out).decode()


def write_flag(value: bool) -> str:
    return "true" if value else "false"


def write_float(value: float) -> str:
    if not math.isfinite(value):
        raise ValueError("A save can hold only finite numbers")
    return repr(value + 0.0)  # hosts do not agree on how to write -0.0


def write_integer(value: int) -> str:
    if not -(1 << 53) <= value <= 1 << 53:  # a browser's JSON would round it
        raise ValueError("A save can hold whole numbers up to 2**53")
    return str(int(value))


def write_list(items: list[str]) -> str:
    return "[" + ",".join(items) + "]"


class JsonReader:
    """Reads values in order. One of another type than is asked for gives the fallback.

    if reader.enter("{"):
        while reader.more():
            name = reader.key()
            ...
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def enter(self, bracket: str) -> bool:
        """Step into an object or array. Any other value is passed over, and gives False."""
        if self._peek() != ord(bracket):
            self.skip()
            return False
        self._at += 1
        return True

    def more(self) -> bool:
        """Whether another item follows. If none does, this steps out."""
        if self.at_end():
            self._at += 1
            return False
        return True

    def at_end(self) -> bool:
        return self._peek() in (_ARRAY_END, _OBJECT_END)

    def leave(self) -> None:
        """Pass over the remaining items, and step out."""
        while self.more():
            self.skip()

    def key(self) -> str:
        return self.text("")

    def is_text(self) -> bool:
        return self._peek() == _QUOTE

    def is_number(self) -> bool:
        return self._peek() in b"-0123456789"

    def is_flag(self) -> bool:
        return self._peek() in b"tf"

    def flag(self, fallback: bool) -> bool:
        word = self.word()
        return word == "true" or (fallback and word != "false")

    def integer(self, fallback: int) -> int:
        word = self.word().encode()
        negative = len(word) > 1 and word[0] == _MINUS
        value = 0
        for byte in word[1:] if negative else word:
            if not _ZERO <= byte <= _NINE or len(word) > 18:
                return fallback
            value = value * 10 + byte - _ZERO
        return fallback if not word else -value if negative else value

    def number(self) -> float:
        return float(self.word()) + 0.0

    def whole(self) -> int | None:
        """A number that has no fraction. Hosts write 2.0 as they like, so that is one too."""
        start = self._at
        value = self.integer(_NOT_WHOLE)
        if value == _NOT_WHOLE and b"." in self._data[start : self._at]:
            self._at = start
            digits, _, fraction = self.word().partition(".")
            return int(digits) if fraction == "0" else None
        return None if value == _NOT_WHOLE else value

    def texts(self) -> list[str]:
        found: list[str] = []
        if self.enter("["):
            while self.more():
                found.append(self.text(""))
        return found

    def text(self, fallback: str) -> str:
        if not self.is_text():
            self.skip()
            return fallback
        self._at += 1
        out = bytearray()
        while True:
            byte = self._next()
            if byte == _QUOTE:
                return bytes(out).decode()
            if byte == _BACKSLASH:
                out.extend(chr(self._escape()).encode())
            else:
                out.append(byte)

    def word(self) -> str:
        """A number, true, false or null as it is written. Other values give ""."""
        if self._peek() in (_QUOTE, _ARRAY, _OBJECT):
            self.skip()
            return ""
        start = self._at
        self._at += 1
        while self._at < len(self._data) and self._data[self._at] > 32:
            if self._data[self._at] in (_COMMA, _ARRAY_END, _OBJECT_END):
                break
            self._at += 1
        return self._data[start : self._at].decode()

    def skip(self) -> None:
        """Pass over one value."""
        first = self._peek()
        if first == _QUOTE:
            self.text("")
        elif first in (_ARRAY, _OBJECT):
            self._at += 1
            self.leave()
        else:
            self.word()

    def _next(self) -> int:
        if self._at >= len(self._data):
            raise ValueError("the JSON is cut short")
        self._at += 1
        return self._data[self._at - 1]

    def _peek(self) -> int:
        while True:
            byte = self._next()
            if byte > 32 and byte not in (_COMMA, _COLON):
                self._at -= 1
                return byte

    def _escape(self) -> int:
        byte = self._next()
        if byte != _LETTER_U:
            return _ESCAPED[byte - _LETTER_B] if _LETTER_B <= byte < _LETTER_U else byte
        code = self._code_unit()
        data, at = self._data, self._at
        if 0xD800 <= code < 0xDC00 and data[at] == _BACKSLASH and data[at + 1] == _LETTER_U:
            self._at += 2
            return 0x10000 + ((code & 0x3FF) << 10) + (self._code_unit() & 0x3FF)
        return 0xFFFD if 0xD800 <= code < 0xE000 else code

    def _code_unit(self) -> int:
        code = 0
        for _ in range(4):
            digit = self._next()
            code = code * 16 + ((digit & 15) + (9 if digit > _NINE else 0) & 15)
        return code
