"""A stable merge sort, which takes linear time on what is nearly in order."""

from typing import Any

from truetick.runtime.bits import wrapping_add, wrapping_sub
from truetick.runtime.intrinsics import Array, blank, get, inline, move, put

_SHORT = 10


@inline
def _less(a: Any, b: Any) -> bool:
    return True if a < b else False


@inline
def _key_less(a: Any, b: Any) -> bool:
    return True if a[0] < b[0] else False


def _merge_sort(items: Array[Any], spare: Array[Any], low: int, high: int, less: Any) -> None:
    if high - low <= _SHORT:
        for end in range(low + 1, high):
            item, at = get(items, end), end
            while at > low:
                before = get(items, wrapping_sub(at, 1))
                if not less(item, before):
                    break
                put(items, at, before)
                at = wrapping_sub(at, 1)
            put(items, at, item)
        return
    middle = (low + high) >> 1
    _merge_sort(items, spare, low, middle, less)
    _merge_sort(items, spare, middle, high, less)
    if not less(get(items, middle), get(items, middle - 1)):
        return
    count = middle - low
    move(spare, 0, items, low, count)
    left, right, at = 0, middle, low
    while left < count and right < high:
        a, b = get(spare, left), get(items, right)
        # Written without a branch, which the processor would often guess wrong.
        takes_right = less(b, a)
        put(items, at, b if takes_right else a)
        right = wrapping_add(right, int(takes_right))
        left = wrapping_add(left, int(takes_right) ^ 1)
        at = wrapping_add(at, 1)
    move(items, at, spare, left, count - left)


def sort(target: Any, key: Any, reverse: bool) -> None:
    """Works on a copy, so that a comparison that raises loses no item."""
    size = target._size
    entries = target._part(0, size)
    if key is not None:
        entries = [(key(item), item) for item in entries]
    if reverse:
        entries.reverse()
    spare = blank(entries._items, size >> 1 if size > _SHORT else 0)
    _merge_sort(entries._items, spare, 0, len(entries), _less if key is None else _key_less)
    if target._size != size:
        raise ValueError("list modified during sort")
    for i, entry in enumerate(entries):
        put(target._items, size - 1 - i if reverse else i, entry if key is None else entry[1])
