"""Exact work on a float's exponent and mantissa."""

from truetick.runtime import bits

INFINITY = 1e999
LARGEST = 1.7976931348623157e308
SMALLEST_NORMAL = 2.2250738585072014e-308


def is_finite(x: float) -> bool:
    return abs(x) <= LARGEST


def power_of_two(exponent: int) -> float:
    """`2.0 ** exponent`, for an exponent from -1022 to 1023."""
    return bits.bits_to_float(bits.wrapping_shl(bits.wrapping_add(exponent, 1023), 52))


def scale(x: float, exponent: int) -> float:
    """`x * 2.0 ** exponent`, rounded once; infinite when too large."""
    while exponent > 1023:
        x *= power_of_two(1023)
        exponent -= 1023
    while exponent < -1022:
        # A short step, so that a result that is not zero is rounded only by the last product.
        x *= power_of_two(-969)
        exponent += 969
    return x * power_of_two(exponent)


def decompose(x: float) -> tuple[int, int]:
    """The ints for which `abs(x) == mantissa * 2 ** exponent`, as they are stored."""
    raw = bits.float_to_bits(x)
    stored = (raw >> 52) & 0x7FF
    mantissa = raw & 0xFFFFFFFFFFFFF
    if stored == 0:
        return mantissa, -1074
    return mantissa | 0x10000000000000, stored - 1075


def magnitude(x: float) -> int:
    """The least `n` for which `abs(x) < 2 ** n`. `x` is finite and not zero."""
    mantissa, exponent = decompose(x)
    return exponent + 64 - bits.leading_zeros(mantissa)


def fmod(x: float, y: float) -> float:
    """C's `fmod`: exact, with the sign of `x`, and NaN for an infinite `x` or a zero `y`."""
    a, b = abs(x), abs(y)
    if a < b:
        return x
    if a < b * 67108864.0 and a < 1e300:
        # A 26-bit quotient times either half of the divisor is exact.
        quotient = bits.floor(a / b)
        top = bits.bits_to_float(bits.float_to_bits(b) & -0x8000000)
        rest = (a - quotient * top) - quotient * (b - top)
        return bits.copysign(rest + b if rest < 0.0 else rest, x)
    if not (a <= LARGEST and b > 0.0):
        return INFINITY - INFINITY
    left, exponent = decompose(a)
    divisor, goal = decompose(b)
    left %= divisor
    while exponent > goal:
        step = 10 if exponent - goal > 10 else exponent - goal
        left = bits.wrapping_shl(left, step) % divisor
        exponent -= step
    return bits.copysign(scale(float(left), goal), x)
