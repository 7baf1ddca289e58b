"""What Unicode says of one character. ASCII never reaches the tables."""

from truetick.runtime.text import tables


def read_number(table: bytes, at: int) -> tuple[int, int]:
    """A number of seven bits a byte, least first, and the offset after it."""
    number = shift = 0
    while table[at] >= 128:
        number |= (table[at] & 127) << shift
        shift += 7
        at += 1
    return number | table[at] << shift, at + 1


def offset_in(table: bytes, code: int) -> int:
    """How far into a run of the class a character is, or -1 when it is outside.

    A class is the lengths of runs that are in turn outside and inside it, from U+0080.
    """
    code -= 128
    at = 0
    inside = False
    while at < len(table):
        length, at = read_number(table, at)
        if code < length:
            return code if inside else -1
        code -= length
        inside = not inside
    return -1


def is_space(code: int) -> bool:
    if code < 128:
        return 28 <= code <= 32 or 9 <= code <= 13
    return offset_in(tables.SPACE, code) >= 0


def decimal_value(code: int) -> int:
    """The value of a decimal digit of any script, or -1."""
    if code < 128:
        return code - 48 if 48 <= code <= 57 else -1
    offset = offset_in(tables.DECIMAL, code)
    return offset % 10 if offset >= 0 else -1


def is_alpha(code: int) -> bool:
    return 97 <= code | 32 <= 122 if code < 128 else offset_in(tables.ALPHA, code) >= 0


def is_digit(code: int) -> bool:
    return 48 <= code <= 57 if code < 128 else offset_in(tables.DIGIT, code) >= 0


def is_numeric(code: int) -> bool:
    return 48 <= code <= 57 if code < 128 else offset_in(tables.NUMERIC, code) >= 0


def is_lower(code: int) -> bool:
    return 97 <= code <= 122 if code < 128 else offset_in(tables.LOWER, code) >= 0


def is_upper(code: int) -> bool:
    return 65 <= code <= 90 if code < 128 else offset_in(tables.UPPER, code) >= 0


def is_cased(code: int) -> bool:
    return 97 <= code | 32 <= 122 if code < 128 else offset_in(tables.CASED, code) >= 0


def is_case_ignorable(code: int) -> bool:
    if code < 128:
        return code == 39 or code == 46 or code == 58 or code == 94 or code == 96
    return offset_in(tables.CASE_IGNORABLE, code) >= 0


def is_printable(code: int) -> bool:
    return 32 <= code < 127 if code < 128 else offset_in(tables.PRINTABLE, code) >= 0


def starts_name(code: int) -> bool:
    if code < 128:
        return code == 95 or 97 <= code | 32 <= 122
    return offset_in(tables.NAME_START, code) >= 0


def continues_name(code: int) -> bool:
    if code < 128:
        return 48 <= code <= 57 or starts_name(code)
    return offset_in(tables.NAME_CONTINUE, code) >= 0


def _pads_number(code: int) -> bool:
    return is_space(code) and not 28 <= code < 32


def trimmed_span(text: str) -> tuple[int, int]:
    """Where a number starts and ends, inside the white space that `int` and `float` allow."""
    start, end = 0, len(text)
    while start < end and _pads_number(ord(text[start])):
        start += 1
    while start < end and _pads_number(ord(text[end - 1])):
        end -= 1
    return start, end
