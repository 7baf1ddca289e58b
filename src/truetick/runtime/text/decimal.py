"""Exact conversion between binary and decimal, on a natural number of any size.

A number is a list of limbs in base one thousand million, least first. Each conversion is one call
of `rescale`, so there are no tables.
"""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import decompose, scale

BASE = 1000000000


def to_limbs(n: int) -> list[int]:
    return [n % BASE, n // BASE]


def to_int(limbs: list[int]) -> int:
    n = 0
    for i in range(len(limbs) - 1, -1, -1):
        n = n * BASE + limbs[i]
    return n


def _multiply(limbs: list[int], factor: int, carry: int) -> None:
    for i in range(len(limbs)):
        carry += limbs[i] * factor
        limbs[i] = carry % BASE
        carry //= BASE
    while carry:
        limbs.append(carry % BASE)
        carry //= BASE


def _divide(limbs: list[int], divisor: int) -> int:
    """Divide in place, and give the remainder."""
    left = 0
    for i in range(len(limbs) - 1, -1, -1):
        left = left * BASE + limbs[i]
        limbs[i] = left // divisor
        left -= limbs[i] * divisor
    while len(limbs) > 1 and limbs[-1] == 0:
        limbs.pop()
    return left


def _batch(twos: int, fives: int) -> tuple[int, int, int]:
    """A factor that takes as many twos and fives as one pass allows, and the counts left."""
    taken = 0 if twos < 0 else 32 if twos > 32 else twos
    factor = bits.wrapping_shl(1, taken)
    while fives > 0 and factor < BASE:
        factor *= 5
        fives -= 1
    return factor, twos - taken, fives


def rescale(limbs: list[int], twos: int, fives: int) -> bool:
    """Multiply by `2 ** twos * 5 ** fives`, rounding down. True when that lost nothing."""
    while twos > 0 or fives > 0:
        factor, twos, fives = _batch(twos, fives)
        _multiply(limbs, factor, 0)
    twos, fives = -twos, -fives
    exact = True
    while twos > 0 or fives > 0:
        factor, twos, fives = _batch(twos, fives)
        if _divide(limbs, factor):
            exact = False
    return exact


def power_of_ten(exponent: int) -> float:
    """Exact up to 22."""
    result = 1.0
    for _ in range(exponent):
        result *= 10.0
    return result


def decimal_exponent(x: float) -> int:
    """`floor(log10(abs(x)))`, or one less."""
    mantissa, exponent = decompose(x)
    return (exponent + 63 - bits.leading_zeros(mantissa)) * 78913 >> 18


def quick_round(x: float, places: int) -> float:
    """`abs(x) * 10 ** places` to the nearest whole number, or -1 where floats cannot tell."""
    if 0 <= places <= 22:
        scaled = abs(x) * power_of_ten(places)
        whole = bits.nearest(scaled)
        if scaled < 4e15 and abs(scaled - whole) != 0.5:
            return whole
    return -1.0


def round_to_limbs(x: float, places: int) -> list[int]:
    """`abs(x) * 10 ** places` to the nearest whole number, ties to even."""
    mantissa, exponent = decompose(x)
    limbs = to_limbs(mantissa)
    exact = rescale(limbs, exponent + places + 1, places)
    if _divide(limbs, 2) and (limbs[0] & 1 or not exact):
        _multiply(limbs, 1, 1)
    return limbs


def rounded_digits(x: float, places: int) -> str:
    """The digits of `round_to_limbs`."""
    whole = quick_round(x, places)
    if whole >= 0.0:
        return str(int(whole))
    if x == 0.0:
        return "0"
    if places > 1100:
        return rounded_digits(x, 1100) + "0" * (places - 1100)
    limbs = round_to_limbs(x, places)
    digits = str(limbs.pop())
    while limbs:
        digits += str(limbs.pop() + BASE)[1:]
    return digits


def nearest_float(limbs: list[int], exponent: int) -> float:
    """The float nearest to `limbs * 10 ** exponent`; infinite when too large."""
    while limbs and limbs[-1] == 0:
        limbs.pop()
    if not limbs:
        return 0.0
    tens = exponent + 9 * (len(limbs) - 1)
    if abs(tens) > 400:
        return 1e999 if tens > 0 else 0.0
    # Scale to between 57 and 61 bits, then round off all but 53, or fewer near zero.
    shift = 59 - (64 - bits.leading_zeros(limbs[-1])) - (tens * 217706 >> 16)
    exact = rescale(limbs, exponent + shift, exponent)
    n = to_int(limbs)
    spare = max(11 - bits.leading_zeros(n), shift - 1074)
    if spare > 62:
        return 0.0
    halves = n >> (spare - 1)
    mantissa = halves >> 1
    if halves & 1 and (mantissa & 1 or not exact or halves << (spare - 1) != n):
        mantissa += 1
    return scale(float(mantissa), spare - shift)
