"""`range` as a value. The compiler itself walks one that stands in a `for`."""

from dataclasses import dataclass
from typing import Any

from truetick.runtime.bits import wrapping_add, wrapping_mul
from truetick.runtime.core import sequences
from truetick.runtime.core.iteration import Cursor
from truetick.runtime.core.objects import as_index
from truetick.runtime.intrinsics import builtin, checked_index, construct, inline


class _Steps(Cursor):
    def __init__(self, first: int, count: int, step: int) -> None:
        self._next, self._left, self._step = first, count, step

    @inline
    def _more(self, turn: int, state: None) -> bool:
        return self._left > 0

    @inline
    def _at(self, turn: int) -> int:
        value = self._next
        self._next, self._left = wrapping_add(value, self._step), self._left - 1
        return value


@builtin("range")
@dataclass(frozen=True, repr=False, eq=False)
class Range:
    start: int
    stop: int
    step: int

    @inline
    def __new__(cls, first: int, stop: Any = NotImplemented, step: int = 1, /) -> Any:
        if stop is NotImplemented:
            return construct(cls, start=0, stop=as_index(first), step=1)
        if step == 0:
            raise ValueError("range() arg 3 must not be zero")
        return construct(cls, start=as_index(first), stop=as_index(stop), step=as_index(step))

    def __len__(self) -> int:
        return sequences.count_steps(self.start, self.stop, self.step)

    _begin = __len__

    @inline
    def _more(self, position: int, length: int) -> bool:
        return position < length

    @inline
    def _at(self, position: int) -> int:
        return wrapping_add(self.start, wrapping_mul(position, self.step))

    def __iter__(self) -> _Steps:
        return _Steps(self.start, len(self), self.step)

    def __reversed__(self) -> _Steps:
        length = len(self)
        return _Steps(self._at(length - 1), length, -self.step)

    def __getitem__(self, index: object) -> Any:
        if isinstance(index, slice):
            start, stop, step = index.indices(len(self))
            return range(self._at(start), self._at(stop), step * self.step)
        at = sequences.position_in("range", index)
        return self._at(checked_index(at, len(self), "range object index out of range"))

    def __contains__(self, value: Any) -> bool:
        if not isinstance(value, (int, float)):
            return sequences.contains(self, value)
        start, stop, step = self.start, self.stop, self.step
        inside = start <= value < stop if step > 0 else stop < value <= start
        return inside and (value - start) % step == 0

    def count(self, value: object, /) -> int:
        return int(value in self)

    def index(self, value: int, /) -> int:
        if value not in self:
            raise ValueError(f"{value!r} is not in range")
        return int(value - self.start) // self.step

    def _key(self) -> tuple[int, int, int]:
        length = len(self)
        return length, self.start if length else 0, self.step if length > 1 else 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        step = "" if self.step == 1 else f", {self.step}"
        return f"range({self.start}, {self.stop}{step})"
