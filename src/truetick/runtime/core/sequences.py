"""`slice`, and what lists, tuples and bytes have in common."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from truetick.runtime.core.objects import as_index, matches, wrong_type
from truetick.runtime.intrinsics import builtin, construct, inline

T = TypeVar("T")
_MAX_ITEMS = 2**30


@builtin("slice")
@dataclass(frozen=True, repr=False)
class Slice(Generic[T]):
    start: Any
    stop: Any
    step: Any

    def __new__(cls, first: Any, stop: Any = NotImplemented, step: Any = None) -> Any:
        if stop is NotImplemented:
            return construct(cls, start=None, stop=first, step=None)
        return construct(cls, start=first, stop=stop, step=step)

    def indices(self, length: int) -> tuple[int, int, int]:
        given = self.step
        step = 1 if given is None else as_index(given)
        if step == 0:
            raise ValueError("slice step cannot be zero")
        low, high = (0, length) if step > 0 else (-1, length - 1)
        start = _bound(self.start, low if step > 0 else high, length, low, high)
        return start, _bound(self.stop, high if step > 0 else low, length, low, high), step

    @inline
    def _span(self, length: int) -> tuple[int, int, int]:
        """The first position, the count and the step."""
        given = self.step
        if given is None:
            start = _bound(self.start, 0, length, 0, length)
            stop = _bound(self.stop, length, length, 0, length)
            return start, stop - start if stop > start else 0, 1
        start, stop, step = self.indices(length)
        return start, count_steps(start, stop, step), step

    def __repr__(self) -> str:
        return f"slice({self.start!r}, {self.stop!r}, {self.step!r})"


def _bound(given: object, default: int, length: int, low: int, high: int) -> int:
    if given is None:
        return default
    if not hasattr(given, "__index__"):
        raise TypeError("slice indices must be integers or None or have an __index__ method")
    position = as_index(given)
    if position < 0:
        position += length
    return low if position < low else high if position > high else position


def clamped(position: int, length: int) -> int:
    return _bound(position, 0, length, 0, length)


@inline
def span_of(part: Any, length: int) -> tuple[int, int, int]:
    span: tuple[int, int, int] = part._span(length)
    return span


def count_steps(start: int, stop: int, step: int) -> int:
    if step > 0:
        return 0 if stop <= start else stop - start if step == 1 else (stop - start - 1) // step + 1
    return 0 if start <= stop else (start - stop - 1) // -step + 1


@inline
def position_in(kind: str, index: object) -> int:
    if not hasattr(index, "__index__"):
        wrong_type(kind + " indices must be integers or slices, not ", type(index).__name__, "")
    return as_index(index)


def repeats(length: int, times: object) -> int:
    """How often `*` repeats a sequence of this length."""
    if not hasattr(times, "__index__"):
        wrong_type("can't multiply sequence by non-int of type '", type(times).__name__, "'")
    count = as_index(times)
    if count <= 0 or length == 0:
        return 0
    if count > _MAX_ITEMS // length:
        raise MemoryError
    return count


def find(items: Any, wanted: object, start: int, stop: int) -> int:
    """The first position that holds it, or -1."""
    for i in range(clamped(start, len(items)), clamped(stop, len(items))):
        if matches(items[i], wanted):
            return i
    return -1


def contains(items: Any, wanted: object, /) -> bool:
    for item in items:
        if matches(item, wanted):
            return True
    return False


def count(items: Any, wanted: object, /) -> int:
    total = 0
    for item in items:
        total += matches(item, wanted)
    return total


@inline
def equal(first: Any, second: Any) -> bool:
    if len(first) != len(second):
        return False
    for a, b in zip(first, second):
        if not matches(a, b):
            return False
    return True


@inline
def less(first: Any, second: Any) -> Any:
    for a, b in zip(first, second):
        if not matches(a, b):
            return a < b
    return len(first) < len(second)


@inline
def at_most(first: Any, second: Any) -> Any:
    for a, b in zip(first, second):
        if not matches(a, b):
            return a <= b
    return len(first) <= len(second)


@inline
def greater(first: Any, second: Any) -> Any:
    for a, b in zip(first, second):
        if not matches(a, b):
            return a > b
    return len(first) > len(second)


@inline
def at_least(first: Any, second: Any) -> Any:
    for a, b in zip(first, second):
        if not matches(a, b):
            return a >= b
    return len(first) >= len(second)


def listed(items: Any) -> str:
    return ", ".join([repr(item) for item in items])
