"""The exponential and the logarithm to about 60 bits, which the public functions round."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import SMALLEST_NORMAL, scale
from truetick.runtime.numeric.pairs import divide, exact_sum, multiply, ordered_sum

# The top part has 40 bits, so that its product with any exponent is exact.
LN2_TOP = 0.6931471805592082
LN2_REST = 7.371002565167799e-13


def reduced_exp(x: float, x_low: float) -> tuple[float, float, int]:
    """A pair `p` and an int `k` for which `exp(x) == (1 + p) * 2 ** k`."""
    k = bits.nearest(x * 1.4426950408889634)
    r, r_low = exact_sum(x - k * LN2_TOP, x_low - k * LN2_REST)
    z = r * r
    series = 2.51004110820149e-08 + r * 2.091125490208877e-09
    series = 2.7557268406190795e-06 + r * 2.7557282931125736e-07 + z * series
    series = 0.00019841269863088255 + r * 2.4801587317169235e-05 + z * series
    series = 0.008333333333330055 + r * 0.0013888888888886548 + z * series
    series = 0.16666666666666669 + r * 0.041666666666666664 + z * series
    top = (r + 402653184.0) - 402653184.0  # 24 bits after the point: its square is exact.
    high, low = ordered_sum(r, 0.5 * top * top)
    low += 0.5 * (r - top) * (r + top) + r_low * (1.0 + high) + r * z * series
    high, low = ordered_sum(high, low)
    return high, low, int(k)


def rounded_exp(x: float, x_low: float) -> float:
    """`exp` of a pair that is not NaN; infinite when too large."""
    if abs(x) > 750.0:
        return 1e999 if x > 0.0 else 0.0
    high, low, k = reduced_exp(x, x_low)
    total, lost = ordered_sum(1.0, high)
    return scale(total + (lost + low), k)


def log_pair(x: float) -> tuple[float, float]:
    """The logarithm of a positive, finite float."""
    k = 0.0
    if x < SMALLEST_NORMAL:
        x *= 18014398509481984.0
        k = -54.0
    # Take out the power of two that leaves `m` between the square roots of a half and of two.
    raw = bits.float_to_bits(x)
    exponent = (raw - 0x3FE6A09E667F3BCD) >> 52
    m = bits.bits_to_float(bits.wrapping_sub(raw, bits.wrapping_shl(exponent, 52)))
    k += exponent
    # log(m) = 2s + 2s^3/3 + 2s^5/5 + ..., where s = (m - 1) / (m + 1).
    total, lost = exact_sum(m, 1.0)
    s, s_low = divide(m - 1.0, 0.0, total, lost)
    z, z_low = multiply(s, s_low, s, s_low)
    w = z * z
    series = 0.11706195689881364 + z * 0.11723603622905411
    series = 0.15384594934597917 + z * 0.13334806212100603 + w * series
    series = 0.22222222221654733 + z * 0.1818181833565416 + w * series
    series = 0.4 + (z * 0.2857142857142937 + w * series)
    high, low = ordered_sum(0.6666666666666666, z * series)
    high, low = multiply(high, low + 3.700743415417188e-17, z, z_low)
    total, lost = ordered_sum(2.0, high)
    high, low = multiply(total, lost + low, s, s_low)
    total, lost = exact_sum(k * LN2_TOP, high)
    return ordered_sum(total, lost + (low + k * LN2_REST))
