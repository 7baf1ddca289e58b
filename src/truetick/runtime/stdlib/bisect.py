"""`bisect`."""

from collections.abc import Callable, MutableSequence, Sequence
from typing import Any

Key = Callable[[Any], Any] | None


def _end(a: Sequence[Any], lo: int, hi: int | None) -> int:
    if lo < 0:
        raise ValueError("lo must be non-negative")
    return len(a) if hi is None or hi == -1 else hi


def bisect_right(
    a: Sequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None
) -> int:
    end = _end(a, lo, hi)
    while lo < end:
        middle = lo + ((end - lo) >> 1)
        if x < (a[middle] if key is None else key(a[middle])):
            end = middle
        else:
            lo = middle + 1
    return lo


def bisect_left(
    a: Sequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None
) -> int:
    end = _end(a, lo, hi)
    while lo < end:
        middle = lo + ((end - lo) >> 1)
        if (a[middle] if key is None else key(a[middle])) < x:
            lo = middle + 1
        else:
            end = middle
    return lo


def insort_right(
    a: MutableSequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None
) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_left(
    a: MutableSequence[Any], x: Any, lo: int = 0, hi: int | None = None, *, key: Key = None
) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
