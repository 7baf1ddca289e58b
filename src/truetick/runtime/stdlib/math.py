"""`math`, with the same bits on every host. Results are within one unit in the last place."""

from collections.abc import Iterable, Sequence
from typing import Any

from truetick.runtime import bits
from truetick.runtime.numeric import binary
from truetick.runtime.numeric.circular import acos, asin, atan, atan2, cos, sin, tan
from truetick.runtime.numeric.counting import comb, factorial, gcd, isqrt, lcm, perm
from truetick.runtime.numeric.logarithms import (
    acosh,
    asinh,
    atanh,
    cbrt,
    cosh,
    exp,
    exp2,
    expm1,
    in_range,
    log,
    log1p,
    log2,
    log10,
    pow,
    sinh,
    sqrt_pair,
    tanh,
)
from truetick.runtime.numeric.pairs import add, exact_product, exact_sum
from truetick.runtime.numeric.special import erf, erfc, gamma, lgamma

__all__ = [
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "comb", "copysign",
    "cos", "cosh", "degrees", "dist", "e", "erf", "erfc", "exp", "exp2", "expm1", "fabs",
    "factorial", "floor", "fmod", "frexp", "fsum", "gamma", "gcd", "hypot", "inf", "isclose",
    "isfinite", "isinf", "isnan", "isqrt", "lcm", "ldexp", "lgamma", "log", "log1p", "log2",
    "log10", "modf", "nan", "nextafter", "perm", "pi", "pow", "prod", "radians", "remainder", "sin",
    "sinh", "sqrt", "tan", "tanh", "tau", "trunc", "ulp",
]  # fmt: skip

pi = 3.141592653589793
tau = 6.283185307179586
e = 2.718281828459045
inf = 1e999
nan = bits.bits_to_float(0x7FF8000000000000)


def sqrt(x: float) -> float:
    if x < 0.0:
        raise ValueError("math domain error")
    return bits.sqrt(x)


def _real(x: Any) -> float:
    """Unlike `float`, it reads no text."""
    if not hasattr(x, "__float__") and not hasattr(x, "__index__"):
        raise TypeError("must be real number, not " + type(x).__name__)
    return float(x)


def floor(x: Any) -> int:
    if isinstance(x, int):
        return int(x)
    return int(bits.floor(x)) if isinstance(x, float) else _by_method(x, False)


def ceil(x: Any) -> int:
    if isinstance(x, int):
        return int(x)
    return int(bits.ceil(x)) if isinstance(x, float) else _by_method(x, True)


def _by_method(x: Any, upwards: bool) -> Any:
    if upwards:
        return x.__ceil__() if hasattr(x, "__ceil__") else int(bits.ceil(_real(x)))
    return x.__floor__() if hasattr(x, "__floor__") else int(bits.floor(_real(x)))


def trunc(x: Any) -> int:
    if isinstance(x, (int, float)):
        return int(x)
    if not hasattr(x, "__trunc__"):
        raise TypeError("type " + type(x).__name__ + " doesn't define __trunc__ method")
    return int(x.__trunc__())


def fabs(x: float) -> float:
    return abs(x)


def copysign(x: float, y: float) -> float:
    # The sign of a NaN differs between hosts, so it counts as positive.
    return bits.copysign(x, y) if y == y else abs(x)


def isnan(x: float) -> bool:
    return x != x


def isinf(x: float) -> bool:
    return abs(x) > binary.LARGEST


def isfinite(x: float) -> bool:
    return abs(x) <= binary.LARGEST


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0.0 or abs_tol < 0.0:
        raise ValueError("tolerances must be non-negative")
    if a == b:
        return True
    if isinf(a) or isinf(b):
        return False
    gap = abs(a - b)
    return gap <= abs(rel_tol * a) or gap <= abs(rel_tol * b) or gap <= abs_tol


def degrees(x: float) -> float:
    return x * 57.29577951308232


def radians(x: float) -> float:
    return x * 0.017453292519943295


def fmod(x: float, y: float) -> float:
    result = binary.fmod(x, y)
    if result != result and x == x and y == y:
        raise ValueError("math domain error")
    return result


def remainder(x: float, y: float) -> float:
    step = abs(y)
    below = fmod(abs(x), step)
    above = step - below
    if above < below or (above == below and fmod(0.5 * (abs(x) - below), step) != 0.0):
        below = -above
    return copysign(1.0, x) * below


def modf(x: float) -> tuple[float, float]:
    whole = bits.trunc(x)
    return bits.copysign(0.0 if isinf(x) else x - whole, x), whole


def frexp(x: float) -> tuple[float, int]:
    if x == 0.0 or not isfinite(x):
        return x, 0
    exponent = binary.magnitude(x)
    return binary.scale(x, -exponent), exponent


def ldexp(x: float, i: int) -> float:
    return in_range(binary.scale(x, max(-2200, min(i, 2200))), x)


def nextafter(x: float, y: float) -> float:
    if x != x or y != y:
        return x + y
    if x == y:
        return y
    if x == 0.0:
        return bits.copysign(5e-324, y)
    return bits.bits_to_float(bits.float_to_bits(x) + (1 if (y > x) == (x > 0.0) else -1))


def ulp(x: float) -> float:
    return binary.scale(1.0, binary.decompose(x)[1]) if isfinite(x) else abs(x)


def _length(coordinates: list[float]) -> float:
    largest = 0.0
    for x in coordinates:
        if abs(x) > largest:
            largest = abs(x)
    if largest > binary.LARGEST:
        return largest
    shift = binary.magnitude(largest)
    total, lost = 0.0, 0.0
    for x in coordinates:
        scaled = binary.scale(x, -shift)
        high, low = exact_product(scaled, scaled)
        total, lost = add(total, lost, high, low)
    high, low = sqrt_pair(total, lost)
    return binary.scale(high + low, shift)


def _planar_length(x: float, y: float) -> float:
    if x == 0.0 or y == 0.0:
        return abs(x + y)
    if not 1e-100 < abs(x) + abs(y) < 1e100:
        return _length([x, y])
    across, across_low = exact_product(x, x)
    along, along_low = exact_product(y, y)
    total, lost = exact_sum(across, along)
    high, low = sqrt_pair(total, lost + (across_low + along_low))
    return high + low


def hypot(*coordinates: float) -> float:
    if len(coordinates) == 2:
        return _planar_length(coordinates[0], coordinates[1])
    return _length([float(x) for x in coordinates])


def dist(p: Sequence[float], q: Sequence[float]) -> float:
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    if len(p) == 2:
        return _planar_length(_real(p[0]) - _real(q[0]), _real(p[1]) - _real(q[1]))
    return _length([_real(p[i]) - _real(q[i]) for i in range(len(p))])


def prod(iterable: Iterable[Any], *, start: Any = 1) -> Any:
    result = start
    for factor in iterable:
        result = result * factor
    return result


def _accumulate(parts: list[float], x: float) -> None:
    """Add `x` to an exact sum, held as floats of rising size whose bits do not overlap."""
    kept = 0
    for i in range(len(parts)):
        x, lost = exact_sum(x, parts[i])
        if lost != 0.0:
            parts[kept] = lost
            kept += 1
    if not isfinite(x):
        raise OverflowError("intermediate overflow in fsum")
    while len(parts) > kept:
        parts.pop()
    if x != 0.0:
        parts.append(x)


def fsum(seq: Iterable[float]) -> float:
    parts: list[float] = []
    special = infinite = 0.0
    for item in seq:
        x = _real(item)
        if isfinite(x):
            _accumulate(parts, x)
        else:
            special += x
            infinite += x if x == x else 0.0
    if infinite != infinite:
        raise ValueError("-inf + inf in fsum")
    if special != 0.0:
        return special
    total = lost = 0.0
    while parts and lost == 0.0:
        total, lost = exact_sum(total, parts.pop())
    # What looked like a tie is not one when the parts below lean the same way.
    if parts and (lost < 0.0) == (parts[-1] < 0.0) and (total + 2.0 * lost) - total == 2.0 * lost:
        total += 2.0 * lost
    return total
