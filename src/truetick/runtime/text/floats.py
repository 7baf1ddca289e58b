"""Floats to text and back, and `round`: each gives exactly what CPython gives."""

from truetick.runtime import bits
from truetick.runtime.numeric.binary import INFINITY, decompose, is_finite
from truetick.runtime.text import decimal
from truetick.runtime.text.classes import decimal_value, trimmed_span
from truetick.runtime.text.quoting import str_repr


def _scaled(quarters: int, exponent: int, places: int) -> tuple[int, bool]:
    limbs = decimal.to_limbs(quarters)
    exact = decimal.rescale(limbs, exponent - 2 + places, places)
    return decimal.to_int(limbs), exact


def _shortest(x: float) -> tuple[int, int]:
    """The nearest of the shortest decimals that read back as a positive `x`: digits and places."""
    places = 13 - decimal.decimal_exponent(x)
    whole = decimal.quick_round(x, places)
    # No two decimals of 15 digits share a float, so one that reads back is the answer.
    if whole > 0.0 and whole / decimal.power_of_ten(places) == x:
        return int(whole), places
    places += 3
    mantissa, exponent = decompose(x)
    even = mantissa & 1 == 0  # Then a decimal halfway to a neighbour reads back as x.
    below = 1 if mantissa == 0x10000000000000 and exponent > -1074 else 2
    low, exact = _scaled(4 * mantissa - below, exponent, places)
    if not (exact and even):
        low += 1
    high, exact = _scaled(4 * mantissa + 2, exponent, places)
    if exact and not even:
        high -= 1
    halves, exact = _scaled(4 * mantissa, exponent + 1, places)
    unit = 1
    while high // 10 * 10 >= low:
        low, high, unit, places = (low + 9) // 10, high // 10, unit * 10, places - 1
    digits = (halves + unit) // (2 * unit)
    if exact and (halves + unit) % (2 * unit) == 0:
        digits &= -2
    return (low if digits < low else high if digits > high else digits), places


def shortest_digits(x: float) -> tuple[str, int]:
    """The digits that `repr` shows, and how many of them stand before the point."""
    if x == 0.0:
        return "0", 1
    number, places = _shortest(abs(x))
    while number % 10 == 0:
        number //= 10
        places -= 1
    digits = str(number)
    return digits, len(digits) - places


def positional(digits: str, point: int) -> str:
    """Digits with a point put in, and zeros to reach it. A whole number gets no point."""
    if point <= 0:
        return "0." + "0" * -point + digits
    if point >= len(digits):
        return digits + "0" * (point - len(digits))
    return digits[:point] + "." + digits[point:]


def exponent_suffix(exponent: int) -> str:
    return (
        ("e-" if exponent < 0 else "e+") + ("0" if -10 < exponent < 10 else "") + str(abs(exponent))
    )


def is_negative(x: float) -> bool:
    return x == x and bits.float_to_bits(x) < 0


def float_repr(x: float) -> str:
    if not is_finite(x):
        return "inf" if x > 0.0 else "-inf" if x < 0.0 else "nan"
    digits, point = shortest_digits(x)
    if not -4 < point <= 16:
        text = positional(digits, 1) + exponent_suffix(point - 1)
    elif point >= len(digits):
        text = positional(digits, point) + ".0"
    else:
        text = positional(digits, point)
    return "-" + text if is_negative(x) else text


def round_float(x: float, digits: int) -> float:
    """`round(x, digits)`."""
    whole = decimal.quick_round(x, digits)
    if whole >= 0.0:
        return bits.copysign(whole / decimal.power_of_ten(digits), x)
    if digits > 323 or not is_finite(x):
        return x
    if digits < -308:
        return 0.0 * x
    result = decimal.nearest_float(decimal.round_to_limbs(x, digits), -digits)
    if not is_finite(result):
        raise OverflowError("rounded value too large to represent")
    return bits.copysign(result, x)


def _read_digits(text: str, at: int, end: int, digits: list[int]) -> int:
    """Gather a run of digits, with single underscores between them, and give where it ends."""
    start = at
    while at < end:
        joined = text[at] == "_" and start < at < end - 1
        value = decimal_value(ord(text[at + joined]))
        if value < 0:
            break
        digits.append(value)
        at += 1 + joined
    return at


def _read_sign(text: str, at: int, end: int) -> tuple[int, int]:
    if at < end and (text[at] == "-" or text[at] == "+"):
        return (-1 if text[at] == "-" else 1), at + 1
    return 1, at


def _spells(text: str, at: int, end: int, word: str) -> bool:
    if end - at != len(word):
        return False
    for i in range(len(word)):
        if ord(text[at + i]) | 32 != ord(word[i]):
            return False
    return True


def _from_digits(digits: list[int], exponent: int) -> float:
    first = 0
    while first < len(digits) and digits[first] == 0:
        first += 1
    # Past 800 digits, all that matters is whether any is not zero.
    while len(digits) - first > 800:
        if digits.pop():
            digits[-1] = 1
        exponent += 1
    limbs: list[int] = []
    for end in range(len(digits), first, -9):
        limb = 0
        for i in range(max(first, end - 9), end):
            limb = limb * 10 + digits[i]
        limbs.append(limb)
    if len(digits) - first <= 15 and -22 <= exponent <= 0:
        return decimal.to_int(limbs) / decimal.power_of_ten(-exponent)
    return decimal.nearest_float(limbs, exponent)


def parse_float(text: str) -> float:
    """`float(text)`."""
    at, end = trimmed_span(text)
    sign, at = _read_sign(text, at, end)
    if _spells(text, at, end, "inf") or _spells(text, at, end, "infinity"):
        return sign * INFINITY
    if _spells(text, at, end, "nan"):
        return INFINITY - INFINITY
    digits: list[int] = []
    at = _read_digits(text, at, end, digits)
    point = len(digits)
    if at < end and text[at] == ".":
        at = _read_digits(text, at + 1, end, digits)
    valid = len(digits) > 0
    exponent = 0
    if at < end and ord(text[at]) | 32 == 101:
        direction, at = _read_sign(text, at + 1, end)
        written: list[int] = []
        at = _read_digits(text, at, end, written)
        valid = valid and len(written) > 0
        for digit in written:
            exponent = min(exponent * 10 + digit, 1 << 40)
        exponent *= direction
    if at < end or not valid:
        raise ValueError("could not convert string to float: " + str_repr(text))
    return sign * _from_digits(digits, exponent + point - len(digits))
