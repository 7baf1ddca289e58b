"""Ints to text and back, in any base."""

from truetick.runtime import bits
from truetick.runtime.text.classes import decimal_value, trimmed_span
from truetick.runtime.text.quoting import str_repr


def _digit_value(code: int) -> int:
    """From 0 to 35, or more for a character that is no digit."""
    if 97 <= code | 32 <= 122:
        return (code | 32) - 87
    value = decimal_value(code)
    return value if value >= 0 else 36


def _invalid(text: str, base: int) -> ValueError:
    return ValueError(
        "invalid literal for int() with base " + str(base) + ": " + str_repr(text)[:200]
    )


def parse_int(text: str, base: int = 10) -> int:
    """`int(text, base)`."""
    if base != 0 and not 2 <= base <= 36:
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    at, end = trimmed_span(text)
    negative = at < end and text[at] == "-"
    if negative or (at < end and text[at] == "+"):
        at += 1
    radix = base or 10
    only_zeros = joinable = False
    if at + 1 < end and _digit_value(ord(text[at])) == 0:
        letter = ord(text[at + 1]) | 32
        named = 16 if letter == 120 else 8 if letter == 111 else 2 if letter == 98 else 0
        if named and (base == 0 or base == named):
            radix, at, joinable = named, at + 2, True
        else:
            only_zeros = base == 0
    if at == end or text[end - 1] == "_":
        raise _invalid(text, base)
    value = 0  # Gathered below zero, which has room for one more number.
    for i in range(at, end):
        digit = _digit_value(ord(text[i]))
        if digit < (1 if only_zeros else radix):
            value = value * radix - digit
        elif not (joinable and text[i] == "_"):
            raise _invalid(text, base)
        joinable = digit < radix
    return value if negative else -value


def unsigned_digits(value: int, width: int, letters: int) -> str:
    """The digits of `abs(value)`, of `width` bits each; `letters` is the code of the digit ten."""
    if value < 0:
        value = bits.wrapping_sub(0, value)
    text = bytearray()
    for place in range((63 - bits.leading_zeros(value | 1)) // width, -1, -1):
        digit = bits.shift_right_unsigned(value, place * width) & ((1 << width) - 1)
        text.append(48 + digit if digit < 10 else letters - 10 + digit)
    return text.decode()


def bin(value: int) -> str:
    return ("-0b" if value < 0 else "0b") + unsigned_digits(value, 1, 97)


def oct(value: int) -> str:
    return ("-0o" if value < 0 else "0o") + unsigned_digits(value, 3, 97)


def hex(value: int) -> str:
    return ("-0x" if value < 0 else "0x") + unsigned_digits(value, 4, 97)
