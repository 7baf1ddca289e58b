"""What the code that the compiler writes calls, by these names."""

# ruff: noqa: F401

from typing import Any, TypeVar

from truetick.runtime.core import sequences
from truetick.runtime.core.exceptions import FrozenInstanceError
from truetick.runtime.core.formatting import (
    format_aligned,
    format_as_given,
    format_decimals,
    format_digits,
    format_plainly,
)
from truetick.runtime.core.integers import power
from truetick.runtime.core.iteration import Generator as generator
from truetick.runtime.core.iteration import iterate, pass_on, result_of, take_sent
from truetick.runtime.core.lazy import count_from
from truetick.runtime.core.mixins import (
    AbstractIterator,
    AbstractMapping,
    AbstractMutableMapping,
    AbstractMutableSequence,
    AbstractSequence,
)
from truetick.runtime.core.objects import Function as function
from truetick.runtime.core.objects import Method as method
from truetick.runtime.core.objects import Module as module
from truetick.runtime.core.objects import (
    NoneType,
    NotImplementedType,
    as_index,
    as_real,
    as_text,
    matches,
    throw,
    unhashable,
    wrong_type,
)
from truetick.runtime.core.strings import concatenate
from truetick.runtime.core.tuples import NamedTuple
from truetick.runtime.intrinsics import construct, inline, refuse
from truetick.runtime.stdlib.enum import IntMixin, StrMixin

T = TypeVar("T")


def unchanged(value: T) -> T:
    return value


def same_class(decorated: object, original: type) -> None:
    if decorated is not original:
        refuse("a class decorator must return the class that it is given", "Use a base class.")


def caused_by(error: Any, cause: Any) -> Any:
    raised = error() if isinstance(error, type) else error
    raised.__cause__ = cause() if isinstance(cause, type) else cause
    return raised


def describe(error: BaseException) -> str:
    message = str(error)
    return type(error).__name__ + ": " + message if message else type(error).__name__


@inline
def square(base: Any) -> Any:
    """`base ** 2`."""
    if isinstance(base, int):
        return base * base
    if isinstance(base, float):
        result = base * base
        if result == 1e999 and abs(base) != 1e999:
            throw(OverflowError, "(34, 'Numerical result out of range')")
        return result
    return natural_power(base, 2)


@inline
def natural_power(base: Any, exponent: int) -> Any:
    """`base ** exponent` for a constant that is not negative, so that an int stays an int."""
    return power(int(base), exponent) if isinstance(base, int) else base**exponent


def _is_iterable(value: object) -> bool:
    return isinstance(value, type) or hasattr(value, "__iter__") or hasattr(value, "__getitem__")


def contains(container: Any, item: object) -> bool:
    if not _is_iterable(container):
        wrong_type("argument of type '", type(container).__name__, "' is not iterable")
    return sequences.contains(container, item)


def unpack(source: Any, count: int) -> list[Any]:
    if not _is_iterable(source):
        wrong_type("cannot unpack non-iterable ", type(source).__name__, " object")
    if isinstance(source, list):
        _check_count(len(source), count)
        return source.copy()
    items = []
    for item in source:
        items.append(item)
        if len(items) > count:
            break
    _check_count(len(items), count)
    return items


def _check_count(given: int, count: int) -> None:
    if given > count:
        raise ValueError(f"too many values to unpack (expected {count})")
    if given < count:
        raise ValueError(f"not enough values to unpack (expected {count}, got {given})")


def unpack_at_least(source: Any, count: int) -> list[Any]:
    if not _is_iterable(source):
        wrong_type("cannot unpack non-iterable ", type(source).__name__, " object")
    items = list(source)
    if len(items) < count:
        raise ValueError(
            f"not enough values to unpack (expected at least {count}, got {len(items)})"
        )
    return items


def without_keys(mapping: dict[Any, Any], keys: tuple[Any, ...]) -> dict[Any, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}


def both_keywords(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    for name in second:
        if name in first:
            wrong_type("got multiple values for keyword argument '", name, "'")
    return {**first, **second}


def cut_into_rows(cells: list[T], widths: list[int]) -> list[list[T]]:
    rows = []
    start = 0
    for width in widths:
        rows.append(cells[start : start + width])
        start += width
    return rows
