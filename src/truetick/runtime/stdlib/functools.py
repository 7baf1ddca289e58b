"""`functools`."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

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
        return func(*args, *more, **{**keywords, **named})

    return call


def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    if hasattr(wrapped, "__name__"):
        wrapper.__name__, wrapper.__qualname__ = wrapped.__name__, wrapped.__qualname__
        wrapper.__doc__ = wrapped.__doc__
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Function) -> Function:
    return lambda wrapper: update_wrapper(wrapper, wrapped)


class CacheInfo(NamedTuple):
    hits: int
    misses: int
    maxsize: int | None
    currsize: int


def _key(args: tuple[Any, ...], typed: bool | None) -> Any:
    if typed is not None:
        return args, tuple([type(argument) for argument in args if typed])
    # CPython files a lone int under itself, and so apart from an equal float or bool.
    if len(args) == 1 and isinstance(args[0], (bool, float)):
        return args[0], NotImplemented
    return args


def _cached(function: Function, maxsize: int | None, typed: bool | None = None) -> Any:
    results: dict[Any, Any] = {}  # If it has a limit, in order of last use.
    hits = misses = 0

    def call(*args: Any, **named: Any) -> Any:
        nonlocal hits, misses
        key = (args, tuple(dict(**named).items())) if named else _key(args, typed)
        result = results.get(key, NotImplemented)
        if result is NotImplemented:
            misses += 1
            result = function(*args, **named)
        else:
            hits += 1
            if maxsize is None:
                return result
            del results[key]
        results[key] = result
        if maxsize is not None and len(results) > maxsize:
            del results[next(iter(results))]
        return result

    def clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    wrapper = update_wrapper(call, function)
    wrapper.cache_clear = clear
    wrapper.cache_info = lambda: CacheInfo(hits, misses, maxsize, len(results))
    return wrapper


def cache(user_function: Function, /) -> Any:
    return _cached(user_function, None)


def lru_cache(maxsize: Any = 128, typed: bool | None = None) -> Any:
    if maxsize is None or isinstance(maxsize, int):
        return lambda function: _cached(function, maxsize, typed)
    return _cached(maxsize, 128)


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
