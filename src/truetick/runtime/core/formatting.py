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


def format_decimals(value: Any, digits: int, spec: str) -> Any:
    """With a spec such as `.2f`."""
    if isinstance(value, (int, float)) and not hasattr(value, "_plain_"):
        return format_fixed(float(value), digits)
    return format(value, spec)


def format_as_given(value: Any, spec: str) -> Any:
    """With a spec that does not turn an int into a float."""
    if isinstance(value, int) and not hasattr(value, "_plain_"):
        return format_int_plain(int(value), spec)
    return format(value, spec)
