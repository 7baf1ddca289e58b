"""`**` on floats."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import INFINITY, LARGEST, is_finite
from truetick.runtime.numeric.exponential import log_pair, rounded_exp
from truetick.runtime.numeric.pairs import multiply


def float_pow(x: float, y: float) -> float:
    """`x ** y`, with CPython's errors. A result that would be complex raises ValueError."""
    result = x * x if y == 2.0 else ieee_pow(x, y)
    if not abs(result) <= LARGEST and is_finite(x) and is_finite(y):
        if x == 0.0:
            raise ZeroDivisionError("0.0 cannot be raised to a negative power")
        if result != result:
            raise ValueError("negative number cannot be raised to a fractional power")
        raise OverflowError("(34, 'Numerical result out of range')")
    return result


def ieee_pow(x: float, y: float) -> float:
    """C's `pow`, which gives NaN or an infinity where Python raises."""
    if y == 0.5 and x > 0.0:
        return bits.sqrt(x)
    if y == 0.0 or x == 1.0:
        return 1.0
    if x != x or y != y:
        return x + y
    base = abs(x)
    whole = bits.floor(y) == y
    if base == 1.0:
        result = 1.0
    elif base == 0.0 or base > LARGEST or abs(y) > 1e20:
        result = INFINITY if (base > 1.0) == (y > 0.0) else 0.0
    else:
        high, low = log_pair(base)
        high, low = multiply(high, low, y, 0.0)
        result = rounded_exp(high, low)
    if whole:
        return result if bits.floor(0.5 * y) == 0.5 * y else bits.copysign(result, x)
    return INFINITY - INFINITY if -INFINITY < x < 0.0 else result
