"""`str.format` and the `%` operator."""

from collections.abc import Mapping
from typing import Any

from truetick.runtime.text.fields import expand
from truetick.runtime.text.floats import is_negative
from truetick.runtime.text.ints import unsigned_digits
from truetick.runtime.text.quoting import ascii_escape
from truetick.runtime.text.specs import float_body, int_digits


def format(self: str, /, *args: Any, **kwargs: Any) -> str:
    return expand(self, args, kwargs, 0)[0]


def format_map(self: str, mapping: Mapping[str, Any]) -> str:
    return expand(self, (), mapping, 0)[0]


def _padded(prefix: str, body: str, flags: str, width: int, numeric: bool) -> str:
    spare = width - len(prefix) - len(body)
    if "-" in flags:
        return prefix + body + " " * spare
    return prefix + "0" * spare + body if numeric and "0" in flags else " " * spare + prefix + body


def _sign(negative: bool, flags: str) -> str:
    return "-" if negative else "+" if "+" in flags else " " if " " in flags else ""


def _character(value: Any) -> str:
    if isinstance(value, int):
        if not 0 <= value < 0x110000:
            raise OverflowError("%c arg not in range(0x110000)")
        return chr(value)
    if isinstance(value, str) and len(value) == 1:
        return value
    raise TypeError("%c requires int or char")


def _whole(value: Any, kind: str) -> int:
    if isinstance(value, int) or (isinstance(value, float) and kind in "diu"):
        return int(value)
    wanted = "a real number" if kind in "diu" else "an integer"
    raise TypeError("%" + kind + " format: " + wanted + " is required, not " + type(value).__name__)


def _real(value: Any) -> float:
    if isinstance(value, (int, float)):
        return float(value)
    raise TypeError("must be real number, not " + type(value).__name__)


def _convert(value: Any, kind: str, flags: str, width: int, precision: int, at: int) -> str:
    if kind in "sra":
        text = str(value) if kind == "s" else repr(value)
        if kind == "a":
            text = ascii_escape(text)
        return _padded("", text if precision < 0 else text[:precision], flags, width, False)
    if kind == "c":
        return _padded("", _character(value), flags, width, False)
    if kind in "diuoxX":
        whole = _whole(value, kind)
        digits = int_digits(whole, kind)
        prefix = _sign(whole < 0, flags) + ("0" + kind if "#" in flags and kind in "oxX" else "")
        return _padded(prefix, "0" * (precision - len(digits)) + digits, flags, width, True)
    if kind in "eEfFgG":
        real = _real(value)
        body = float_body(real, kind, precision, "#" in flags)
        return _padded(_sign(is_negative(real), flags), body, flags, width, True)
    shown = kind if " " <= kind <= "~" else "?"
    code = unsigned_digits(ord(kind), 4, 97)
    raise ValueError(
        "unsupported format character '" + shown + "' (0x" + code + ") at index " + str(at)
    )


def _skip(template: str, at: int, choices: str) -> int:
    while at < len(template) and template[at] in choices:
        at += 1
    return at


def _argument(values: tuple[Any, ...], used: int) -> Any:
    if values and used < len(values):
        return values[used]
    raise TypeError("not enough arguments for format string")


def _count(template: str, at: int, values: tuple[Any, ...], used: int) -> tuple[int, int, int]:
    """A width or precision, where it ends, and how many arguments have been used after it."""
    if template[at : at + 1] == "*":
        value = _argument(values, used)
        if not isinstance(value, int):
            raise TypeError("* wants int")
        return int(value), at + 1, used + 1
    end = _skip(template, at, "0123456789")
    number = 0
    for i in range(at, end):
        number = number * 10 + ord(template[i]) - 48
    return number, end, used


def _interpolate(template: str, values: tuple[Any, ...], named: Any) -> str:
    pieces: list[str] = []
    at = used = 0
    while at < len(template):
        start = at
        while at < len(template) and template[at] != "%":
            at += 1
        pieces.append(template[start:at])
        if at == len(template):
            break
        start = at = at + 1
        if template[at : at + 1] == "%":
            pieces.append("%")
            at += 1
            continue
        if template[at : at + 1] == "(":
            if named is None:
                raise TypeError("format requires a mapping")
            while at < len(template) and template[at] != ")":
                at += 1
            if at == len(template):
                raise ValueError("incomplete format key")
            at += 1
        key = template[start:at]
        start, at = at, _skip(template, at, "-+ #0")
        flags = template[start:at]
        width, at, used = _count(template, at, values, used)
        if width < 0:
            flags, width = flags + "-", -width
        precision = -1
        if template[at : at + 1] == ".":
            precision, at, used = _count(template, at + 1, values, used)
            precision = max(precision, 0)
        at = _skip(template, at, "hlL")
        if at == len(template):
            raise ValueError("incomplete format")
        kind = template[at]
        if named is not None and key:
            pieces.append(_convert(named[key[1:-1]], kind, flags, width, precision, at))
        else:
            pieces.append(_convert(_argument(values, used), kind, flags, width, precision, at))
        at += 1
        used += 1
    if used < len(values) and named is None:
        raise TypeError("not all arguments converted during string formatting")
    return "".join(pieces)


def percent(template: str, values: Any) -> str:
    """`template % values`, for a tuple, a dict or a single value."""
    if isinstance(values, tuple):
        return _interpolate(template, values, None)
    if isinstance(values, dict):
        return _interpolate(template, (values,), values)
    return _interpolate(template, (values,), None)
