"""`heapq`. A heap's items end up in the same places as under CPython, so ties break alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
Key = Callable[[Any], Any] | None


def _rise(heap: list[Any], at: int, top: int, item: Any) -> None:
    """Put `item` in the hole at `at`, or as far above it as it belongs, up to `top`."""
    while at > top:
        parent = (at - 1) >> 1
        above = heap[parent]
        if not item < above:
            break
        heap[at] = above
        at = parent
    heap[at] = item


def _sink(heap: list[Any], top: int, item: Any) -> None:
    """Fill the hole at `top`. Moving it down to a leaf first takes fewer comparisons."""
    size = len(heap)
    at = top
    child = 2 * at + 1
    while child < size:
        if child + 1 < size:
            child += not heap[child] < heap[child + 1]
        heap[at] = heap[child]
        at = child
        child = 2 * at + 1
    _rise(heap, at, top, item)


def heappush(heap: list[T], item: T) -> None:
    heap.append(item)
    _rise(heap, len(heap) - 1, 0, item)


def heapreplace(heap: list[T], item: T) -> T:
    if not heap:
        raise IndexError("index out of range")
    least = heap[0]
    _sink(heap, 0, item)
    return least


def heappop(heap: list[T]) -> T:
    if not heap:
        raise IndexError("index out of range")
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap: list[Any], item: Any) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(x: list[Any]) -> None:
    for top in range(len(x) // 2 - 1, -1, -1):
        _sink(x, top, x[top])


def nsmallest(n: int, iterable: Iterable[Any], key: Key = None) -> list[Any]:
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n: int, iterable: Iterable[Any], key: Key = None) -> list[Any]:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def _merge_two(left: Iterator[T], right: Iterator[T], key: Key, reverse: bool) -> Iterator[T]:
    waiting: list[T] = []
    for item in right:
        waiting.append(item)
        break
    for item in left:
        while waiting:
            a: Any = waiting[0] if key is None else key(waiting[0])
            b: Any = item if key is None else key(item)
            if not (b < a if reverse else a < b):
                break
            yield waiting.pop()
            for following in right:
                waiting.append(following)
                break
        yield item
    yield from waiting
    yield from right


def _items(iterable: Iterable[T]) -> Iterator[T]:
    yield from iterable


def merge(*iterables: Iterable[T], key: Key = None, reverse: bool = False) -> Iterator[T]:
    streams = [_items(iterable) for iterable in iterables]
    while len(streams) > 1:
        for i in range(len(streams) // 2):
            streams[i] = _merge_two(streams[i], streams.pop(i + 1), key, reverse)
    for stream in streams:
        yield from stream
