"""The trigonometric functions of `math`, and their inverses."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import LARGEST, decompose, magnitude, power_of_two, scale
from truetick.runtime.numeric.logarithms import TINY, sqrt_pair
from truetick.runtime.numeric.pairs import (
    add,
    divide,
    exact_product,
    exact_sum,
    multiply,
    ordered_sum,
)

HALF_PI = 1.5707963267948966
HALF_PI_LOW = 6.123233995736766e-17

# 2 / pi in binary, from 64 places before the point.
TWO_OVER_PI = (
    b"\x00\x00\x00\x00\x00\x00\x00\x00\xa2\xf9\x83\x6e\x4e\x44\x15\x29\xfc\x27\x57\xd1"
    b"\xf5\x34\xdd\xc0\xdb\x62\x95\x99\x3c\x43\x90\x41\xfe\x51\x63\xab\xde\xbb\xc5\x61"
    b"\xb7\x24\x6e\x3a\x42\x4d\xd2\xe0\x06\x49\x2e\xea\x09\xd1\x92\x1c\xfe\x1d\xeb\x1c"
    b"\xb1\x29\xa7\x3e\xe8\x82\x35\xf5\x2e\xbb\x44\x84\xe9\x9c\x70\x26\xb4\x5f\x7e\x41"
    b"\x39\x91\xd6\x39\x83\x53\x39\xf4\x9c\x84\x5f\x8b\xbd\xf9\x28\x3b\x1f\xf8\x97\xff"
    b"\xde\x05\x98\x0f\xef\x2f\x11\x8b\x5a\x0a\x6d\x1f\x6d\x36\x7e\xcf\x27\xcb\x09\xb7"
    b"\x4f\x46\x3f\x66\x9e\x5f\xea\x2d\x75\x27\xba\xc7\xeb\xe5\xf1\x7b\x3d\x07\x39\xf7"
    b"\x8a\x52\x92\xea\x6b\xfb\x5f\xb1\x1f\x8d\x5d\x08\x56\x03\x30\x46"
)


def _window(offset: int) -> int:
    """The 64 bits of 2 / pi that start at a bit offset."""
    word = 0
    for at in range(offset, offset + 64):
        word = bits.wrapping_shl(word, 1) | (TWO_OVER_PI[at >> 3] >> (7 - (at & 7))) & 1
    return word


def _reduce_exactly(x: float) -> tuple[int, float, float]:
    """`_reduce` for any size. Only 192 bits of 2 / pi matter: earlier ones make whole turns."""
    if not abs(x) <= LARGEST:
        if x == x:
            raise ValueError("math domain error")
        return 0, x, x
    mantissa, exponent = decompose(x)
    second = _window(exponent + 126)
    carried = bits.multiply_high_unsigned(mantissa, _window(exponent + 190))
    lower = bits.wrapping_add(bits.wrapping_mul(mantissa, second), carried)
    carried = bits.multiply_high_unsigned(mantissa, second) + bits.less_unsigned(lower, carried)
    upper = bits.wrapping_add(bits.wrapping_mul(mantissa, _window(exponent + 62)), carried)
    quadrant = bits.wrapping_add(upper, 0x2000000000000000) >> 62
    upper = bits.wrapping_shl(upper, 2) >> 2
    high, low = exact_sum((upper >> 32) * 4294967296.0, float(upper & 0xFFFFFFFF))
    high, low = add(high, low, (lower >> 32 & 0xFFFFFFFF) * power_of_two(-32), 0.0)
    high, low = add(high, low, (lower & 0xFFFFFFFF) * power_of_two(-64), 0.0)
    unit = bits.copysign(power_of_two(-62), x)
    high, low = multiply(high * unit, low * unit, HALF_PI, HALF_PI_LOW)
    return (quadrant if x > 0.0 else -quadrant), high, low


def _reduce(x: float) -> tuple[int, float, float]:
    """The nearest number of quarter turns (its low two bits count), and the angle that is left."""
    if abs(x) < 1e6:
        shifted = x * 0.6366197723675814 + 6755399441055744.0
        k = shifted - 6755399441055744.0
        # pi / 2 in three parts, of which the first two multiply exactly.
        high, low = exact_sum(x - k * 1.5707963267341256, k * -6.077100506303966e-11)
        high, low = ordered_sum(high, low - k * 2.0222662487959506e-21)
        if abs(high) >= abs(x) * 1e-17:
            return bits.float_to_bits(shifted), high, low
    return _reduce_exactly(x)


def _sine(quadrant: int, r: float, r_low: float) -> tuple[float, float]:
    """The sine of some quarter turns plus a small angle, as two floats to add."""
    z = r * r
    w = z * z
    # `top` is so short that the second term of either series is exact in it.
    sixth = (r * 0.16666666666666666 + 412316860416.0) - 412316860416.0
    top = 6.0 * sixth
    square = top * top
    if quadrant & 1:
        series = 2.0876140031390975e-09 - z * 1.138218421447753e-11
        series = 2.48015872987077e-05 - z * 2.755731724172776e-07 + w * series
        series = 0.041666666666666664 - z * 0.0013888888888887359 + w * series
        high = 1.0 - 0.5 * square
        low = w * series - (0.5 * (r - top) * (r + top) + r_low * (r - square * sixth))
    else:
        series = 1.6058680729167312e-10 - z * 7.59504798171654e-13
        series = 2.7557319222290954e-06 - z * 2.5052107218719517e-08 + w * series
        series = 0.008333333333333333 - z * 0.00019841269841268941 + w * series
        high, low = ordered_sum(r, -square * sixth)
        low += r_low * (1.0 - 0.5 * z) - (r - top) * (z + r * top + square) * 0.16666666666666666
        low += r * w * series
    return (-high, -low) if quadrant & 2 else (high, low)


def _shifted_sine(x: float, quarters: int) -> float:
    quadrant, r, r_low = _reduce(x)
    high, low = _sine(bits.wrapping_add(quadrant, quarters), r, r_low)
    return high + low


def sin(x: float) -> float:
    return x if x == 0.0 else _shifted_sine(x, 0)


def cos(x: float) -> float:
    return _shifted_sine(x, 1)


def tan(x: float) -> float:
    if abs(x) < TINY:
        return x
    quadrant, r, r_low = _reduce(x)
    high, low = _sine(quadrant, r, r_low)
    sine, sine_low = ordered_sum(high, low)
    high, low = _sine(quadrant + 1, r, r_low)
    high, low = ordered_sum(high, low)
    return divide(sine, sine_low, high, low)[0]


def _angle(y: float, y_low: float, x: float, x_low: float, leftward: bool) -> float:
    """The direction of a point whose coordinates are not negative, or of its mirror image."""
    steep = y > x
    if steep:
        x, x_low, y, y_low = y, y_low, x, x_low
    # Turn back by a known angle whose tangent is a power of two, which leaves a short series.
    if y < 0.125 * x:
        slope, high, low = 0.0, 0.0, 0.0
    elif y < 0.375 * x:
        slope, high, low = 0.25, 0.24497866312686414, 1.0698755618734451e-17
    elif y < 0.72 * x:
        slope, high, low = 0.5, 0.4636476090008061, 2.2698777452961687e-17
    else:
        slope, high, low = 1.0, 0.5 * HALF_PI, 0.5 * HALF_PI_LOW
    run, run_low = ordered_sum(x, slope * y)
    run_low += x_low + slope * y_low
    u, u_low = divide(y - slope * x, y_low - slope * x_low, run, run_low)
    z = u * u
    w = z * z
    series = -0.0909056432001734 + z * 0.07673288931136411 - w * 0.061419138626216736
    series = -0.14285714271368444 + z * 0.11111107891334591 + w * series
    series = -0.33333333333333326 + z * 0.19999999999976 + w * series
    high, lost = ordered_sum(high, u)
    low += lost + u_low + u * z * series
    if steep != leftward:
        high, low = -high, -low
    quarters = 1.0 if steep else 2.0 if leftward else 0.0
    high, lost = ordered_sum(quarters * HALF_PI, high)
    return high + (lost + low + quarters * HALF_PI_LOW)


def atan2(y: float, x: float) -> float:
    rise, run = abs(y), abs(x)
    leftward = bits.float_to_bits(x) < 0
    if not (1e-100 < rise < 1e100 and 1e-100 < run < 1e100):
        if x != x or y != y:
            return x + y
        if rise == 0.0:
            run = 1.0
        elif rise > LARGEST or run > LARGEST:
            rise, run = float(rise > LARGEST), float(run > LARGEST)
        elif rise < run * 1e-20 and not leftward:
            return y / x
        else:
            shift = -magnitude(rise if rise > run else run)
            rise, run = scale(rise, shift), scale(run, shift)
    return bits.copysign(_angle(rise, 0.0, run, 0.0, leftward), y)


def atan(x: float) -> float:
    return atan2(x, 1.0)


def _other_side(x: float) -> tuple[float, float]:
    """`sqrt(1 - x * x)`."""
    if abs(x) > 1.0:
        raise ValueError("math domain error")
    high, low = exact_product(x, -x)
    high, low = add(1.0, 0.0, high, low)
    return sqrt_pair(high, low)


def asin(x: float) -> float:
    high, low = _other_side(x)
    return bits.copysign(_angle(abs(x), 0.0, high, low, False), x)


def acos(x: float) -> float:
    high, low = _other_side(x)
    return _angle(high, low, abs(x), 0.0, x < 0.0)
