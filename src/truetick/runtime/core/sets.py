"""`set` and `frozenset`. They keep the order in which items were added."""

from typing import Any, Generic, TypeVar

from truetick.runtime.bits import wrapping_add, wrapping_mul, wrapping_shl
from truetick.runtime.core import sequences, slots
from truetick.runtime.core.objects import unhashable
from truetick.runtime.core.tables import Table
from truetick.runtime.intrinsics import Array, blank, builtin, get, inline, like

K = TypeVar("K")


def _within(items: Any, container: Any) -> bool:
    return len(items) <= len(container) and all(item in container for item in items)


def _searchable(items: Any) -> Any:
    return items if isinstance(items, (set, frozenset, dict)) else set(items)


class SetLike:
    """The operators of sets, and of a dict's keys and items. Only the latter take any iterable."""

    def _fresh(self: Any) -> Any:
        return set()

    def _with(self: Any, items: Any) -> Any:
        result = self._fresh()
        result._add_all(self)
        result._add_all(items)
        return result

    def _chosen(self: Any, items: Any, wanted: bool) -> Any:
        others = _searchable(items)
        result = self._fresh()
        for item in self:
            if (item in others) == wanted:
                result._claim(item)
        return result

    def _in_one(self: Any, items: Any) -> Any:
        others = _searchable(items)
        result = self._chosen(others, False)
        for item in others:
            if item not in self:
                result._claim(item)
        return result

    def isdisjoint(self: Any, other: Any, /) -> bool:
        return not any(item in self for item in other)

    def __or__(self, other: object) -> Any:
        if isinstance(self, Table) and not isinstance(other, SetLike):
            return NotImplemented
        return self._with(other)

    def __and__(self, other: object) -> Any:
        if isinstance(self, Table) and not isinstance(other, SetLike):
            return NotImplemented
        return self._chosen(other, True)

    def __sub__(self, other: object) -> Any:
        if isinstance(self, Table) and not isinstance(other, SetLike):
            return NotImplemented
        return self._chosen(other, False)

    def __xor__(self, other: object) -> Any:
        if isinstance(self, Table) and not isinstance(other, SetLike):
            return NotImplemented
        return self._in_one(other)

    def __eq__(self: Any, other: Any) -> Any:
        if not hasattr(other, "_chosen"):
            return NotImplemented
        return len(self) == len(other) and _within(self, other)

    def __le__(self: Any, other: Any) -> Any:
        if not hasattr(other, "_chosen"):
            return NotImplemented
        return _within(self, other)

    def __lt__(self: Any, other: Any) -> Any:
        if not hasattr(other, "_chosen"):
            return NotImplemented
        return len(self) < len(other) and _within(self, other)

    def __ge__(self, other: object) -> Any:
        return other <= self if isinstance(other, SetLike) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return other < self if isinstance(other, SetLike) else NotImplemented


class _Sets(Table[K], SetLike):
    def __init__(self, iterable: Any = NotImplemented, /) -> None:
        self._keys = Array()
        self._empty()
        if iterable is not NotImplemented:
            self._add_all(iterable)

    _allocated_ = __init__

    def _add_all(self, items: Any) -> None:
        for item in items:
            self._claim(item)

    def _fresh(self) -> Any:
        result = like(self)
        result._keys = blank(self._keys, 0)
        result._empty()
        return result

    def copy(self) -> Any:
        result = like(self)
        result._take(self, slots.room_for(self._size))
        return result

    def union(self, *others: Any) -> Any:
        result = self.copy()
        for other in others:
            result._add_all(other)
        return result

    def intersection(self, *others: Any) -> Any:
        result = self if others else self.copy()
        for other in others:
            result = result._chosen(other, True)
        return result

    def difference(self, *others: Any) -> Any:
        result = self if others else self.copy()
        for other in others:
            result = result._chosen(other, False)
        return result

    def symmetric_difference(self, other: Any, /) -> Any:
        return self._in_one(other)

    def issubset(self, other: Any, /) -> bool:
        return _within(self, _searchable(other))

    def issuperset(self, other: Any, /) -> bool:
        return all(item in self for item in other)

    def __repr__(self: Any) -> str:
        items = "{" + sequences.listed(self) + "}" if self._size else ""
        return items if items and type(self) is set else type(self).__name__ + "(" + items + ")"


@builtin("frozenset")
class FrozenSet(_Sets[K], Generic[K]):
    def __hash__(self) -> int:
        code = self._size
        for item in self:
            part = hash(item)
            code = wrapping_add(code, wrapping_mul(part ^ wrapping_shl(part, 16), 3644798167))
        return code


@builtin("set")
class Set(_Sets[K], Generic[K]):
    __hash__ = unhashable

    @inline
    def add(self, item: K, /) -> None:
        self._claim(item)

    def discard(self, item: K, /) -> None:
        entry = self._entry_of(item)
        if entry >= 0:
            self._drop(entry)

    def remove(self, item: K, /) -> None:
        entry = self._entry_of(item)
        if entry < 0:
            raise KeyError(item)
        self._drop(entry)

    def pop(self) -> K:
        if self._size == 0:
            raise KeyError("pop from an empty set")
        item = get(self._keys, self._first)
        self._drop(self._first)
        return item

    def clear(self) -> None:
        self._keys = blank(self._keys, 0)
        self._empty()

    def update(self, *others: Any) -> None:
        for other in others:
            self._add_all(other)

    def intersection_update(self, *others: Any) -> None:
        kept = self.intersection(*others)
        self._take(kept, slots.room_for(len(kept)))

    def difference_update(self, *others: Any) -> None:
        for other in others:
            for item in list(other):
                self.discard(item)

    def symmetric_difference_update(self, other: Any, /) -> None:
        kept = self._in_one(other)
        self._take(kept, slots.room_for(len(kept)))

    def __ior__(self, other: object) -> Any:
        if not isinstance(other, SetLike):
            return NotImplemented
        self.update(other)
        return self

    def __iand__(self, other: object) -> Any:
        if not isinstance(other, SetLike):
            return NotImplemented
        self.intersection_update(other)
        return self

    def __isub__(self, other: object) -> Any:
        if not isinstance(other, SetLike):
            return NotImplemented
        self.difference_update(other)
        return self

    def __ixor__(self, other: object) -> Any:
        if not isinstance(other, SetLike):
            return NotImplemented
        self.symmetric_difference_update(other)
        return self
