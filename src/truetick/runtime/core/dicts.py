"""`dict` and its views."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from truetick.runtime.core import sequences, slots
from truetick.runtime.core.iteration import walk
from truetick.runtime.core.objects import matches, unhashable
from truetick.runtime.core.sets import SetLike
from truetick.runtime.core.tables import Table
from truetick.runtime.intrinsics import Array, blank, builtin, get, inline, like, put, rare

K = TypeVar("K")
V = TypeVar("V")


@rare
def _missing(key: object) -> NoReturn:
    raise KeyError(key)


@builtin("dict")
class Dict(Table[K], Generic[K, V]):
    def __init__(self, source: Any = NotImplemented, /, **named: V) -> None:
        self._keys = Array()
        self._values = Array()
        self._empty()
        if source is not NotImplemented:
            self._update(source)
        if named:
            self._store_named(**named)

    _allocated_ = __init__

    @inline
    def __getitem__(self: Any, key: K) -> Any:
        entry = self._entry_of(key)
        if entry >= 0:
            return get(self._values, entry)
        if hasattr(self, "__missing__"):
            return self.__missing__(key)
        _missing(key)

    @inline
    def __setitem__(self, key: K, value: V) -> None:
        entry = self._claim(key)
        put(self._values, entry, value)

    _store = __setitem__  # As in CPython, other methods do not go through a subclass's override.

    def __delitem__(self, key: K) -> None:
        entry = self._entry_of(key)
        if entry < 0:
            _missing(key)
        self._drop(entry)

    @inline
    def get(self, key: K, default: object = None, /) -> Any:
        entry = self._entry_of(key)
        return get(self._values, entry) if entry >= 0 else default

    def setdefault(self, key: K, default: object = None, /) -> Any:
        size = self._size
        entry = self._claim(key)
        if self._size != size:
            put(self._values, entry, default)
        return get(self._values, entry)

    def pop(self, key: K, default: object = NotImplemented, /) -> Any:
        entry = self._entry_of(key)
        if entry < 0:
            if default is NotImplemented:
                _missing(key)
            return default
        value = get(self._values, entry)
        self._drop(entry)
        return value

    def popitem(self) -> tuple[K, V]:
        if self._size == 0:
            raise KeyError("popitem(): dictionary is empty")
        entry = self._used - 1
        item = get(self._keys, entry), get(self._values, entry)
        self._drop(entry)
        return item

    def update(self, source: Any = NotImplemented, /, **named: V) -> None:
        if isinstance(source, dict):
            for key, value in source.items():
                self._store(key, value)
        elif hasattr(source, "keys"):
            for key in source.keys():
                self._store(key, source[key])
        elif source is not NotImplemented:
            for key, value in source:
                self._store(key, value)
        if named:
            self._store_named(**named)

    def _store_named(self: Any, /, **named: V) -> None:
        """Apart from `update`, since reading keywords makes a dict of them, which calls that."""
        for name, value in named.items():
            self._store(name, value)

    _update = update

    def clear(self) -> None:
        self._keys = blank(self._keys, 0)
        self._values = blank(self._values, 0)
        self._empty()

    def copy(self: Any) -> Any:
        result: Any = like(self) if type(self) is dict else {}
        result._take(self, slots.room_for(self._size))
        return result

    @classmethod
    def fromkeys(cls: Any, iterable: Any, value: object = None, /) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    @inline
    def keys(self) -> "Keys[K]":
        return Keys(self)

    @inline
    def values(self) -> "Values[V]":
        return Values(self)

    @inline
    def items(self) -> "Items[K]":
        return Items(self)

    def __reversed__(self) -> Iterator[K]:
        return reversed(list(self))

    def __or__(self, other: object) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        result = self.copy()
        result._update(other)
        return result

    def __ior__(self, other: object) -> Any:
        self._update(other)
        return self

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Dict):
            return NotImplemented
        return self._size == other._size and all(other._holds(k, v) for k, v in Items(self))

    def _holds(self, key: object, value: object) -> bool:
        entry = self._entry_of(key)
        return entry >= 0 and matches(get(self._values, entry), value)

    __hash__ = unhashable

    def __repr__(self) -> str:
        return "{" + ", ".join([repr(key) + ": " + repr(value) for key, value in Items(self)]) + "}"


class _View:
    _owner: Any

    @inline
    def __len__(self) -> int:
        size: int = self._owner._size
        return size

    _begin = __len__

    @inline
    def _skip(self, entry: int) -> Any:
        return self._owner._skip(entry)

    @inline
    def _more(self, entry: int, size: int) -> Any:
        return self._owner._more(entry, size)

    def __iter__(self) -> Iterator[Any]:
        return walk(self)

    def __reversed__(self) -> Any:
        return reversed(list(self))

    def __repr__(self) -> str:
        return type(self).__name__ + "([" + sequences.listed(self) + "])"


@builtin("dict_keys")
@dataclass(frozen=True, repr=False, eq=False)
class Keys(_View, SetLike, Generic[K]):
    _owner: Any

    @inline
    def _at(self, entry: int) -> Any:
        return get(self._owner._keys, entry)

    def __contains__(self, key: object) -> bool:
        return key in self._owner


@builtin("dict_values")
@dataclass(frozen=True, repr=False, eq=False)
class Values(_View, Generic[V]):
    _owner: Any

    @inline
    def _at(self, entry: int) -> Any:
        return get(self._owner._values, entry)


@builtin("dict_items")
@dataclass(frozen=True, repr=False, eq=False)
class Items(_View, SetLike, Generic[K]):
    _owner: Any

    @inline
    def _at(self, entry: int) -> Any:
        return get(self._owner._keys, entry), get(self._owner._values, entry)

    def __contains__(self, item: object) -> Any:
        return isinstance(item, tuple) and len(item) == 2 and self._owner._holds(item[0], item[1])
