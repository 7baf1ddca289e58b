"""The error and gamma functions, summed in pairs: games seldom call them, so size beats speed."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import INFINITY, is_finite, scale
from truetick.runtime.numeric.exponential import log_pair, reduced_exp, rounded_exp
from truetick.runtime.numeric.logarithms import in_range
from truetick.runtime.numeric.pairs import add, divide, exact_product, exact_sum, multiply


def _times_bell(high: float, low: float, x: float) -> tuple[float, float]:
    """A pair times the slope of erf at `x`."""
    square, square_low = exact_product(x, -x)
    bell, bell_low, k = reduced_exp(square, square_low)
    bell, bell_low = add(1.0, 0.0, bell, bell_low)
    high, low = multiply(high, low, bell, bell_low)
    high, low = multiply(high, low, 1.1283791670955126, 1.533545961316588e-17)
    return scale(high, k), scale(low, k)


def _erf_series(x: float) -> tuple[float, float]:
    square, square_low = exact_product(x, 2.0 * x)
    high, low = 1.0, 0.0
    for n in range(51, 1, -2):
        high, low = multiply(high, low, square, square_low)
        high, low = divide(high, low, float(n), 0.0)
        high, low = add(1.0, 0.0, high, low)
    high, low = _times_bell(high, low, x)
    return multiply(high, low, x, 0.0)


def _erfc_fraction(x: float) -> tuple[float, float]:
    if x > 28.0:
        return 0.0, 0.0
    high, low = x, 0.0
    for n in range(20 + int(300.0 / (x * x)), 0, -1):
        high, low = divide(0.5 * n, 0.0, high, low)
        high, low = add(x, 0.0, high, low)
    high, low = divide(0.5, 0.0, high, low)
    return _times_bell(high, low, x)


def erf(x: float) -> float:
    if not abs(x) > 1e-280:
        return x * 1.1283791670955126
    if abs(x) < 1.0:
        return _erf_series(x)[0]
    high, low = _erfc_fraction(abs(x))
    return bits.copysign(add(1.0, 0.0, -high, -low)[0], x)


def erfc(x: float) -> float:
    if x != x:
        return x
    if x >= 1.0:
        return _erfc_fraction(x)[0]
    high, low = _erf_series(x) if x > -1.0 else _erfc_fraction(-x)
    return add(1.0 if x > -1.0 else 2.0, 0.0, -high, -low)[0]


def _log_of(x: float, x_low: float) -> tuple[float, float]:
    high, low = log_pair(abs(x))
    return add(high, low, x_low / x, 0.0)


def _log_gamma(x: float, x_low: float) -> tuple[float, float]:
    """Stirling's series, after stepping a positive `x` up to where that converges."""
    steps, steps_low = 1.0, 0.0
    while x < 16.0:
        steps, steps_low = multiply(steps, steps_low, x, x_low)
        x, x_low = add(x, x_low, 1.0, 0.0)
    z = 1.0 / (x * x)
    series = 0.0008417508417508417 + z * (-0.0019175269175269176 + z * 0.00641025641025641)
    series = 0.0007936507936507937 + z * (-0.0005952380952380953 + z * series)
    series = (0.08333333333333333 + z * (-0.002777777777777778 + z * series)) / x
    high, low = _log_of(x, x_low)
    high, low = add(high, low, -1.0, 0.0)
    factor, factor_low = add(x, x_low, -0.5, 0.0)
    high, low = multiply(high, low, factor, factor_low)
    high, low = add(high, low, 0.4189385332046727, 1.672820965058426e-17)
    high, low = add(high, low, series, 0.0)
    steps, steps_low = _log_of(steps, steps_low)
    return add(high, low, -steps, -steps_low)


def _log_abs_gamma(x: float) -> tuple[float, float]:
    if x <= 0.0 and bits.floor(x) == x:
        raise ValueError("math domain error")
    if abs(x) < 1e-20:
        high, low = log_pair(abs(x))
        return -high, -low
    if x > 0.0:
        return _log_gamma(x, 0.0)
    # gamma(x) * gamma(1 - x) depends only on how far x is from a whole number.
    part = abs(x - bits.nearest(x))
    high, low = _log_gamma(part, 0.0)
    other, other_low = exact_sum(1.0, -part)
    other, other_low = _log_gamma(other, other_low)
    high, low = add(high, low, other, other_low)
    other, other_low = exact_sum(1.0, -x)
    other, other_low = _log_gamma(other, other_low)
    return add(high, low, -other, -other_low)


def lgamma(x: float) -> float:
    if not is_finite(x):
        return abs(x)
    if x == 1.0 or x == 2.0:
        return 0.0
    if x > 1e290:
        high, low = log_pair(x)
        high, low = add(high, low, -1.0, 0.0)
        return in_range(scale(multiply(high, low, scale(x, -100), 0.0)[0], 100), x)
    return _log_abs_gamma(x)[0]


def gamma(x: float) -> float:
    if not x < 200.0:
        return in_range(x * INFINITY, x)
    high, low = _log_abs_gamma(x)
    result = in_range(rounded_exp(high, low), x)
    return -result if x < 0.0 and bits.floor(0.5 * x) != 0.5 * bits.floor(x) else result
