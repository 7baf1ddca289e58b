"""Machine arithmetic on signed 64-bit ints and raw floats.

Compiled, each function is one instruction. The bodies say what that instruction does, and run
under CPython.
"""

import math
import struct

_MASK = (1 << 64) - 1


def _signed(value: int) -> int:
    return ((value + (1 << 63)) & _MASK) - (1 << 63)


def wrapping_add(a: int, b: int) -> int:
    """`a + b`, wrapped to 64 bits instead of raising OverflowError."""
    return _signed(a + b)


def wrapping_sub(a: int, b: int) -> int:
    """`a - b`, wrapped to 64 bits instead of raising OverflowError."""
    return _signed(a - b)


def wrapping_mul(a: int, b: int) -> int:
    """`a * b`, wrapped to 64 bits instead of raising OverflowError."""
    return _signed(a * b)


def wrapping_shl(a: int, count: int) -> int:
    """`a << count`, dropping the bits that leave. The count is taken modulo 64."""
    return _signed(a << (count & 63))


def shift_right_unsigned(a: int, count: int) -> int:
    """`a >> count`, filling with zeros. The count is taken modulo 64."""
    return _signed((a & _MASK) >> (count & 63))


def multiply_high_unsigned(a: int, b: int) -> int:
    """The upper 64 bits of the unsigned 128-bit product."""
    a_low, a_high = a & 0xFFFFFFFF, shift_right_unsigned(a, 32)
    b_low, b_high = b & 0xFFFFFFFF, shift_right_unsigned(b, 32)
    carry = shift_right_unsigned(wrapping_mul(a_low, b_low), 32)
    middle = wrapping_add(wrapping_mul(a_high, b_low), carry)
    cross = wrapping_add(wrapping_mul(a_low, b_high), middle & 0xFFFFFFFF)
    high = wrapping_add(wrapping_mul(a_high, b_high), shift_right_unsigned(middle, 32))
    return wrapping_add(high, shift_right_unsigned(cross, 32))


def less_unsigned(a: int, b: int) -> bool:
    """`a < b`, reading both as unsigned."""
    return a & _MASK < b & _MASK


def leading_zeros(a: int) -> int:
    return 64 - (a & _MASK).bit_length()


def trailing_zeros(a: int) -> int:
    return (a & -a).bit_length() - 1 if a else 64


def count_ones(a: int) -> int:
    return (a & _MASK).bit_count()


def float_to_bits(x: float) -> int:
    """The IEEE 754 encoding. Engines differ in the bits of a NaN, so test for NaN first."""
    return int.from_bytes(struct.pack("<d", x), "little", signed=True)


def bits_to_float(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<q", bits))[0])


def sqrt(x: float) -> float:
    """NaN for a negative number."""
    return math.nan if x < 0 else math.sqrt(x)


def floor(x: float) -> float:
    return math.copysign(math.floor(x), x) if math.isfinite(x) else x


def ceil(x: float) -> float:
    return math.copysign(math.ceil(x), x) if math.isfinite(x) else x


def trunc(x: float) -> float:
    return math.copysign(math.trunc(x), x) if math.isfinite(x) else x


def nearest(x: float) -> float:
    """The nearest whole number, ties to even."""
    return math.copysign(round(x), x) if math.isfinite(x) else x


def copysign(x: float, sign: float) -> float:
    return math.copysign(x, sign)
