"""Integer arithmetic that wraps, for hashes and random generators.

A compiled int has 64 bits, and `+`, `*` and `<<` raise OverflowError past them. These keep the low
64 bits instead, as a signed number, and give the same results under CPython. Write a constant with
its top bit set as `join(0x9E3779B9, 0x7F4A7C15)`, and mask with `& 0xFFFFFFFF` for 32 bits.
"""

from truetick.runtime import bits


def add(a: int, b: int) -> int:
    return bits.wrapping_add(a, b)


def sub(a: int, b: int) -> int:
    return bits.wrapping_sub(a, b)


def mul(a: int, b: int) -> int:
    return bits.wrapping_mul(a, b)


def shift_left(a: int, count: int) -> int:
    """`a << count`, dropping the bits that leave. The count is taken modulo 64."""
    return bits.wrapping_shl(a, count)


def shift_right(a: int, count: int) -> int:
    """`a >> count`, filling with zeros whatever the sign. The count is taken modulo 64."""
    return bits.shift_right_unsigned(a, count)


def rotate_left(a: int, count: int) -> int:
    return bits.wrapping_shl(a, count) | bits.shift_right_unsigned(a, -count)


def join(high: int, low: int) -> int:
    """The int made of two 32-bit halves."""
    return bits.wrapping_shl(high, 32) | low & 0xFFFFFFFF
