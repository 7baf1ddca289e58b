"""`list`. The compiler itself reads and writes an item by an int, and walks a list."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from truetick.runtime.bits import wrapping_add, wrapping_sub
from truetick.runtime.core import sequences, sorting
from truetick.runtime.core.objects import as_index, throw, unhashable, wrong_type
from truetick.runtime.core.sequences import position_in, span_of
from truetick.runtime.intrinsics import (
    Array,
    blank,
    builtin,
    capacity,
    checked_index,
    erase,
    get,
    inline,
    like,
    move,
    put,
    rare,
)

T = TypeVar("T")
_MAX_SPARE = 16384  # Places that a cleared list keeps. Each snapshot copies them.


def _room_for(size: int, needed: int) -> int:
    """-1 is needed by a comprehension, which is likely to go on."""
    room = (4 if needed < 0 and size < 256 else 2) * size + 4
    return needed if needed > room else room


@builtin("list")
class List(Generic[T]):
    _items: Array[T]
    _size: int

    def __init__(self, iterable: Any = NotImplemented, /) -> None:
        self._items = Array()
        self._size = 0
        if iterable is not NotImplemented:
            self.extend(iterable)

    _allocated_ = __init__

    @inline
    def _fresh(self: Any, size: int) -> Any:
        """A plain list for the same items, of which the caller puts in `size`."""
        result: Any = like(self) if type(self) is list else []
        result._items = blank(self._items, size)
        result._size = size
        return result

    @rare
    def _grow(self, needed: int) -> None:
        items = blank(self._items, _room_for(self._size, needed))
        move(items, 0, self._items, 0, self._size)
        self._items = items

    @inline
    def append(self, item: T, /) -> None:
        size = self._size
        if size == capacity(self._items):
            self._grow(0)
        put(self._items, size, item)
        self._size = wrapping_add(size, 1)

    @inline
    def _put_next(self, size: int, item: T) -> int:
        """`append` for a comprehension, which keeps the size in a local until it ends."""
        if size == capacity(self._items):
            self._size = size
            self._grow(-1)
        put(self._items, size, item)
        return wrapping_add(size, 1)

    @inline
    def _end_at(self, size: int) -> None:
        self._size = size

    def extend(self, iterable: Any, /) -> None:
        if type(iterable) is list or isinstance(iterable, range):
            size, count = self._size, len(iterable)
            if size + count > capacity(self._items):
                self._grow(size + count)
            items: Array[Any] = self._items
            for item in iterable:  # The size is stored last, since `iterable` may be this list.
                put(items, size, item)
                size = wrapping_add(size, 1)
            self._size = size
        else:
            for item in iterable:
                self.append(item)

    def _splice(self, start: int, removed: int, added: int) -> None:
        """Turns `removed` places into `added`, which the caller fills."""
        size = self._size + added - removed
        if size > capacity(self._items):
            self._grow(size)
        move(self._items, start + added, self._items, start + removed, size - start - added)
        if removed > added:
            erase(self._items, size, removed - added)
        self._size = size

    def insert(self, index: int, item: T, /) -> None:
        at = sequences.clamped(index, self._size)
        self._splice(at, 0, 1)
        put(self._items, at, item)

    @inline
    def pop(self, index: Any = NotImplemented, /) -> T:
        size = self._size
        if size == 0:
            throw(IndexError, "pop from empty list")
        if index is NotImplemented:
            self._size = last = wrapping_sub(size, 1)
            item = get(self._items, last)
            erase(self._items, last, 1)
            return item
        at = checked_index(as_index(index), size, "pop index out of range")
        item = get(self._items, at)
        self._splice(at, 1, 0)
        return item

    def remove(self, item: T, /) -> None:
        at = sequences.find(self, item, 0, self._size)
        if at < 0:
            raise ValueError("list.remove(x): x not in list")
        self._splice(at, 1, 0)

    def clear(self) -> None:
        if capacity(self._items) > _MAX_SPARE:
            self._items = blank(self._items, 0)
        else:
            erase(self._items, 0, self._size)
        self._size = 0

    def index(self, item: T, start: int = 0, stop: int = 2**62, /) -> int:
        at = sequences.find(self, item, start, stop)
        if at < 0:
            raise ValueError(repr(item) + " is not in list")
        return at

    count = sequences.count
    __contains__ = sequences.contains
    __hash__ = unhashable

    def reverse(self) -> None:
        items, last = self._items, self._size - 1
        for i in range(self._size >> 1):
            item = get(items, i)
            put(items, i, get(items, last - i))
            put(items, last - i, item)

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        sorting.sort(self, key, reverse)

    def copy(self) -> Any:
        return self._part(0, self._size)

    def _part(self, start: int, count: int) -> Any:
        result = self._fresh(count)
        move(result._items, 0, self._items, start, count)
        return result

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        position = 0
        while position < self._size:
            yield get(self._items, position)
            position += 1

    def __getitem__(self, index: object) -> Any:
        if not isinstance(index, slice):
            at = checked_index(position_in("list", index), self._size, "list index out of range")
            return get(self._items, at)
        start, count, step = span_of(index, self._size)
        given = index.step
        if given is None:
            return self._part(start, count)
        result = self._fresh(count)
        for i in range(count):
            put(result._items, i, get(self._items, start + i * step))
        return result

    @inline
    def __setitem__(self, index: object, value: Any) -> None:
        if isinstance(index, slice):
            self._replace(index, list(value))
        else:
            at = position_in("list", index)
            at = checked_index(at, self._size, "list assignment index out of range")
            put(self._items, at, value)

    def _replace(self, part: slice, values: list[T]) -> None:
        start, count, step = span_of(part, self._size)
        if step == 1:
            self._splice(start, count, len(values))
        elif count != len(values):
            given = f"attempt to assign sequence of size {len(values)}"
            raise ValueError(f"{given} to extended slice of size {count}")
        for i, value in enumerate(values):
            put(self._items, start + i * step, value)

    def __delitem__(self, index: object) -> None:
        if not isinstance(index, slice):
            at = position_in("list", index)
            self._splice(checked_index(at, self._size, "list assignment index out of range"), 1, 0)
            return
        start, count, step = span_of(index, self._size)
        if count == 0:
            return
        if step < 0:
            start, step = start + (count - 1) * step, -step
        for i in range(count - 1 if step > 1 else 0):
            move(self._items, start + i * (step - 1), self._items, start + i * step + 1, step - 1)
        self._splice(start + (count - 1) * (step - 1), count, 0)

    def __add__(self, other: object) -> Any:
        if not isinstance(other, list):
            if hasattr(other, "__radd__"):
                return NotImplemented
            wrong_type('can only concatenate list (not "', type(other).__name__, '") to list')
        added: Any = other
        result = self._fresh(self._size + added._size)
        move(result._items, 0, self._items, 0, self._size)
        for i in range(added._size):
            put(result._items, self._size + i, get(added._items, i))
        return result

    def __iadd__(self, other: object) -> Any:
        self.extend(other)
        return self

    def __mul__(self, times: object) -> Any:
        size = self._size
        total = size * sequences.repeats(size, times)
        result = self._fresh(total)
        done = size if total else 0
        move(result._items, 0, self._items, 0, done)
        while done < total:
            count = done if 2 * done < total else total - done
            move(result._items, done, result._items, 0, count)
            done += count
        return result

    __rmul__ = __mul__

    def __imul__(self, times: object) -> Any:
        repeated = self * times
        self._items, self._size = repeated._items, repeated._size
        return self

    def __eq__(self, other: object) -> Any:
        return sequences.equal(self, other) if isinstance(other, list) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return sequences.less(self, other) if isinstance(other, list) else NotImplemented

    def __le__(self, other: object) -> Any:
        return sequences.at_most(self, other) if isinstance(other, list) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return sequences.greater(self, other) if isinstance(other, list) else NotImplemented

    def __ge__(self, other: object) -> Any:
        return sequences.at_least(self, other) if isinstance(other, list) else NotImplemented

    def __repr__(self) -> str:
        return "[" + sequences.listed(self) + "]"
