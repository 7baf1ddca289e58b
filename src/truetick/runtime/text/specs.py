"""The format specification mini-language, for ints, floats and strings."""

from truetick.runtime.numeric.binary import is_finite
from truetick.runtime.text.decimal import decimal_exponent, rounded_digits
from truetick.runtime.text.floats import exponent_suffix, is_negative, positional, shortest_digits
from truetick.runtime.text.ints import unsigned_digits


class Spec:
    """`[[fill]align][sign][z][#][0][width][grouping][.precision][kind]`. Absent parts are empty."""

    def __init__(self, text: str, type_name: str) -> None:
        self.text = text
        self.at = 0
        self.type_name = type_name
        self.fill = ""
        if len(text) > 1 and text[1] in "<>=^":
            self.fill = text[0]
            self.at = 1
        self.align = self.take("<>=^")
        self.sign = self.take("+- ")
        self.unsigned_zero = self.take("z")
        self.alternate = self.take("#")
        if not self.fill:
            self.fill = self.take("0") or " "
            if self.fill == "0" and not self.align and type_name != "str":
                self.align = "="
        self.width = self.take_number()
        self.grouping = self.take(",_")
        self.precision = -1
        if self.take("."):
            self.precision = self.take_number()
            if self.precision < 0:
                raise ValueError("Format specifier missing precision")
        self.kind = text[self.at :]
        if len(self.kind) > 1:
            raise ValueError("Invalid format specifier '" + text + self.subject())
        if self.grouping and self.kind not in "deEfFgG%" and not self.groups_by_four():
            raise ValueError("Cannot specify '" + self.grouping + "' with '" + self.kind + "'.")

    def take(self, choices: str) -> str:
        if self.at < len(self.text) and self.text[self.at] in choices:
            self.at += 1
            return self.text[self.at - 1]
        return ""

    def take_number(self) -> int:
        number = -1
        digit = self.take("0123456789")
        while digit:
            number = (number * 10 if number > 0 else 0) + ord(digit) - 48
            digit = self.take("0123456789")
        return number

    def groups_by_four(self) -> bool:
        return self.grouping == "_" and self.kind != "" and self.kind in "boxX"

    def subject(self) -> str:
        return "' for object of type '" + self.type_name + "'"

    def unknown_kind(self) -> ValueError:
        return ValueError("Unknown format code '" + self.kind + self.subject())

    def pad(self, prefix: str, body: str, default_align: str) -> str:
        spare = self.width - len(prefix) - len(body)
        align = self.align or default_align
        if spare <= 0:
            return prefix + body
        if align == "=":
            return prefix + self.fill * spare + body
        left = spare if align == ">" else spare // 2 if align == "^" else 0
        return self.fill * left + prefix + body + self.fill * (spare - left)

    def number(self, negative: bool, prefix: str, digits: str, rest: str) -> str:
        """Lay out a number: `digits` is the part that is grouped, and `rest` follows it."""
        prefix = ("-" if negative else "" if self.sign == "-" else self.sign) + prefix
        if self.grouping and digits:
            size = 4 if self.groups_by_four() else 3
            if self.fill == "0" and self.align == "=":
                room = self.width - len(prefix) - len(rest)
                digits = "0" * (room - (room - 1) // (size + 1) - len(digits)) + digits
            first = (len(digits) - 1) % size + 1
            groups = [digits[:first]]
            for at in range(first, len(digits), size):
                groups.append(digits[at : at + size])
            digits = self.grouping.join(groups)
        return self.pad(prefix, digits + rest, ">")


def format_str(value: str, spec: str) -> str:
    if not spec:
        return value
    parts = Spec(spec, "str")
    if parts.grouping and not parts.kind:
        raise ValueError("Cannot specify '" + parts.grouping + "' with 's'.")
    if parts.kind not in "s":
        raise parts.unknown_kind()
    if parts.sign or parts.unsigned_zero or parts.alternate:
        what = "Alternate form (#)"
        if parts.sign:
            what = "Space" if parts.sign == " " else "Sign"
        elif parts.unsigned_zero:
            what = "Negative zero coercion (z)"
        raise ValueError(what + " not allowed in string format specifier")
    if parts.align == "=":
        raise ValueError("'=' alignment not allowed in string format specifier")
    return parts.pad("", value if parts.precision < 0 else value[: parts.precision], "<")


def int_digits(value: int, kind: str) -> str:
    """The digits of `abs(value)` in the base that a format code names."""
    if kind in "dniu":
        return str(value)[1:] if value < 0 else str(value)
    width = 1 if kind == "b" else 3 if kind == "o" else 4
    return unsigned_digits(value, width, 65 if kind == "X" else 97)


def format_int_plain(value: int, spec: str) -> str:
    """`format_int`, for a spec that does not end in one of `eEfFgG%`."""
    parts = Spec(spec, "int")
    kind = parts.kind or "d"
    if kind not in "dnboxXc":
        raise parts.unknown_kind()
    if parts.precision >= 0:
        raise ValueError("Precision not allowed in integer format specifier")
    if parts.unsigned_zero:
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if kind == "c":
        if parts.sign or parts.alternate:
            what = "Sign" if parts.sign else "Alternate form (#)"
            raise ValueError(what + " not allowed with integer format specifier 'c'")
        if not 0 <= value < 0x110000:
            raise OverflowError("%c arg not in range(0x110000)")
        return parts.pad("", chr(value), ">")
    prefix = "0" + kind if parts.alternate and kind not in "dn" else ""
    return parts.number(value < 0, prefix, int_digits(value, kind), "")


def format_int(value: int, spec: str) -> str:
    if spec and spec[-1] in "eEfFgG%":
        return format_float(float(value), spec)
    return format_int_plain(value, spec)


def _fixed(value: float, places: int) -> str:
    digits = rounded_digits(value, places)
    return positional(digits, len(digits) - places)


def format_fixed(value: float, digits: int) -> str:
    """`format(value, f".{digits}f")`."""
    text = _fixed(value, digits) if is_finite(value) else "inf" if value == value else "nan"
    return "-" + text if is_negative(value) else text


def _significant(value: float, count: int) -> tuple[str, int]:
    """So many leading digits, and how many of the number's digits stand before the point."""
    if value == 0.0:
        return "0" * count, 1
    point = decimal_exponent(value) + 1
    digits = rounded_digits(value, count - point)
    while len(digits) > count:
        point += 1
        digits = rounded_digits(value, count - point)
    return digits, point


def float_body(value: float, kind: str, precision: int, alternate: bool) -> str:
    """`abs(value)` as a format code writes it, before sign, grouping and padding."""
    capital = kind != "" and kind in "EFG"
    if not is_finite(value):
        return ("INF" if capital else "inf") if value == value else "NAN" if capital else "nan"
    places = 6 if precision < 0 else precision
    suffix = ""
    if kind and kind in "fF%":
        text = _fixed(value, places)
    else:
        if kind and kind in "eE":
            digits, point = _significant(value, places + 1)
            scientific = True
        else:
            if kind or precision >= 0:
                digits, point = _significant(value, places or 1)
                limit = len(digits) if kind else len(digits) - 1
            else:
                digits, point = shortest_digits(value)
                limit = 16
            scientific = not -4 < point <= limit
            end = len(digits)
            while not alternate and end > 1 and digits[end - 1] == "0":
                end -= 1
            digits = digits[:end]
        text = positional(digits, 1 if scientific else point)
        if scientific:
            suffix = ("E" if capital else "e") + exponent_suffix(point - 1)[1:]
        elif not kind and "." not in text:
            text += ".0"
    return text + "." + suffix if alternate and "." not in text else text + suffix


def format_float(value: float, spec: str) -> str:
    parts = Spec(spec, "float")
    kind = parts.kind
    if len(kind) == 1 and kind not in "eEfFgGn%":
        raise parts.unknown_kind()
    if kind == "%":
        value *= 100.0
    body = float_body(value, kind, parts.precision, parts.alternate != "")
    negative = is_negative(value)
    if parts.unsigned_zero and is_finite(value):
        negative = negative and len([c for c in body if c in "123456789"]) > 0
    whole = 0
    while whole < len(body) and body[whole] in "0123456789":
        whole += 1
    return parts.number(negative, "", body[:whole], body[whole:] + ("%" if kind == "%" else ""))
