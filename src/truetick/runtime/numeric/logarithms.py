"""The exponentials, logarithms and hyperbolic functions of `math`."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import LARGEST, is_finite, magnitude, power_of_two, scale
from truetick.runtime.numeric.exponential import log_pair, reduced_exp, rounded_exp
from truetick.runtime.numeric.pairs import add, divide, exact_product, exact_sum, multiply
from truetick.runtime.numeric.power import ieee_pow

LN2 = 0.6931471805599453
LN2_LOW = 2.3190468138462996e-17
TINY = 1e-9  # Below this, an odd function that starts as `x` rounds to `x`.


def in_range(result: float, x: float) -> float:
    """`result`, unless a finite `x` made it infinite."""
    if abs(result) > LARGEST and is_finite(x):
        raise OverflowError("math range error")
    return result


def exp(x: float) -> float:
    return x if x != x else in_range(rounded_exp(x, 0.0), x)


def exp2(x: float) -> float:
    return in_range(ieee_pow(2.0, x), x)


def pow(x: float, y: float) -> float:
    result = x * x if y == 2.0 else ieee_pow(x, y)
    if not is_finite(result) and is_finite(x) and is_finite(y):
        if x == 0.0 or result != result:
            raise ValueError("math domain error")
        raise OverflowError("math range error")
    return result


def _expm1_pair(x: float) -> tuple[float, float]:
    high, low, k = reduced_exp(x, 0.0)
    factor = power_of_two(k)
    total, lost = exact_sum(factor, -1.0)
    return add(total, lost, high * factor, low * factor)


def expm1(x: float) -> float:
    if not abs(x) > 1e-17:
        return x
    return exp(x) - 1.0 if abs(x) > 50.0 else _expm1_pair(x)[0]


def _log_times(x: float, factor: float, factor_low: float) -> float:
    if x <= 0.0:
        raise ValueError("math domain error")
    if not x <= LARGEST:
        return x
    high, low = log_pair(x)
    return high if factor == 1.0 else multiply(high, low, factor, factor_low)[0]


def log(x: float, base: float | None = None) -> float:
    if base is None:
        return _log_times(x, 1.0, 0.0)
    return _log_times(x, 1.0, 0.0) / _log_times(base, 1.0, 0.0)


def log2(x: float) -> float:
    return _log_times(x, 1.4426950408889634, 2.0355273740931033e-17)


def log10(x: float) -> float:
    return _log_times(x, 0.4342944819032518, 1.098319650216765e-17)


def _log_of_pair(x: float, x_low: float) -> float:
    high, low = log_pair(x)
    return high + (low + x_low / x)


def log1p(x: float) -> float:
    if abs(x) < TINY:
        return x - 0.5 * x * x
    if not -1.0 < x <= LARGEST:
        return log(1.0 + x)
    high, low = exact_sum(1.0, x)
    return _log_of_pair(high, low)


def _half_exp_sum(x: float, sign: float) -> float:
    """`(exp(x) + sign * exp(-x)) / 2`, for a positive `x`."""
    if x > 25.0:
        high, low = add(x if x < 750.0 else 750.0, 0.0, -LN2, -LN2_LOW)
        return in_range(rounded_exp(high, low), x)
    high, low = _expm1_pair(x)
    high, low = add(high, low, 1.0, 0.0)
    inverse, inverse_low = divide(sign, 0.0, high, low)
    return 0.5 * add(high, low, inverse, inverse_low)[0]


def sinh(x: float) -> float:
    return bits.copysign(_half_exp_sum(abs(x), -1.0), x) if abs(x) > TINY else x


def cosh(x: float) -> float:
    return x if x != x else _half_exp_sum(abs(x), 1.0)


def tanh(x: float) -> float:
    if not abs(x) > TINY:
        return x
    if abs(x) > 20.0:
        return bits.copysign(1.0, x)
    high, low = _expm1_pair(2.0 * abs(x))
    total, lost = add(high, low, 2.0, 0.0)
    return bits.copysign(divide(high, low, total, lost)[0], x)


def sqrt_pair(x: float, x_low: float) -> tuple[float, float]:
    root = bits.sqrt(x)
    if root == 0.0:
        return 0.0, 0.0
    high, low = exact_product(root, root)
    return root, ((x - high) - low + x_low) / (2.0 * root)


def _log_of_root_sum(x: float, one: float) -> float:
    """`log(x + sqrt(x * x + one))`, for a positive `x`."""
    if not x <= LARGEST:
        return x
    if x > 1e10:
        high, low = log_pair(x)
        return add(high, low, LN2, LN2_LOW)[0]
    high, low = exact_product(x, x)
    high, low = add(high, low, one, 0.0)
    high, low = sqrt_pair(high, low)
    high, low = add(high, low, x, 0.0)
    return _log_of_pair(high, low)


def asinh(x: float) -> float:
    return bits.copysign(_log_of_root_sum(abs(x), 1.0), x) if abs(x) > TINY else x


def acosh(x: float) -> float:
    if x < 1.0:
        raise ValueError("math domain error")
    return _log_of_root_sum(x, -1.0)


def atanh(x: float) -> float:
    if abs(x) >= 1.0:
        raise ValueError("math domain error")
    if not abs(x) > TINY:
        return x
    above, above_low = exact_sum(1.0, x)
    below, below_low = exact_sum(1.0, -x)
    high, low = divide(above, above_low, below, below_low)
    return 0.5 * _log_of_pair(high, low)


def cbrt(x: float) -> float:
    if x == 0.0 or not is_finite(x):
        return x
    third = magnitude(x) // 3
    x = scale(x, -3 * third)
    root = bits.copysign(ieee_pow(abs(x), 0.3333333333333333), x)
    square, low = exact_product(root, root)
    cube, low = multiply(square, low, root, 0.0)
    return scale(root + ((x - cube) - low) / (3.0 * square), third)
