"""`str`. Most of its methods are in `runtime/text`."""

from collections.abc import Iterator
from typing import Any, NoReturn

from truetick.runtime.core import characters, encodings
from truetick.runtime.core.characters import (
    character,
    code_at,
    data_of,
    length_of,
    start_of,
    write_at,
)
from truetick.runtime.core.iteration import walk
from truetick.runtime.core.objects import as_index, throw, wrong_type
from truetick.runtime.core.sequences import repeats
from truetick.runtime.intrinsics import builtin, checked_index, inline, rare
from truetick.runtime.text import methods, searching
from truetick.runtime.text.quoting import ascii_escape, str_repr
from truetick.runtime.text.specs import format_str
from truetick.runtime.text.templates import percent


@builtin("str")
class Str:
    @inline
    def __new__(cls, object: Any = "", encoding: str | None = None) -> Any:
        if encoding is not None:
            return object.decode(encoding)
        return repr(object) if isinstance(object, type) else object.__str__()

    @inline
    def __str__(self: Any) -> Any:
        return self

    def __repr__(self: Any) -> str:
        return str_repr(self)

    def _format_(self: Any, spec: str) -> str:
        return format_str(self, spec)

    @inline
    def __len__(self: Any) -> int:
        return length_of(self)

    @inline
    def __hash__(self: Any) -> int:
        return characters.hash_of(self)

    @inline
    def __getitem__(self: Any, index: Any) -> str:
        if isinstance(index, slice):
            start, count, step = index._span(length_of(self))  # type: ignore[attr-defined]
            return characters.picked(self, start, count, step)
        if not hasattr(index, "__index__"):
            wrong_type("string indices must be integers, not '", type(index).__name__, "'")
        at = checked_index(as_index(index), length_of(self), "string index out of range")
        return character(code_at(self, at))

    @inline
    def _more(self: Any, position: int, state: None) -> bool:
        return position < length_of(self)

    @inline
    def _at(self: Any, position: int) -> str:
        return character(code_at(self, position))

    def __iter__(self) -> Iterator[str]:
        return walk(self)

    def __contains__(self: Any, part: object) -> bool:
        if not isinstance(part, str):
            wanted = "'in <string>' requires string as left operand, not "
            wrong_type(wanted, type(part).__name__, "")
        return searching.contains(self, plain(part))

    def __add__(self: Any, other: object) -> Any:
        if isinstance(other, str) or hasattr(other, "_text_"):
            return characters.added(self, plain(other))
        if hasattr(other, "__radd__"):
            return NotImplemented
        wrong_type('can only concatenate str (not "', type(other).__name__, '") to str')

    def __mul__(self: Any, times: object) -> Any:
        count = repeats(length_of(self), times)
        return characters.repeated(self, count) if count else ""

    __rmul__ = __mul__

    def __mod__(self: Any, values: object) -> str:
        return percent(self, values)

    @inline
    def __eq__(self: Any, other: object) -> Any:
        return characters.equal(self, plain(other)) if isinstance(other, str) else NotImplemented

    def __lt__(self: Any, other: object) -> Any:
        return _compare(self, other) < 0 if isinstance(other, str) else NotImplemented

    def __le__(self: Any, other: object) -> Any:
        return _compare(self, other) <= 0 if isinstance(other, str) else NotImplemented

    def __gt__(self: Any, other: object) -> Any:
        return _compare(self, other) > 0 if isinstance(other, str) else NotImplemented

    def __ge__(self: Any, other: object) -> Any:
        return _compare(self, other) >= 0 if isinstance(other, str) else NotImplemented

    def join(self: Any, iterable: Any, /) -> str:
        parts = iterable if type(iterable) is list else list(iterable)
        gap = length_of(self)
        length = gap * (len(parts) - 1) if parts else 0
        wide = data_of(self) if length else 0
        for position, part in enumerate(parts):
            if not isinstance(part, str) and not hasattr(part, "_text_"):
                _not_text(position, type(part).__name__)
            length += length_of(plain(part))
            wide |= data_of(plain(part))
        result = characters.new_text(length, wide & 1)
        at = start_of(result)
        for position, part in enumerate(parts):
            if gap and position:
                at = write_at(at, self)
            at = write_at(at, plain(part))
        return result

    def encode(self: Any, encoding: str | None = None, errors: str | None = None) -> bytes:
        return encodings.encode(self, encoding, errors)

    def lower(self: Any) -> str:
        return characters.recased(self, 65) if characters.is_ascii(self) else methods.lower(self)

    def upper(self: Any) -> str:
        return characters.recased(self, 97) if characters.is_ascii(self) else methods.upper(self)

    @staticmethod
    def maketrans(x: Any, y: str | None = None, z: str | None = None) -> dict[int, Any]:
        return methods.maketrans(x, y, z)

    capitalize = methods.capitalize
    casefold = methods.casefold
    center = methods.center
    count = methods.count
    endswith = methods.endswith
    expandtabs = methods.expandtabs
    find = methods.find
    format = methods.format
    format_map = methods.format_map
    index = methods.index
    isalnum = methods.isalnum
    isalpha = methods.isalpha
    isascii = methods.isascii
    isdecimal = methods.isdecimal
    isdigit = methods.isdigit
    isidentifier = methods.isidentifier
    islower = methods.islower
    isnumeric = methods.isnumeric
    isprintable = methods.isprintable
    isspace = methods.isspace
    istitle = methods.istitle
    isupper = methods.isupper
    ljust = methods.ljust
    lstrip = methods.lstrip
    partition = methods.partition
    removeprefix = methods.removeprefix
    removesuffix = methods.removesuffix
    replace = methods.replace
    rfind = methods.rfind
    rindex = methods.rindex
    rjust = methods.rjust
    rpartition = methods.rpartition
    rsplit = methods.rsplit
    rstrip = methods.rstrip
    split = methods.split
    splitlines = methods.splitlines
    startswith = methods.startswith
    strip = methods.strip
    swapcase = methods.swapcase
    title = methods.title
    translate = methods.translate
    zfill = methods.zfill


@inline
def plain(value: Any) -> str:
    """A str, or the text of a member of a `StrEnum`."""
    text: str = value._text_() if hasattr(value, "_text_") else value
    if not isinstance(text, str):
        wrong_type("expected str, not ", type(text).__name__, "")
    return text


@rare
def _not_text(position: int, name: str) -> NoReturn:
    raise TypeError(f"sequence item {position}: expected str instance, {name} found")


def _compare(a: str, b: object) -> int:
    return characters.compare(a, plain(b))


def concatenate(*parts: str) -> str:
    """The parts of an f-string."""
    length = wide = 0
    for part in parts:
        length += length_of(part)
        wide |= data_of(part)
    result = characters.new_text(length, wide & 1)
    at = start_of(result)
    for part in parts:
        at = write_at(at, part)
    return result


@inline
def ord(c: Any, /) -> int:
    if not isinstance(c, (str, bytes, bytearray)):
        wrong_type("ord() expected string of length 1, but ", type(c).__name__, " found")
    if len(c) != 1:
        wrong_type("ord() expected a character, but string of length ", str(len(c)), " found")
    return code_at(plain(c), 0) if isinstance(c, str) else c[0]


@inline
def chr(i: int, /) -> str:
    code = as_index(i)
    if not 0 <= code < 0x110000:
        throw(ValueError, "chr() arg not in range(0x110000)")
    return character(code)


def ascii(value: object, /) -> str:
    return ascii_escape(repr(value))
