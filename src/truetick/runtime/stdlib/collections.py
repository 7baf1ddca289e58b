"""`collections`: `deque`, and the three kinds of dict."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from truetick.runtime.intrinsics import rare

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")


@rare
def _take_half(source: list[T], empty: list[T]) -> None:
    """Move the bottom half of one stack to the other, so that either end pops in constant time."""
    half = (len(source) + 1) >> 1
    empty += source[half - 1 :: -1]
    del source[:half]


class deque(Generic[T]):
    """Two stacks, bottom to bottom. Unlike a ring, they keep no popped item in a snapshot."""

    def __init__(self, iterable: Iterable[T] | None = None, maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._left: list[T] = []
        self._right: list[T] = []
        self._limit = -1 if maxlen is None else maxlen
        self._changes = 0
        if iterable is not None:
            for item in iterable:
                self.append(item)

    _allocated_ = __init__

    @property
    def maxlen(self) -> int | None:
        return None if self._limit < 0 else self._limit

    def __len__(self) -> int:
        return len(self._left) + len(self._right)

    def append(self, item: T) -> None:
        self._right.append(item)
        self._changes += 1
        if 0 <= self._limit < len(self):
            self.popleft()

    def appendleft(self, item: T) -> None:
        self._left.append(item)
        self._changes += 1
        if 0 <= self._limit < len(self):
            self.pop()

    def pop(self) -> T:
        if not self._right:
            if not self._left:
                raise IndexError("pop from an empty deque")
            _take_half(self._left, self._right)
        self._changes += 1
        return self._right.pop()

    def popleft(self) -> T:
        if not self._left:
            if not self._right:
                raise IndexError("pop from an empty deque")
            _take_half(self._right, self._left)
        self._changes += 1
        return self._left.pop()

    def extend(self, iterable: Iterable[T]) -> None:
        for item in list(iterable):
            self.append(item)

    def extendleft(self, iterable: Iterable[T]) -> None:
        for item in list(iterable):
            self.appendleft(item)

    def clear(self) -> None:
        self._left.clear()
        self._right.clear()
        self._changes += 1

    def copy(self) -> "deque[T]":
        return deque(self, self.maxlen)

    def __copy__(self) -> "deque[T]":
        return self.copy()

    def _place(self, index: int) -> tuple[list[T], int]:
        if index < 0:
            index += len(self)
        if not 0 <= index < len(self):
            raise IndexError("deque index out of range")
        index -= len(self._left)
        return (self._left, ~index) if index < 0 else (self._right, index)

    def __getitem__(self, index: int) -> T:
        stack, at = self._place(index)
        return stack[at]

    def __setitem__(self, index: int, item: T) -> None:
        stack, at = self._place(index)
        stack[at] = item

    def __delitem__(self, index: int) -> None:
        stack, at = self._place(index)
        del stack[at]
        self._changes += 1

    def insert(self, index: int, item: T) -> None:
        if len(self) == self._limit:
            raise IndexError("deque already at its maximum size")
        at = (max(0, index + len(self)) if index < 0 else index) - len(self._left)
        if at < 0:
            self._left.insert(-at, item)
        else:
            self._right.insert(at, item)
        self._changes += 1

    def _expect(self, changes: int) -> None:
        if changes != self._changes:
            raise RuntimeError("deque mutated during iteration")

    def _begin(self) -> int:
        return self._changes

    def _more(self, index: int, changes: int) -> bool:
        self._expect(changes)
        return index < len(self)

    def _at(self, index: int) -> T:
        index -= len(self._left)
        return self._left[~index] if index < 0 else self._right[index]

    def _walk(self, indexes: range, changes: int) -> Iterator[T]:
        for index in indexes:
            self._expect(changes)
            yield self[index]
        if indexes.step > 0:  # As in CPython, only a forward walk checks after its last item.
            self._expect(changes)

    def __iter__(self) -> Iterator[T]:
        return self._walk(range(len(self)), self._changes)

    def __reversed__(self) -> Iterator[T]:
        return self._walk(range(len(self) - 1, -1, -1), self._changes)

    def __contains__(self, item: object) -> bool:
        return item in self._left or item in self._right

    def count(self, item: T) -> int:
        return self._left.count(item) + self._right.count(item)

    def index(self, item: T, start: int = 0, stop: int | None = None) -> int:
        for at in range(len(self))[start:stop]:
            if self[at] == item:
                return at
        raise ValueError(repr(item) + " is not in deque")

    def remove(self, item: T) -> None:
        del self[self.index(item)]

    def reverse(self) -> None:
        self._left, self._right = self._right, self._left
        self._changes += 1

    def rotate(self, n: int = 1) -> None:
        if len(self) > 1:
            n %= len(self)
            if 2 * n <= len(self):
                for _ in range(n):
                    self.appendleft(self.pop())
            else:
                for _ in range(len(self) - n):
                    self.append(self.popleft())

    def __add__(self, other: "deque[T]") -> "deque[T]":
        return deque(list(self) + list(other), self.maxlen)

    def __iadd__(self, other: Iterable[T]) -> "deque[T]":
        self.extend(other)
        return self

    def __mul__(self, times: int) -> "deque[T]":
        return deque(list(self) * times, self.maxlen)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and list(self) == list(other)

    def __lt__(self, other: "deque[T]") -> bool:
        return list(self) < list(other)

    def __le__(self, other: "deque[T]") -> bool:
        return list(self) <= list(other)

    def __repr__(self) -> str:
        bound = "" if self._limit < 0 else ", maxlen=" + str(self._limit)
        return type(self).__name__ + "(" + repr(list(self)) + bound + ")"


class defaultdict(dict[K, V]):
    def __init__(
        self, default_factory: Callable[[], V] | None = None, /, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.default_factory = default_factory

    def __missing__(self, key: K) -> V:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        value = self[key] = factory()
        return value

    def copy(self) -> "defaultdict[K, V]":
        return defaultdict(self.default_factory, self)

    def __repr__(self) -> str:
        return (
            type(self).__name__ + "(" + repr(self.default_factory) + ", " + repr(dict(self)) + ")"
        )


class OrderedDict(dict[K, V]):
    def move_to_end(self, key: K, last: bool = True) -> None:
        value = self.pop(key)
        if last:
            self[key] = value
        else:
            others = list(self.items())
            self.clear()
            self[key] = value
            self.update(others)

    def popitem(self, last: bool = True) -> tuple[K, V]:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> "OrderedDict[K, V]":
        return OrderedDict(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return type(self).__name__ + "(" + (repr(list(self.items())) if self else "") + ")"


class Counter(dict[T, Any]):
    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        super().__init__()
        self.update(iterable, **kwds)

    def __missing__(self, key: T) -> int:
        return 0

    def __delitem__(self, key: T) -> None:
        self.pop(key, 0)

    def _tally(self, source: Any, sign: int) -> None:
        if isinstance(source, dict):
            for key, count in source.items():
                self[key] = self.get(key, 0) + sign * count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + sign

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:
        self._tally(iterable, 1)
        if kwds:
            self._tally(dict(**kwds), 1)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        self._tally(iterable, -1)
        if kwds:
            self._tally(dict(**kwds), -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[T, Any]]:
        ranked = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[T]:
        for key, count in self.items():
            for _ in range(count):
                yield key

    def copy(self) -> "Counter[T]":
        return Counter(self)

    def _merge(self, other: "Counter[T]", combine: Callable[[Any, Any], Any]) -> "Counter[T]":
        """Combine the counts of each key in place, and keep those above zero."""
        for key in list(self) + [key for key in other if key not in self]:
            self[key] = combine(self[key], other[key])
            if not self[key] > 0:
                del self[key]
        return self

    def __iadd__(self, other: "Counter[T]") -> "Counter[T]":
        return self._merge(other, lambda a, b: a + b)

    def __isub__(self, other: "Counter[T]") -> "Counter[T]":
        return self._merge(other, lambda a, b: a - b)

    def __ior__(self, other: Any) -> "Counter[T]":  # type: ignore[override]
        return self._merge(other, lambda a, b: b if a < b else a)

    def __iand__(self, other: "Counter[T]") -> "Counter[T]":
        return self._merge(other, lambda a, b: a if a < b else b)

    def __add__(self, other: "Counter[T]") -> "Counter[T]":
        return self.copy().__iadd__(other)

    def __sub__(self, other: "Counter[T]") -> "Counter[T]":
        return self.copy().__isub__(other)

    def __or__(self, other: Any) -> "Counter[T]":  # type: ignore[override]
        return self.copy().__ior__(other)

    def __and__(self, other: "Counter[T]") -> "Counter[T]":
        return self.copy().__iand__(other)

    def __pos__(self) -> "Counter[T]":
        return Counter({key: count for key, count in self.items() if count > 0})

    def __neg__(self) -> "Counter[T]":
        return Counter({key: -count for key, count in self.items() if count < 0})

    def __le__(self, other: "Counter[T]") -> bool:
        return all(self[key] <= other[key] for key in list(self) + list(other))

    def __ge__(self, other: "Counter[T]") -> bool:
        return other <= self

    def __lt__(self, other: "Counter[T]") -> bool:
        return self <= other and not other <= self

    def __gt__(self, other: "Counter[T]") -> bool:
        return other < self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Counter):
            return self <= other and other <= self
        return dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return type(self).__name__ + "(" + (repr(dict(self.most_common())) if self else "") + ")"
