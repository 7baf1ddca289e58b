"""Arithmetic on pairs of floats, whose unrounded sum carries about 106 bits.

Working in pairs and rounding once at the end keeps `math` within one unit in the last place.
"""


def exact_sum(a: float, b: float) -> tuple[float, float]:
    """`a + b` rounded, and what the rounding lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def ordered_sum(large: float, small: float) -> tuple[float, float]:
    """`exact_sum`, faster, when `abs(large) >= abs(small)`."""
    total = large + small
    return total, (large - total) + small


def exact_product(a: float, b: float) -> tuple[float, float]:
    """`a * b` rounded, and what the rounding lost. Both must be below 1e300."""
    a_spread = a * 134217729.0
    a_top = a_spread - (a_spread - a)
    a_rest = a - a_top
    b_spread = b * 134217729.0
    b_top = b_spread - (b_spread - b)
    b_rest = b - b_top
    product = a * b
    return product, (a_top * b_top - product) + a_top * b_rest + a_rest * b_top + a_rest * b_rest


def add(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    high, low = exact_sum(a, b)
    return ordered_sum(high, low + (a_low + b_low))


def multiply(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    high, low = exact_product(a, b)
    return ordered_sum(high, low + (a * b_low + a_low * b))


def divide(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    quotient = a / b
    high, low = exact_product(quotient, b)
    return ordered_sum(quotient, ((a - high) - low + (a_low - quotient * b_low)) / b)
