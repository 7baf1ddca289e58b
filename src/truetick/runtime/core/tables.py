"""The hash table under dicts and sets."""

from collections.abc import Iterator
from typing import Any, Generic, NoReturn, TypeVar

from truetick.runtime.bits import less_unsigned, wrapping_add, wrapping_sub
from truetick.runtime.core import slots
from truetick.runtime.core.keys import hash_of
from truetick.runtime.core.objects import matches
from truetick.runtime.intrinsics import Array, blank, erase, get, inline, move, put, rare

K = TypeVar("K")


class Table(Generic[K]):
    _keys: Array[K]
    _values: Array[Any]  # In dicts only.
    _index: bytes
    _room: int
    _size: int
    _used: int  # Entries, with those that were removed.
    _first: int  # The first live entry.

    def _empty(self) -> None:
        self._index = b"\0\0\0\0"  # One vacant slot, at which every search ends.
        self._room = self._size = self._used = self._first = 0

    @inline
    def _find(self, key: object, code: int) -> tuple[int, int]:
        """The key's entry or -1, and the slot where the search ended."""
        index, room = self._index, self._room
        slot, tag = slots.home(code, room), slots.tag(code, room)
        while held := slots.read(index, slot):
            entry = wrapping_sub(held ^ tag, 1)
            if less_unsigned(entry, room) and matches(get(self._keys, entry), key):
                return entry, slot
            slot = slots.following(slot, room)
        return -1, slot

    @inline
    def _entry_of(self, key: object) -> int:
        return self._find(key, slots.code_of(hash_of(key)))[0]

    @inline
    def _claim(self, key: K) -> int:
        """The key's entry, which is made if there is none."""
        code = slots.code_of(hash_of(key))
        entry, slot = self._find(key, code)
        if entry < 0:
            if self._used == self._room >> 1:
                slot = self._grow(code)
            entry = self._used
            slots.fill(self._index, self._room, slot, entry, code)
            put(self._keys, entry, key)
            self._used, self._size = wrapping_add(entry, 1), wrapping_add(self._size, 1)
        return entry

    @rare
    def _grow(self, code: int) -> int:
        """Gives the slot that is then free for this code."""
        self._take(self, slots.next_room(self._size))
        return slots.vacancy(self._index, self._room, code)

    def _take(self, source: "Table[K]", room: int) -> None:
        """Holds the live entries of `source`, in new arrays."""
        index, old_room, used = source._index, source._room, source._used
        old_keys, keys = source._keys, blank(source._keys, room >> 1)
        if isinstance(self, dict):
            old_values, values = source._values, blank(source._values, room >> 1)
            self._values = values
        end = count = 0
        while end < used:
            start, end, length = slots.live_run(index, old_room, end, used)
            move(keys, count, old_keys, start, length)
            if isinstance(self, dict):
                move(values, count, old_values, start, length)
            count = wrapping_add(count, length)
        self._keys = keys
        self._index = slots.rebuilt(index, old_room, used, room)
        self._size = self._used = count
        self._room, self._first = room, 0

    def _drop(self, entry: int) -> None:
        index, room = self._index, self._room
        slots.remove(index, room, entry)
        erase(self._keys, entry, 1)
        if isinstance(self, dict):
            erase(self._values, entry, 1)
        self._size -= 1
        self._used = used = slots.end_of_live(index, room, self._used)
        self._first = slots.next_live(index, room, self._first, used) if used else 0

    @inline
    def __len__(self) -> int:
        return self._size

    @inline
    def __contains__(self, key: object) -> bool:
        return self._entry_of(key) >= 0

    _begin = __len__

    @inline
    def _skip(self, entry: int) -> int:
        if self._used == self._size:
            return entry
        return slots.next_live(self._index, self._room, entry or self._first, self._used)

    @inline
    def _more(self, entry: int, size: int) -> bool:
        if size != self._size:
            _changed(isinstance(self, dict))
        return entry < self._used

    @inline
    def _at(self, entry: int) -> K:
        return get(self._keys, entry)

    def __iter__(self) -> Iterator[K]:
        """Not `walk`, which would come back to a subclass's override."""
        size, entry = self._size, self._skip(0)
        while self._more(entry, size):
            yield get(self._keys, entry)
            entry = self._skip(entry + 1)


@rare
def _changed(is_dict: bool) -> NoReturn:
    raise RuntimeError(("dictionary" if is_dict else "Set") + " changed size during iteration")
