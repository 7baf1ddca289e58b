"""The builtins that give items one at a time."""

from collections.abc import Iterator
from typing import Any

from truetick.runtime.core.iteration import iterate
from truetick.runtime.intrinsics import is_fixed


def count_from(start: int = 0) -> Iterator[int]:
    while True:
        yield start
        start += 1


def enumerate(iterable: Any, start: int = 0) -> Iterator[Any]:
    for item in iterable:
        yield start, item
        start += 1


def _in_step(iterables: Any) -> Iterator[Any]:
    # The compiler itself walks a `zip` that stands in a `for`.
    if len(iterables) == 2:
        for a, b in zip(iterables[0], iterables[1]):
            yield a, b
    elif len(iterables) == 3:
        for a, b, c in zip(iterables[0], iterables[1], iterables[2]):
            yield a, b, c
    else:
        for a, b, c, d in zip(iterables[0], iterables[1], iterables[2], iterables[3]):
            yield a, b, c, d


def _rows(iterators: list[Any]) -> Iterator[Any]:
    while iterators:
        row = []
        for iterator in iterators:
            if not iterator._advance():
                return
            row.append(iterator._current)
        yield tuple(row)


def zip(*iterables: Any, strict: bool | None = None) -> Iterator[Any]:
    if strict is not None:
        return _strictly(iterables, strict)
    if is_fixed(iterables) and (len(iterables) == 2 or len(iterables) == 3 or len(iterables) == 4):
        return _in_step(iterables)
    return _rows([iterate(iterable) for iterable in iterables])


def _counted(iterable: Any, counts: list[int], place: int) -> Iterator[Any]:
    for item in iterable:
        counts[place] += 1
        yield item


def _each_counted(iterables: Any, counts: list[int], place: int) -> Any:
    if not is_fixed(iterables):
        return [_counted(iterable, counts, i) for i, iterable in enumerate(iterables)]
    if len(iterables) == 0:
        return ()
    return (_counted(iterables[0], counts, place),) + _each_counted(
        iterables[1:], counts, place + 1
    )


def _strictly(iterables: Any, strict: bool) -> Iterator[Any]:
    counts = [0] * len(iterables)
    iterators = _each_counted(iterables, counts, 0)
    yield from zip(*iterators)
    for place, iterator in enumerate(iterators):
        is_short = counts[place] < counts[0]
        if strict and place and (is_short or (counts[0] == counts[-1] and iterator._advance())):
            others = "argument 1" if place == 1 else f"arguments 1-{place}"
            how = "shorter" if is_short else "longer"
            raise ValueError(f"zip() argument {place + 1} is {how} than {others}")


def map(function: Any, iterable: Any, /, *others: Any) -> Iterator[Any]:
    try:
        if len(others) == 0:
            for item in iterable:
                yield function(item)
        else:
            for items in zip(iterable, *others):
                yield function(*items)
    except StopIteration:  # As from `map(next, iterators)`.
        return


def filter(function: Any, iterable: Any, /) -> Iterator[Any]:
    for item in iterable:
        if item if function is None else function(item):
            yield item
