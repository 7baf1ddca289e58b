"""The methods that a class gets by deriving from one in `collections.abc`."""

from collections.abc import Iterator
from typing import Any

from truetick.runtime.core import sequences
from truetick.runtime.core.iteration import by_index


class AbstractIterator:
    def __iter__(self) -> Any:
        return self


class AbstractSequence:
    count = sequences.count
    __contains__ = sequences.contains

    def __iter__(self) -> Iterator[Any]:
        return by_index(self)

    def index(self, value: object, start: int = 0, stop: int = 2**62) -> int:
        at = sequences.find(self, value, start, stop)
        if at < 0:
            raise ValueError
        return at


class AbstractMutableSequence(AbstractSequence):
    def append(self: Any, value: object) -> None:
        self.insert(len(self), value)

    def extend(self: Any, values: Any) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__(self, values: object) -> Any:
        self.extend(values)
        return self

    def pop(self: Any, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self: Any, value: object) -> None:
        del self[self.index(value)]

    def clear(self: Any) -> None:
        while len(self):
            self.pop()

    def reverse(self: Any) -> None:
        last = len(self) - 1
        for i in range(len(self) // 2):
            self[i], self[last - i] = self[last - i], self[i]


class AbstractMapping:
    def get(self: Any, key: object, default: object = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self: Any, key: object) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self: Any) -> Any:
        return dict.fromkeys(self).keys()

    def values(self: Any) -> Any:
        return {key: self[key] for key in self}.values()

    def items(self: Any) -> Any:
        return {key: self[key] for key in self}.items()

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, (dict, AbstractMapping)):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


class AbstractMutableMapping(AbstractMapping):
    def pop(self: Any, key: object, default: object = NotImplemented) -> Any:
        if default is not NotImplemented and key not in self:
            return default
        value = self[key]
        del self[key]
        return value

    def popitem(self: Any) -> Any:
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self: Any) -> None:
        for key in list(self):
            del self[key]

    def update(self: Any, other: Any = (), /, **named: object) -> None:
        for key, value in dict(other, **named).items():
            self[key] = value

    def setdefault(self: Any, key: object, default: object = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]
