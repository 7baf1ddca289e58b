"""`format`, and the smaller formatters that an f-string picks when it knows its spec."""

from typing import Any

from truetick.runtime.core.objects import wrong_type
from truetick.runtime.intrinsics import inline
from truetick.runtime.text.specs import format_fixed, format_int_plain


def format(value: Any, format_spec: str = "", /) -> Any:
    if not isinstance(value, type):
        if hasattr(value, "__format__"):
            return value.__format__(format_spec)
        if hasattr(value, "_format_"):
            return value._format_(format_spec)
    if format_spec:
        wrong_type("unsupported format string passed to ", type(value).__name__, ".__format__")
    return str(value)


@inline
def format_plainly(value: Any) -> Any:
    """With no spec."""
    if not isinstance(value, type) and hasattr(value, "__format__"):
        return value.__format__("")
    return str(value)


def _padded(text: str, align: str, width: int) -> str:
    """`align` is `<`, `>`, or `0` for zeros after a number's sign."""
    if len(text) >= width:
        return text
    if align == "0":
        return text.zfill(width)
    return text.ljust(width) if align == "<" else text.rjust(width)


def format_decimals(value: Any, digits: int, align: str, width: int | None, spec: str) -> Any:
    """With a spec such as `.2f` or `>8.1f`."""
    if isinstance(value, (int, float)) and not hasattr(value, "_plain_"):
        text = format_fixed(float(value), digits)
        return text if width is None else _padded(text, align, width)
    return format(value, spec)


def format_digits(value: Any, align: str, width: int, spec: str) -> Any:
    """With a spec such as `02d` or `5`."""
    if isinstance(value, int) and not hasattr(value, "_plain_"):
        return _padded(str(int(value)), align, width)
    return format(value, spec)


def format_aligned(value: Any, align: str, width: int, spec: str) -> Any:
    """With a spec such as `<12` or `12`, which suits text as well as an int."""
    if isinstance(value, str) and not hasattr(value, "_plain_"):
        return _padded(value, align or "<", width)
    return format_digits(value, align, width, spec)


def format_as_given(value: Any, spec: str) -> Any:
    """With a spec that does not turn an int into a float."""
    if isinstance(value, int) and not hasattr(value, "_plain_"):
        return format_int_plain(int(value), spec)
    return format(value, spec)
