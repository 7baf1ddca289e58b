"""`tuple`, and the base of named tuples.

These methods serve both short tuples, which have no fields, and those that keep an array.
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from truetick.runtime.bits import shift_right_unsigned, wrapping_add, wrapping_mul, wrapping_shl
from truetick.runtime.core import sequences
from truetick.runtime.core.iteration import walk
from truetick.runtime.core.objects import wrong_type
from truetick.runtime.intrinsics import builtin, construct, fields_of, inline

T = TypeVar("T")

# The primes of xxHash, which CPython uses too.
_PRIME_1 = 11400714785074694791 - 2**64
_PRIME_2 = 14029467366897019727 - 2**64
_PRIME_5 = 2870177450012600261


@inline
def _mixed(code: int, item: int) -> int:
    code = wrapping_add(code, wrapping_mul(item, _PRIME_2))
    return wrapping_mul(wrapping_shl(code, 31) | shift_right_unsigned(code, 33), _PRIME_1)


def _frozen(items: Any) -> Any:
    """A tuple that takes over the array of a new list."""
    return construct(Tuple, _items=items._items, _size=items._size)


@builtin("tuple")
class Tuple(Generic[T]):
    def __new__(cls, iterable: Any = NotImplemented, /) -> Any:
        if iterable is NotImplemented:
            return ()
        if hasattr(iterable, "_astuple_") and hasattr(iterable, "_plain_"):
            return iterable._plain_()
        return iterable if isinstance(iterable, tuple) else _frozen(list(iterable))

    def __len__(self: Any) -> int:
        return len(self)

    def __iter__(self) -> Iterator[T]:
        return walk(self)

    def __getitem__(self: Any, index: object) -> Any:
        if isinstance(index, slice):
            return _frozen(list(self)[index])
        return self[sequences.position_in("tuple", index)]

    def __add__(self: Any, other: object) -> Any:
        if not isinstance(other, tuple):
            if hasattr(other, "__radd__") or hasattr(other, "_plain_"):
                return NotImplemented
            wrong_type('can only concatenate tuple (not "', type(other).__name__, '") to tuple')
        return _frozen([*self, *other])

    def __mul__(self: Any, times: int) -> Any:
        return _frozen(list(self) * times)

    __rmul__ = __mul__
    count = sequences.count
    __contains__ = sequences.contains

    def index(self: Any, item: T, start: int = 0, stop: int = 2**62, /) -> int:
        at = sequences.find(self, item, start, stop)
        if at < 0:
            raise ValueError("tuple.index(x): x not in tuple")
        return at

    @inline
    def __eq__(self, other: object) -> Any:
        return sequences.equal(self, other) if isinstance(other, tuple) else NotImplemented

    @inline
    def __lt__(self, other: object) -> Any:
        return sequences.less(self, other) if isinstance(other, tuple) else NotImplemented

    @inline
    def __le__(self, other: object) -> Any:
        return sequences.at_most(self, other) if isinstance(other, tuple) else NotImplemented

    @inline
    def __gt__(self, other: object) -> Any:
        return sequences.greater(self, other) if isinstance(other, tuple) else NotImplemented

    @inline
    def __ge__(self, other: object) -> Any:
        return sequences.at_least(self, other) if isinstance(other, tuple) else NotImplemented

    @inline
    def __hash__(self: Any) -> int:
        code = _PRIME_5
        for item in self:
            code = _mixed(code, hash(item))
        return wrapping_add(code, len(self) ^ _PRIME_5 ^ 3527539)

    def __repr__(self: Any) -> str:
        return "(" + sequences.listed(self) + (",)" if len(self) == 1 else ")")


class NamedTuple:
    """The compiler gives each subclass `_plain_`, which returns its fields as a tuple."""

    def __hash__(self: Any) -> int:
        return hash(self._plain_())

    def __iter__(self: Any) -> Iterator[Any]:
        return walk(self._plain_())

    def __len__(self: Any) -> int:
        return len(self._plain_())

    @property
    def _fields(self) -> tuple[str, ...]:
        return fields_of(self)

    def _asdict(self: Any) -> Any:
        return self._asdict_(_unchanged)

    @classmethod
    def _make(cls: Any, iterable: Any) -> Any:
        return cls(*iterable)


def _unchanged(value: T) -> T:
    return value
