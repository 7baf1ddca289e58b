"""`functools`."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Function = Callable[..., Any]


def reduce(function: Function, sequence: Iterable[Any], *initial: Any) -> Any:
    items = iter(sequence)
    if initial:
        return _fold(function, items, initial[0])
    for first in items:
        return _fold(function, items, first)
    raise TypeError("reduce() of empty iterable with no initial value")


def _fold(function: Function, items: Iterable[Any], value: Any) -> Any:
    for item in items:
        value = function(value, item)
    return value


def partial(func: Function, /, *args: Any, **keywords: Any) -> Function:
    def call(*more: Any, **named: Any) -> Any:
        return func(*args, *more, **keywords, **named)

    return call


def wraps(wrapped: Function) -> Callable[[T], T]:
    return lambda wrapper: wrapper


def cache(user_function: Function, /) -> Function:
    results: dict[Any, Any] = {}

    def cached(*args: Any, **named: Any) -> Any:
        key = (args, tuple(dict(**named).items())) if named else args
        if key in results:
            return results[key]
        result = results[key] = user_function(*args, **named)
        return result

    return cached


def _bounded_cache(function: Function, maxsize: int) -> Function:
    results: dict[Any, Any] = {}  # In order of last use.

    def cached(*args: Any, **named: Any) -> Any:
        key = (args, tuple(dict(**named).items())) if named else args
        result = results[key] = results.pop(key) if key in results else function(*args, **named)
        if results and len(results) > maxsize:
            del results[next(iter(results))]
        return result

    return cached


def lru_cache(maxsize: Any = 128) -> Function:
    if maxsize is None:
        return cache
    if isinstance(maxsize, int):
        return lambda function: _bounded_cache(function, maxsize)
    return _bounded_cache(maxsize, 128)


class _Compared(Generic[T]):
    def __init__(self, obj: T, compare: Function) -> None:
        self.obj = obj
        self.compare = compare

    def __lt__(self, other: "_Compared[T]") -> Any:
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other: "_Compared[T]") -> Any:
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other: "_Compared[T]") -> Any:
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other: "_Compared[T]") -> Any:
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other: Any) -> Any:
        return self.compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp: Function) -> Function:
    return lambda obj: _Compared(obj, mycmp)
