"""`itertools`. Where CPython reads or checks an argument at the call, a wrapper does so here."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Function = Callable[..., Any]


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


def cycle(iterable: Iterable[T]) -> Iterator[T]:
    seen: list[T] = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: T, times: int | None = None) -> Iterator[T]:
    done = 0
    while times is None or done < times:
        done += 1
        yield object


def accumulate(
    iterable: Iterable[Any], func: Function | None = None, *, initial: Any = None
) -> Iterator[Any]:
    items = iter(iterable)
    if initial is None:
        for first in items:
            total = first
            break
        else:
            return
    else:
        total = initial
    yield total
    for item in items:
        total = total + item if func is None else func(total, item)
        yield total


def _flatten(iterables: Iterable[Iterable[T]]) -> Iterator[T]:
    for iterable in iterables:
        yield from iterable


class chain(Generic[T]):
    def __init__(self, *iterables: Iterable[T]) -> None:
        self._items = _flatten(iterables)

    def __iter__(self) -> Iterator[T]:
        return self._items

    def __next__(self) -> T:
        return next(self._items)

    @staticmethod
    def from_iterable(iterables: Iterable[Iterable[T]]) -> Iterator[T]:
        return _flatten(iterables)


def compress(data: Iterable[T], selectors: Iterable[Any]) -> Iterator[T]:
    for item, selected in zip(data, selectors):
        if selected:
            yield item


def dropwhile(predicate: Function, iterable: Iterable[T]) -> Iterator[T]:
    dropping = True
    for item in iterable:
        if not (dropping and predicate(item)):
            dropping = False
            yield item


def takewhile(predicate: Function, iterable: Iterable[T]) -> Iterator[T]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate: Function | None, iterable: Iterable[T]) -> Iterator[T]:
    for item in iterable:
        if not (item if predicate is None else predicate(item)):
            yield item


def starmap(function: Function, iterable: Iterable[Any]) -> Iterator[Any]:
    for arguments in iterable:
        yield function(*arguments)


def pairwise(iterable: Iterable[T]) -> Iterator[tuple[T, T]]:
    items = iter(iterable)
    for before in items:
        for item in items:
            yield before, item
            before = item
        return


def _slice(iterable: Iterable[T], start: int, stop: int, step: int) -> Iterator[T]:
    """A `stop` of -1 is none."""
    if stop == start == 0:
        return
    index = 0
    for item in iterable:
        if index >= start and (index - start) % step == 0:
            yield item
        index += 1
        if stop >= 0 and index >= stop and index >= start:
            return


def islice(iterable: Iterable[T], bound: int | None, *rest: int | None) -> Iterator[T]:
    start = bound if rest else 0
    stop = rest[0] if rest else bound
    step = rest[1] if len(rest) == 2 else 1
    limits = " for islice() must be None or an integer: 0 <= x <= sys.maxsize."
    if stop == -1:
        raise ValueError("Stop argument" + limits)
    if (start is not None and start < 0) or (stop is not None and stop < 0):
        raise ValueError("Indices" + limits)
    if step is not None and step < 1:
        raise ValueError("Step for islice() must be a positive integer or None.")
    return _slice(iterable, start or 0, -1 if stop is None else stop, step or 1)


def groupby(
    iterable: Iterable[T], key: Function | None = None
) -> Iterator[tuple[Any, Iterator[T]]]:
    items = iter(iterable)
    ahead: list[tuple[Any, T]] = []  # The item that has been read but not given out, with its key.
    current = 0

    def peek() -> bool:
        if not ahead:
            for item in items:
                ahead.append((item if key is None else key(item), item))
                break
        return len(ahead) > 0

    def members(label: Any, number: int) -> Iterator[T]:
        while number == current and peek() and ahead[0][0] == label:
            yield ahead.pop()[1]

    while peek():
        label = ahead[0][0]
        yield label, members(label, current)
        current += 1
        while peek() and ahead[0][0] == label:
            ahead.pop()


def tee(iterable: Iterable[T], n: int = 2) -> tuple[Iterator[T], ...]:
    if n < 0:
        raise ValueError("n must be >= 0")
    items = iter(iterable)
    unread: dict[int, T] = {}
    positions = [0] * n

    def branch(number: int) -> Iterator[T]:
        while True:
            at = positions[number]
            if at not in unread:
                for item in items:
                    unread[at] = item
                    break
                else:
                    return
            positions[number] += 1
            yield unread.pop(at) if min(positions) > at else unread[at]

    return tuple([branch(number) for number in range(n)])


def _padded(iterable: Iterable[Any], fillvalue: Any, running: list[int]) -> Iterator[Any]:
    yield from iterable
    running[0] -= 1
    while running[0]:
        yield fillvalue


def _each(function: Function, values: tuple[Any, ...]) -> tuple[Any, ...]:
    """`tuple(map(function, values))`, keeping the type of each place."""
    if values:
        return (function(values[0]),) + _each(function, values[1:])
    return ()


def zip_longest(*iterables: Iterable[Any], fillvalue: Any = None) -> Iterator[tuple[Any, ...]]:
    running = [len(iterables)]
    return zip(*_each(lambda iterable: _padded(iterable, fillvalue, running), iterables))


def _product(pools: tuple[list[Any], ...]) -> Iterator[tuple[Any, ...]]:
    if pools:
        for item in pools[0]:
            for rest in _product(pools[1:]):
                yield (item,) + rest
    else:
        yield ()


def _odometer(pools: list[list[T]]) -> Iterator[tuple[T, ...]]:
    for pool in pools:
        if not pool:
            return
    picks = [0] * len(pools)
    while True:
        yield tuple([pools[i][picks[i]] for i in range(len(pools))])
        place = len(pools) - 1
        while place >= 0 and picks[place] == len(pools[place]) - 1:
            picks[place] = 0
            place -= 1
        if place < 0:
            return
        picks[place] += 1


def product(*iterables: Iterable[Any], repeat: int | None = None) -> Iterator[tuple[Any, ...]]:
    if repeat is None:
        return _product(_each(lambda iterable: list(iterable), iterables))
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    return _odometer([list(iterable) for iterable in iterables] * repeat)


def _checked(r: int) -> int:
    if r < 0:
        raise ValueError("r must be non-negative")
    return r


def _rising_picks(pool: list[T], r: int, gap: int) -> Iterator[tuple[T, ...]]:
    """Every `r` items whose indexes rise by at least `gap`."""
    picks = [i * gap for i in range(r)]
    if r > 0 and picks[r - 1] >= len(pool):
        return
    while True:
        yield tuple([pool[i] for i in picks])
        place = r - 1
        while place >= 0 and picks[place] + (r - 1 - place) * gap == len(pool) - 1:
            place -= 1
        if place < 0:
            return
        picks[place] += 1
        for later in range(place + 1, r):
            picks[later] = picks[later - 1] + gap


def combinations(iterable: Iterable[T], r: int) -> Iterator[tuple[T, ...]]:
    return _rising_picks(list(iterable), _checked(r), 1)


def combinations_with_replacement(iterable: Iterable[T], r: int) -> Iterator[tuple[T, ...]]:
    return _rising_picks(list(iterable), _checked(r), 0)


def _arrangements(pool: list[T], r: int) -> Iterator[tuple[T, ...]]:
    order = list(range(len(pool)))
    while r <= len(pool):
        yield tuple([pool[order[i]] for i in range(r)])
        # With the unused tail descending, the next order of the whole changes the used head.
        order[r:] = order[r:][::-1]
        place = len(order) - 2
        while place >= 0 and order[place] > order[place + 1]:
            place -= 1
        if place < 0:
            return
        other = len(order) - 1
        while order[other] < order[place]:
            other -= 1
        order[place], order[other] = order[other], order[place]
        order[place + 1 :] = order[place + 1 :][::-1]


def permutations(iterable: Iterable[T], r: int | None = None) -> Iterator[tuple[T, ...]]:
    pool = list(iterable)
    return _arrangements(pool, len(pool) if r is None else _checked(r))
