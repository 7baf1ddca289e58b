"""What the compiler does itself, for the runtime to build on. None of it is checked."""

from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def _compiled_only() -> NoReturn:
    raise NotImplementedError("this exists only in compiled code")


def builtin(name: str) -> Callable[[T], T]:
    """Marks the class that stands for Python's class of this name."""
    return lambda cls: cls


def inline(function: F) -> F:
    """Marks a function as always worth inlining."""
    return function


def rare(function: F) -> F:
    """Marks a function as seldom called."""
    return function


# Objects.


def construct(cls: type[T], **fields: object) -> T:
    """An instance with these fields. Neither `__new__` nor `__init__` is called."""
    _compiled_only()


def like(model: T) -> T:
    """A new object, with no field set, whose type is that of `model` in every detail."""
    _compiled_only()


def fields_of(source: object) -> tuple[str, ...]:
    """The names of the fields of a dataclass or a NamedTuple. A loop over it has constant names."""
    _compiled_only()


def clone(source: T, each: Callable[[Any], Any], seen: Callable[[T], object]) -> T:
    """Makes a new object, passes it to `seen`, then sets its fields to `each` of the source's."""
    _compiled_only()


def class_of(value: T) -> type[T]:
    _compiled_only()


def identity(value: object) -> int:
    """An object's id, which no collection changes. A function or a class has a constant."""
    _compiled_only()


def author_defines_hash() -> bool:
    """A constant: whether the author's source mentions `__hash__`."""
    _compiled_only()


def resume(generator: object) -> bool:
    """Runs a generator to its next `yield`. False if it has finished."""
    _compiled_only()


def finish(generator: object) -> None:
    """Makes a generator finished, without running it."""
    _compiled_only()


def refuse(reason: str, advice: str) -> NoReturn:
    """A compile error at the author's line, if this can be reached. Both texts are literals."""
    _compiled_only()


# Arrays, and the sequences that keep one in `_items` and their length in `_size`.


@builtin("array")
class Array(Generic[T]):
    """Room for items of one type. `Array()` has room for none, and costs nothing."""


def capacity(array: Array[T]) -> int:
    _compiled_only()


def get(array: Array[T], position: int) -> T:
    _compiled_only()


def put(array: Array[T], position: int, item: T) -> None:
    _compiled_only()


def blank(model: Array[T], room: int) -> Array[T]:
    """A new array of the same type as `model`."""
    _compiled_only()


def move(target: Array[T], to: int, source: Array[T], start: int, count: int) -> None:
    """Copies items, which may overlap. It makes the two arrays one type."""
    _compiled_only()


def erase(array: Array[T], start: int, count: int) -> None:
    """Zeroes items that are no longer used, so that they keep nothing alive."""
    _compiled_only()


def is_fixed(value: object) -> bool:
    """Whether it is a tuple whose length is known when compiling. Such a tuple has no fields."""
    _compiled_only()


# Numbers.


def to_int(value: float) -> int:
    """A bool or an int as an int, or a float that is in range, without its fraction."""
    _compiled_only()


def to_float(value: float) -> float:
    _compiled_only()


def to_bool(value: object) -> bool:
    _compiled_only()


def shift_right(value: int, count: int) -> int:
    """Keeps the sign. The count is in 0 .. 63."""
    _compiled_only()


def float_abs(value: float) -> float:
    _compiled_only()


def checked_index(position: int, length: int, message: str) -> int:
    """A position from the start. Raises IndexError if it is outside -length .. length - 1."""
    _compiled_only()


# Memory. An address must not be kept in a field, nor across a `yield`.


def address_of(value: object) -> int:
    _compiled_only()


def at_address(model: T, address: int) -> T:
    """The object there, which has the type of `model`."""
    _compiled_only()


def as_str(address: int) -> str:
    _compiled_only()


def as_bytes(address: int) -> bytes:
    _compiled_only()


def allocate(size: int, header: int) -> int:
    """Zeroed memory that starts with `header`, a constant. `size` is rounded up to 8."""
    _compiled_only()


def load8(address: int) -> int:
    _compiled_only()


def load32(address: int) -> int:
    """Unsigned."""
    _compiled_only()


def load64(address: int) -> int:
    _compiled_only()


def store8(address: int, value: int) -> None:
    _compiled_only()


def store32(address: int, value: int) -> None:
    _compiled_only()


def store64(address: int, value: int) -> None:
    _compiled_only()


def copy_memory(target: int, source: int, size: int) -> None:
    _compiled_only()


def fill_memory(target: int, byte: int, size: int) -> None:
    _compiled_only()


def latin_character(code: int) -> str:
    """The constant string of one character below 256."""
    _compiled_only()


def write(address: int, size: int) -> None:
    """Hands UTF-8 to the host's output."""
    _compiled_only()


# For the collector.


def barrier() -> None:
    """Tells the optimiser that objects have been changed by address."""
    _compiled_only()


def heap_top() -> int:
    _compiled_only()


def set_heap_top(address: int) -> None:
    _compiled_only()


def set_heap_limit(address: int) -> None:
    _compiled_only()


def memory_pages() -> int:
    _compiled_only()


def grow_memory(pages: int) -> int:
    """The number of pages before, or -1."""
    _compiled_only()


def instance_at(cls: type[T], address: int) -> T | None:
    """The object there, if it is of this class."""
    _compiled_only()


def initialise_library() -> None:
    """Sets every global of the library that the program uses."""
    _compiled_only()
