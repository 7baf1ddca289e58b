"""Generators, and the ways to walk something.

The compiler walks a class that has `_more` and `_at` with no iterator. For anything else it calls
`iterate`, whose result has `_advance` and `_current`, so that a loop ends with no exception.
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from truetick.runtime.core.objects import throw, wrong_type
from truetick.runtime.intrinsics import builtin, finish, inline, resume

T = TypeVar("T")


class _Thrown:
    """Sent to a generator, which then raises `error` where it stands."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


@builtin("generator")
class Generator:
    _current: Any
    _sent: Any
    _result: Any
    _started: bool

    @inline
    def _advance(self) -> bool:
        self._started = True
        try:
            return resume(self)
        except StopIteration:
            throw(RuntimeError, "generator raised StopIteration")

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if self._advance():
            return self._current
        result, self._result = self._result, None
        raise StopIteration() if result is None else StopIteration(result)

    def send(self, value: object, /) -> Any:
        if value is not None and not self._started:
            raise TypeError("can't send non-None value to a just-started generator")
        self._sent = value
        return self.__next__()

    def throw(self, error: Any, /) -> Any:
        raised = error() if isinstance(error, type) else error
        if self._started:
            self._sent = _Thrown(raised)
            if self._advance():
                return self._current
            if self._sent is None:
                raise StopIteration
        finish(self)
        self._started = True
        raise raised

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")


@inline
def take_sent(generator: Generator) -> Any:
    """The value of a `yield`."""
    sent = generator._sent
    if sent is None:
        return None
    generator._sent = None
    if isinstance(sent, _Thrown):
        raise sent.error
    return sent


@inline
def pass_on(generator: Generator, inner: Generator) -> None:
    """Hands what was sent or thrown at a `yield from` to the generator that it runs."""
    sent = generator._sent
    if sent is None:
        return
    generator._sent = None
    if isinstance(sent, _Thrown) and isinstance(sent.error, GeneratorExit):
        inner.close()
        raise sent.error
    inner._sent = sent


@inline
def result_of(inner: Any) -> Any:
    """The value of a `yield from`."""
    result, inner._result = inner._result, None
    return result


def walk(source: Any) -> Iterator[Any]:
    for item in source:  # noqa: UP028 - `yield from` would come back here.
        yield item


class Cursor:
    """An iterator that a loop walks directly. Its `_at` moves it on."""

    def __iter__(self) -> Any:
        return self

    def __next__(self: Any) -> Any:
        if not self._more(0, None):
            raise StopIteration
        return self._at(0)


class Backwards(Cursor, Generic[T]):
    def __init__(self, source: Any) -> None:
        self._source = source
        self._position = len(source) - 1

    @inline
    def _more(self, turn: int, state: None) -> bool:
        return 0 <= self._position < len(self._source)

    @inline
    def _at(self, turn: int) -> Any:
        self._position -= 1
        return self._source[self._position + 1]


def by_index(source: Any) -> Iterator[Any]:
    position = 0
    while True:
        try:
            item = source[position]
        except (IndexError, StopIteration):
            return
        yield item
        position += 1


def _by_next(iterator: Any) -> Any:
    if not hasattr(iterator, "__next__"):
        wrong_type("iter() returned non-iterator of type '", type(iterator).__name__, "'")
    sent = None
    while True:
        try:
            item = iterator.__next__() if sent is None else iterator.send(sent)
        except StopIteration as stop:
            return stop.value
        sent = yield item


def _until(function: Any, sentinel: object) -> Iterator[Any]:
    while (item := function()) != sentinel:
        yield item


def iter(source: Any, sentinel: object = NotImplemented, /) -> Any:
    if sentinel is not NotImplemented:
        return _until(source, sentinel)
    if isinstance(source, type):
        if hasattr(source, "_listed_"):
            return walk(source._listed_())
    elif hasattr(source, "__iter__"):
        return source.__iter__()
    elif hasattr(source, "__getitem__"):
        return by_index(source)
    wrong_type("'", type(source).__name__, "' object is not iterable")


def iterate(source: Any) -> Any:
    iterator = iter(source)
    if isinstance(iterator, Generator):
        return iterator
    return walk(iterator) if isinstance(iterator, Cursor) else _by_next(iterator)


def next(iterator: Any, default: object = NotImplemented, /) -> Any:
    if not hasattr(iterator, "__next__"):
        wrong_type("'", type(iterator).__name__, "' object is not an iterator")
    if default is NotImplemented:
        return iterator.__next__()
    if isinstance(iterator, Generator):
        return iterator._current if iterator._advance() else default
    try:
        return iterator.__next__()
    except StopIteration:
        return default


def reversed(sequence: Any, /) -> Any:
    if isinstance(sequence, type):
        return Backwards(list(sequence))  # type: ignore[call-overload]
    if hasattr(sequence, "__reversed__"):
        return sequence.__reversed__()
    if not hasattr(sequence, "__getitem__") and not hasattr(sequence, "_plain_"):
        wrong_type("'", type(sequence).__name__, "' object is not reversible")
    return Backwards(sequence)
