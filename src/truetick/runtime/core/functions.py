"""The builtin functions on numbers and on whole sequences, and `print`."""

from typing import Any

from truetick.runtime.core.encodings import utf8
from truetick.runtime.core.integers import modular_power
from truetick.runtime.core.objects import throw, wrong_type
from truetick.runtime.heap.map import BYTES_DATA
from truetick.runtime.intrinsics import address_of, inline, write


@inline
def abs(value: Any, /) -> Any:
    if not hasattr(value, "__abs__"):
        wrong_type("bad operand type for abs(): '", type(value).__name__, "'")
    return value.__abs__()


@inline
def round(number: Any, ndigits: int | None = None) -> Any:
    if not hasattr(number, "__round__"):
        wrong_type("type ", type(number).__name__, " doesn't define __round__ method")
    return number.__round__() if ndigits is None else number.__round__(ndigits)


@inline
def divmod(a: Any, b: Any, /) -> Any:
    if hasattr(a, "__divmod__"):
        return a.__divmod__(b)
    if (isinstance(a, float) or isinstance(b, float)) and b == 0:
        throw(ZeroDivisionError, "float divmod()")
    return a // b, a % b


def pow(base: Any, exp: Any, mod: int | None = None) -> Any:
    if mod is None:
        return base**exp
    if not isinstance(base, int) or not isinstance(exp, int):
        if not isinstance(base, (int, float)) or not isinstance(exp, (int, float)):
            kinds = "', '".join([type(value).__name__ for value in (base, exp, mod)])
            wrong_type("unsupported operand type(s) for ** or pow(): '", kinds, "'")
        raise TypeError("pow() 3rd argument not allowed unless all arguments are integers")
    return modular_power(base, exp, mod)


def sum(iterable: Any, /, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    total = start
    for item in iterable:
        total = total + item
    return total


def any(iterable: Any, /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


def all(iterable: Any, /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


def sorted(iterable: Any, /, *, key: Any = None, reverse: bool = False) -> Any:
    items = list(iterable)
    items.sort(key=key, reverse=reverse)
    return items


@inline
def _less(a: Any, b: Any) -> Any:
    return a < b


@inline
def _greater(a: Any, b: Any) -> Any:
    return a > b


def _best(items: Any, key: Any, default: object, beats: Any, name: str) -> Any:
    best: Any
    best_rank: Any
    is_empty = True
    for item in items:
        rank = item if key is None else key(item)
        if is_empty or beats(rank, best_rank):  # noqa: F821 - set in the first turn
            best, best_rank, is_empty = item, rank, False
    if not is_empty:
        return best
    if default is NotImplemented:
        raise ValueError(name + "() arg is an empty sequence")
    return default


@inline
def min(*values: Any, key: Any = None, default: object = NotImplemented) -> Any:
    if len(values) == 1:
        return _best(values[0], key, default, _less, "min")
    if key is not None:
        return _best(values, key, default, _less, "min")
    best = values[0]
    for value in values[1:]:
        best = value if value < best else best
    return best


@inline
def max(*values: Any, key: Any = None, default: object = NotImplemented) -> Any:
    if len(values) == 1:
        return _best(values[0], key, default, _greater, "max")
    if key is not None:
        return _best(values, key, default, _greater, "max")
    best = values[0]
    for value in values[1:]:
        best = value if value > best else best
    return best


def output(text: str) -> None:
    data = utf8(text)
    write(address_of(data) + BYTES_DATA, len(data))


def print(
    *values: object,
    sep: str | None = None,
    end: str | None = None,
    file: Any = None,
    flush: bool = False,
) -> None:
    text = (" " if sep is None else sep).join([str(value) for value in values])
    text += "\n" if end is None else end
    if file is None:
        output(text)
    else:
        file.write(text)
