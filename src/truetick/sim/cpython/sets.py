"""Sets that keep insertion order, as compiled ones do."""

from collections import abc
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Self


class _Ordered(abc.Set[Any]):
    __slots__ = ("items",)

    def __init__(self, items: Iterable[Any] = ()) -> None:
        self.items = dict.fromkeys(items)

    def __contains__(self, item: object) -> bool:
        return item in self.items

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    def __and__(self, other: abc.Set[Any]) -> Self:
        return self.intersection(other)

    def copy(self) -> Self:
        return type(self)(self)

    __copy__ = copy

    def union(self, *others: Iterable[Any]) -> Self:
        return type(self)(chain(self, *others))

    def intersection(self, *others: Iterable[Any]) -> Self:
        known = [set(other) for other in others]
        return type(self)(item for item in self if all(item in other for other in known))

    def difference(self, *others: Iterable[Any]) -> Self:
        return type(self)(self - type(self)(chain(*others)))

    def symmetric_difference(self, other: Iterable[Any]) -> Self:
        return type(self)(self ^ type(self)(other))

    def issubset(self, other: Iterable[Any]) -> bool:
        return self <= set(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self >= set(other)


class FrozenSet(_Ordered):
    __slots__ = ()

    def __hash__(self) -> int:
        return hash(frozenset(self.items))

    def __repr__(self) -> str:
        return f"frozenset({super().__repr__()})" if self else "frozenset()"


class Set(_Ordered, abc.MutableSet[Any]):
    __slots__ = ()

    def add(self, value: Any) -> None:
        self.items[value] = None

    def discard(self, value: Any) -> None:
        self.items.pop(value, None)

    def update(self, *others: Iterable[Any]) -> None:
        self.items.update(dict.fromkeys(chain(*others)))

    def intersection_update(self, *others: Iterable[Any]) -> None:
        self.items = self.intersection(*others).items

    def difference_update(self, *others: Iterable[Any]) -> None:
        self.items = self.difference(*others).items

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self.items = self.symmetric_difference(other).items
