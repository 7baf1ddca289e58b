"""`bytes` and `bytearray`."""

from collections.abc import Iterator
from typing import Any

from truetick.runtime.bits import less_unsigned, wrapping_add
from truetick.runtime.core import characters, encodings, sequences
from truetick.runtime.core.encodings import copied, new_bytes
from truetick.runtime.core.iteration import walk
from truetick.runtime.core.objects import as_index, throw, unhashable, wrong_type
from truetick.runtime.heap.map import BYTES_DATA, BYTES_LENGTH
from truetick.runtime.intrinsics import (
    address_of,
    builtin,
    checked_index,
    construct,
    copy_memory,
    fill_memory,
    inline,
    load8,
    load32,
    rare,
    store8,
)
from truetick.runtime.text.quoting import bytes_repr

_SPACES = " \t\n\r\v\f"


@inline
def _start(data: Any) -> int:
    """The address of the first byte."""
    return address_of(data._data if isinstance(data, ByteArray) else data) + BYTES_DATA


@inline
def _byte(value: object) -> int:
    number = as_index(value)
    if not less_unsigned(number, 256):
        throw(ValueError, "byte must be in range(0, 256)")
    return number


def _made_from(source: Any, encoding: str | None) -> bytes:
    if isinstance(source, str):
        if encoding is None:
            raise TypeError("string argument without an encoding")
        return source.encode(encoding)
    if isinstance(source, (bytes, bytearray)):
        return copied(_start(source), len(source))
    if isinstance(source, int):
        if source < 0:
            raise ValueError("negative count")
        return new_bytes(sequences.repeats(1, source))
    gathered = bytearray()
    for value in source:
        gathered.append(value)
    return copied(_start(gathered), len(gathered))


def _text(data: Any) -> str:
    """A character for each byte, so that the methods of `str` serve bytes too."""
    if isinstance(data, int):
        return chr(_byte(data))
    if not isinstance(data, (bytes, bytearray)):
        wrong_type("a bytes-like object is required, not '", type(data).__name__, "'")
    return characters.from_latin(_start(data), len(data))


class _Binary:
    """`_own` turns new bytes into the class of `self`."""

    @inline
    def __getitem__(self: Any, index: object) -> Any:
        if not isinstance(index, slice):
            at = sequences.position_in("byte", index)
            if isinstance(self, ByteArray):
                return self._at(checked_index(at, len(self), "bytearray index out of range"))
            return self._at(checked_index(at, len(self), "index out of range"))
        start, count, step = sequences.span_of(index, len(self))
        return self._own(_picked(_start(self) + start, count, step))

    @inline
    def _more(self: Any, position: int, state: None) -> bool:
        return position < len(self)

    @inline
    def _at(self, position: int) -> int:
        return load8(wrapping_add(_start(self), position))

    def __iter__(self) -> Iterator[int]:
        return walk(self)

    def __contains__(self, part: object) -> bool:
        return (
            sequences.contains(self, part) if isinstance(part, int) else _text(part) in _text(self)
        )

    def __add__(self: Any, other: object) -> Any:
        if not isinstance(other, (bytes, bytearray)):
            wrong_type("can't concat ", type(other).__name__, " to " + type(self).__name__)
        result = new_bytes(len(self) + len(other))
        copy_memory(_start(result), _start(self), len(self))
        copy_memory(_start(result) + len(self), _start(other), len(other))
        return self._own(result)

    def __mul__(self: Any, times: int) -> Any:
        return self._from_text(_text(self) * times)

    __rmul__ = __mul__

    def __eq__(self: Any, other: object) -> Any:
        if not isinstance(other, (bytes, bytearray)):
            return NotImplemented
        size = len(self)
        return size == len(other) and characters.same_bytes(_start(self), _start(other), size)

    def __lt__(self, other: object) -> Any:
        return sequences.less(self, other) if isinstance(other, _Binary) else NotImplemented

    def __le__(self, other: object) -> Any:
        return sequences.at_most(self, other) if isinstance(other, _Binary) else NotImplemented

    def decode(self: Any, encoding: str | None = None, errors: str | None = None) -> str:
        return encodings.decode(_start(self), len(self), encoding, errors)

    def hex(self, sep: str = "") -> str:
        return sep.join([hex(byte + 256)[3:] for byte in self])

    @classmethod
    def fromhex(cls: Any, text: str, /) -> Any:
        digits = text.replace(" ", "")
        if len(digits) % 2 or any(c not in "0123456789abcdefABCDEF" for c in digits):
            raise ValueError("non-hexadecimal number found in fromhex() arg")
        return cls([int(digits[i : i + 2], 16) for i in range(0, len(digits), 2)])

    def _from_text(self: Any, text: str) -> Any:
        return self._own(copied(characters.data_of(text), len(text)))

    def join(self, parts: Any, /) -> Any:
        return self._from_text(_text(self).join([_text(part) for part in parts]))

    def split(self, sep: bytes | None = None, maxsplit: int = -1) -> list[Any]:
        if sep is not None:
            return [self._from_text(part) for part in _text(self).split(_text(sep), maxsplit)]
        text = _text(self).lstrip(_SPACES)
        parts: list[Any] = []
        start = 0
        while start < len(text):
            end = len(text) if len(parts) == maxsplit else start
            while end < len(text) and text[end] not in _SPACES:
                end += 1
            parts.append(self._from_text(text[start:end]))
            start = end
            while start < len(text) and text[start] in _SPACES:
                start += 1
        return parts

    def partition(self, sep: bytes, /) -> Any:
        before, found, after = _text(self).partition(_text(sep))
        return self._from_text(before), self._from_text(found), self._from_text(after)

    def strip(self, chars: bytes | None = None, /) -> Any:
        return self.lstrip(chars).rstrip(chars)

    def lstrip(self, chars: bytes | None = None, /) -> Any:
        return self._from_text(_text(self).lstrip(_SPACES if chars is None else _text(chars)))

    def rstrip(self, chars: bytes | None = None, /) -> Any:
        return self._from_text(_text(self).rstrip(_SPACES if chars is None else _text(chars)))

    def ljust(self, width: int, fill: bytes = b" ", /) -> Any:
        return self._from_text(_text(self).ljust(width, _text(fill)))

    def rjust(self, width: int, fill: bytes = b" ", /) -> Any:
        return self._from_text(_text(self).rjust(width, _text(fill)))

    def lower(self: Any) -> Any:
        return self._own(bytes([byte + 32 * (65 <= byte <= 90) for byte in self]))

    def upper(self: Any) -> Any:
        return self._own(bytes([byte - 32 * (97 <= byte <= 122) for byte in self]))

    def rfind(self, part: object, start: int | None = None, end: int | None = None, /) -> int:
        return _text(self).rfind(_text(part), start, end)

    def replace(self, old: bytes, new: bytes, count: int = -1, /) -> Any:
        return self._from_text(_text(self).replace(_text(old), _text(new), count))

    def find(self, part: object, start: int | None = None, end: int | None = None, /) -> int:
        return _text(self).find(_text(part), start, end)

    def index(self, part: object, start: int | None = None, end: int | None = None, /) -> int:
        at = self.find(part, start, end)
        if at < 0:
            raise ValueError("subsection not found")
        return at

    def count(self, part: object, start: int | None = None, end: int | None = None, /) -> int:
        return _text(self).count(_text(part), start, end)

    def startswith(self, prefix: bytes, /) -> Any:
        return self[: len(prefix)] == prefix

    def endswith(self, suffix: bytes, /) -> Any:
        return not suffix or self[-len(suffix) :] == suffix


def _picked(address: int, count: int, step: int) -> bytes:
    if step == 1:
        return copied(address, count)
    result = new_bytes(count)
    for i in range(count):
        store8(_start(result) + i, load8(address + i * step))
    return result


@builtin("bytes")
class Bytes(_Binary):
    def __new__(cls, source: Any = b"", encoding: str | None = None) -> Any:
        return source if isinstance(source, bytes) else _made_from(source, encoding)

    def _own(self, data: bytes) -> bytes:
        return data

    @inline
    def __len__(self) -> int:
        return load32(address_of(self) + BYTES_LENGTH)

    def __hash__(self) -> int:
        return characters.hash_bytes(_start(self), len(self))

    def __repr__(self: Any) -> str:
        return bytes_repr(self)


@builtin("bytearray")
class ByteArray(_Binary):
    __hash__ = unhashable

    def __init__(self, source: Any = NotImplemented, encoding: str | None = None) -> None:
        self._data = b"" if source is NotImplemented else _made_from(source, encoding)
        self._size = len(self._data)

    def _own(self, data: bytes) -> "ByteArray":
        return construct(ByteArray, _data=data, _size=len(data))

    @inline
    def __len__(self) -> int:
        return self._size

    @rare
    def _grow(self, needed: int) -> None:
        data = new_bytes(max(needed, 2 * self._size + 16))
        copy_memory(_start(data), _start(self), self._size)
        self._data = data

    @inline
    def append(self, value: int, /) -> None:
        byte, size = _byte(value), self._size
        if size == len(self._data):
            self._grow(0)
        store8(wrapping_add(_start(self), size), byte)
        self._size = wrapping_add(size, 1)

    def _splice(self, start: int, removed: int, added: bytes) -> None:
        size = self._size + len(added) - removed
        if size > len(self._data):
            self._grow(size)
        at = _start(self) + start
        copy_memory(at + len(added), at + removed, self._size - start - removed)
        copy_memory(at, _start(added), len(added))
        fill_memory(_start(self) + size, 0, max(0, self._size - size))
        self._size = size

    def extend(self, values: Any, /) -> None:
        if isinstance(values, int):
            raise TypeError("can't extend bytearray with int")
        self._splice(self._size, 0, bytes(values))

    def __iadd__(self, other: object) -> Any:
        self.extend(other)
        return self

    @inline
    def __setitem__(self, index: object, value: Any) -> None:
        if isinstance(index, slice):
            self._replace(index, bytes(value))
        else:
            at = sequences.position_in("bytearray", index)
            at = checked_index(at, self._size, "bytearray index out of range")
            store8(wrapping_add(_start(self), at), _byte(value))

    def _replace(self, part: slice, data: bytes) -> None:
        start, count, step = sequences.span_of(part, self._size)
        if step == 1:
            self._splice(start, count, data)
        elif count == len(data):
            for i in range(count):
                store8(_start(self) + start + i * step, data[i])
        elif data:
            given = f"attempt to assign bytes of size {len(data)}"
            raise ValueError(f"{given} to extended slice of size {count}")
        else:
            kept = list(self)
            del kept[part]
            self._splice(0, self._size, bytes(kept))

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            self._replace(index, b"")
        else:
            self._splice(checked_index(index, self._size, "bytearray index out of range"), 1, b"")

    def insert(self, index: int, value: int, /) -> None:
        self._splice(sequences.clamped(index, self._size), 0, bytes((value,)))

    def pop(self, index: int = -1, /) -> int:
        if self._size == 0:
            raise IndexError("pop from empty bytearray")
        at = checked_index(index, self._size, "pop index out of range")
        byte = self._at(at)
        self._splice(at, 1, b"")
        return byte

    def clear(self) -> None:
        self._splice(0, self._size, b"")

    def copy(self: Any) -> Any:
        return bytearray(self)

    def reverse(self) -> None:
        self._data = _picked(_start(self) + self._size - 1, self._size, -1)

    def __repr__(self: Any) -> str:
        return "bytearray(" + bytes_repr(self) + ")"
