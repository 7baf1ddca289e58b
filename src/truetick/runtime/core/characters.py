"""The memory of a `str`, as laid out in `heap/map.py`.

A character takes one byte, or four if any in the string is over 255. Most strings have their
characters right after their head. One that is being built by `+` has them in a buffer with spare
room, which the next `+` fills in place; so a loop of `s += x` takes linear time.
"""

from truetick.runtime.bits import (
    less_unsigned,
    shift_right_unsigned,
    trailing_zeros,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from truetick.runtime.heap.map import (
    BYTES_HEADER,
    STR_DATA,
    STR_HASH,
    STR_HEADER,
    STR_LENGTH,
    STR_SIZE,
)
from truetick.runtime.intrinsics import (
    address_of,
    allocate,
    as_str,
    copy_memory,
    inline,
    latin_character,
    load8,
    load32,
    load64,
    rare,
    store8,
    store32,
    store64,
)

_SLACK = 16  # Copying writes whole words, and at least two.
_ONES = 0x0101010101010101
_BUFFER_HEAD = 16
_USED = -8  # From the first character in a buffer: its bytes in use, and its room.
_ROOM = -4
_BUFFERED_FROM = 48
_WIDE = 1 << 32  # Added to a place in a string of wide characters.


@inline
def length_of(text: str) -> int:
    return load32(address_of(text) + STR_LENGTH)


@inline
def data_of(text: str) -> int:
    """The address of its characters, plus 1 if they are wide."""
    return load32(address_of(text) + STR_DATA)


@inline
def _size(count: int, data: int) -> int:
    """The bytes that so many characters take."""
    return wrapping_shl(count, (data & 1) * 2)


@inline
def code_at(text: str, position: int) -> int:
    data = data_of(text)
    if data & 1:
        return load32(wrapping_add(data - 1, wrapping_shl(position, 2)))
    return load8(wrapping_add(data, position))


@inline
def set_code(text: str, position: int, code: int) -> None:
    data = data_of(text)
    if data & 1:
        store32(wrapping_add(data - 1, wrapping_shl(position, 2)), code)
    else:
        store8(wrapping_add(data, position), code)


@inline
def character(code: int) -> str:
    return latin_character(code) if code < 256 else _wide_character(code)


def _wide_character(code: int) -> str:
    text = new_text(1, 1)
    set_code(text, 0, code)
    return text


@inline
def new_text(length: int, wide: int) -> str:
    head = allocate(wrapping_add(_size(length, wide), STR_SIZE + _SLACK), STR_HEADER)
    store32(head + STR_LENGTH, length)
    store32(head + STR_DATA, head + STR_SIZE + (wide & 1))
    return as_str(head)


@inline
def _last_word(address: int, size: int) -> int:
    """The first `size` bytes there, from 1 to 8."""
    return load64(address) & shift_right_unsigned(-1, wrapping_mul(size, -8))


@inline
def _copy(target: int, source: int, size: int) -> int:
    """May also spoil up to 16 bytes after the target. Gives the target's end."""
    if size > 16:
        copy_memory(target, source, size)
    else:
        first, second = load64(source), load64(wrapping_add(source, 8))
        store64(target, first)
        store64(wrapping_add(target, 8), second)
    return wrapping_add(target, size)


@inline
def write_at(at: int, part: str) -> int:
    """Fills a string from left to right. Gives the place after `part`."""
    return _write_wide(at, part) if at & _WIDE else _copy(at, data_of(part), length_of(part))


@inline
def start_of(text: str) -> int:
    """The first place for `write_at`."""
    data = data_of(text)
    return data & -2 | (data & 1) * _WIDE


@rare
def _write_wide(at: int, part: str) -> int:
    for i in range(length_of(part)):
        store32(wrapping_add(at, wrapping_shl(i, 2)), code_at(part, i))
    return wrapping_add(at, 4 * length_of(part))


def added(left: str, right: str) -> str:
    start, data = length_of(left), data_of(left)
    length = start + length_of(right)
    if length == start:
        return left
    wide = (data | data_of(right)) & 1
    size = _size(length, wide)
    if size < _BUFFERED_FROM:
        result = new_text(length, wide)
        write_at(write_at(start_of(result), left), right)
        return result
    buffer = data & -2
    extends = (
        buffer != address_of(left) + STR_SIZE
        and data & 1 == wide
        and load32(buffer + _USED) == _size(start, wide)
        and load32(buffer + _ROOM) >= size
    )
    if not extends:
        room = size + _size(start, wide)
        buffer = allocate(room + _BUFFER_HEAD + _SLACK, BYTES_HEADER) + _BUFFER_HEAD
        store32(buffer + _ROOM, room)
    store32(buffer + _USED, size)
    head = allocate(STR_SIZE, STR_HEADER)
    store32(head + STR_LENGTH, length)
    store32(head + STR_DATA, buffer + wide)
    result = as_str(head)
    if not extends:
        write_at(start_of(result), left)
    write_at(start_of(result) + _size(start, wide), right)
    return result


def repeated(text: str, count: int) -> str:
    result = new_text(length_of(text) * count, data_of(text) & 1)
    at = start_of(result)
    if length_of(text) == 1 and not at & _WIDE:
        for offset in range(0, count, 8):
            store64(wrapping_add(at, offset), wrapping_mul(load8(data_of(text)), _ONES))
    else:
        for _ in range(count):
            at = write_at(at, text)
    return result


def picked(text: str, start: int, count: int, step: int) -> str:
    """So many characters, a step apart."""
    data = data_of(text)
    if step == 1 and not data & 1:
        return from_latin(wrapping_add(data, start), count)
    return _gathered(text, start, count, step)


def _gathered(text: str, start: int, count: int, step: int) -> str:
    data = data_of(text)
    seen = 0
    for i in range(count if data & 1 else 0):
        seen |= code_at(text, start + i * step)
    result = new_text(count, 1 if seen > 255 else 0)
    for i in range(count):
        set_code(result, i, code_at(text, start + i * step))
    return result


def all_ascii(address: int, size: int) -> bool:
    seen = 0
    while size > 0:
        seen |= load64(address) if size > 8 else _last_word(address, size)
        address, size = wrapping_add(address, 8), wrapping_sub(size, 8)
    return not seen & ~0x7F7F7F7F7F7F7F7F


def is_ascii(text: str) -> bool:
    return not data_of(text) & 1 and all_ascii(data_of(text), length_of(text))


@inline
def from_latin(address: int, size: int) -> str:
    text = new_text(size, 0)
    _copy(data_of(text), address, size)
    return text


def recased(text: str, first: int) -> str:
    """ASCII, with the case changed of the 26 letters from the code `first`."""
    result = new_text(length_of(text), 0)
    source, target = data_of(text), data_of(result)
    for i in range(length_of(text)):
        code = load8(wrapping_add(source, i))
        store8(wrapping_add(target, i), code ^ 32 * less_unsigned(code - first, 26))
    return result


def same_bytes(a: int, b: int, size: int) -> bool:
    while size > 8:
        if load64(a) != load64(b):
            return False
        a, b, size = wrapping_add(a, 8), wrapping_add(b, 8), size - 8
    return size == 0 or _last_word(a, size) == _last_word(b, size)


@inline
def equal(a: str, b: str) -> bool:
    if address_of(a) == address_of(b):
        return True
    if length_of(a) != length_of(b):
        return False
    # Most that differ do so at once. A wide string's address is odd, so its byte is its second.
    return (not length_of(a) or load8(data_of(a)) == load8(data_of(b))) and _same_text(a, b)


def matches_at(text: str, at: int, part: str) -> bool:
    """There must be room for it there."""
    if not (data_of(text) | data_of(part)) & 1:
        return same_bytes(wrapping_add(data_of(text), at), data_of(part), length_of(part))
    for i in range(length_of(part)):
        if code_at(text, wrapping_add(at, i)) != code_at(part, i):
            return False
    return True


@inline
def find_code(text: str, code: int, at: int, end: int) -> int:
    """The first position from `at` that has this character, or one that is not below `end`."""
    data = data_of(text)
    if data & 1 or code > 255:
        while at < end and code_at(text, at) != code:
            at = wrapping_add(at, 1)
        return at
    while at < end:
        # Of eight characters at once, the first that matches is the lowest to borrow.
        word = load64(wrapping_add(data, at)) ^ wrapping_mul(code, _ONES)
        if found := wrapping_sub(word, _ONES) & ~word & ~0x7F7F7F7F7F7F7F7F:
            return wrapping_add(at, trailing_zeros(found) >> 3)
        at = wrapping_add(at, 8)
    return at


@rare
def _same_text(a: str, b: str) -> bool:
    first, second = data_of(a), data_of(b)
    if (first ^ second) & 1:
        return False
    size = _size(length_of(a), first)
    if 0 < size <= 8:
        return _last_word(first & -2, size) == _last_word(second & -2, size)
    return same_bytes(first & -2, second & -2, size)


def compare(a: str, b: str) -> int:
    """Negative, zero or positive."""
    first, second = length_of(a), length_of(b)
    for i in range(first if first < second else second):
        difference = code_at(a, i) - code_at(b, i)
        if difference:
            return difference
    return first - second


def hash_bytes(address: int, size: int) -> int:
    """32 bits, and never 0."""
    code = size
    while size > 0:
        word = load64(address) if size > 8 else _last_word(address, size)
        code = wrapping_mul(code ^ word, -0x61C8864680B583EB)
        code ^= shift_right_unsigned(code, 32)
        address, size = wrapping_add(address, 8), size - 8
    return code & 0xFFFFFFFF or 1


@inline
def hash_of(text: str) -> int:
    return load32(address_of(text) + STR_HASH) or _first_hash(text)


@rare
def _first_hash(text: str) -> int:
    data = data_of(text)
    code = hash_bytes(data & -2, _size(length_of(text), data))
    store32(address_of(text) + STR_HASH, code)
    return code


def _tenth(value: int) -> int:
    """Of an unsigned value. Division is slow, so most take a product instead."""
    if less_unsigned(value, 2**32):
        return shift_right_unsigned(wrapping_mul(value, 0xCCCCCCCD), 35)
    return shift_right_unsigned(value, 1) // 5


@inline
def _split(lanes: int, upper: int, divisor: int, shift: int) -> int:
    """Halves each lane, into its quotient `upper` and then its remainder."""
    return wrapping_shl(wrapping_sub(lanes, wrapping_mul(upper, divisor)), shift) | upper


def decimal(value: int) -> str:
    if not 0 < value < 10**8:
        return _any_decimal(value) if value else "0"
    # Eight digits at once, one in each byte. Each product stands for a division.
    lanes = _split(value, value * 109951163 >> 40, 10000, 32)
    lanes = _split(lanes, wrapping_mul(lanes, 10486) >> 20 & 0x7F0000007F, 100, 16)
    lanes = _split(lanes, wrapping_mul(lanes, 103) >> 10 & 0x000F000F000F000F, 10, 8)
    unused = trailing_zeros(lanes) & 56
    head = allocate(STR_SIZE + 8, STR_HEADER)
    store32(head + STR_LENGTH, 8 - (unused >> 3))
    store32(head + STR_DATA, head + STR_SIZE)
    store64(head + STR_SIZE, shift_right_unsigned(lanes | 48 * _ONES, unused))
    return as_str(head)


def _any_decimal(value: int) -> str:
    rest = wrapping_sub(0, value) if value < 0 else value
    length, limit = 2 if value < 0 else 1, 10
    while not less_unsigned(rest, limit):
        length, limit = wrapping_add(length, 1), wrapping_mul(limit, 10)
    text = new_text(length, 0)
    at = wrapping_add(data_of(text), length)
    store8(data_of(text), 45)
    while rest:
        ahead = _tenth(rest)
        at = wrapping_sub(at, 1)
        store8(at, wrapping_sub(rest, wrapping_mul(ahead, 10)) | 48)
        rest = ahead
    return text
