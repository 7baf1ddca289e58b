"""`int` and `bool`: what the compiler does not do itself."""

from typing import Any

from truetick.runtime import bits
from truetick.runtime.core import characters
from truetick.runtime.core.objects import as_index, throw, wrong_type
from truetick.runtime.intrinsics import builtin, inline, rare, shift_right, to_float, to_int
from truetick.runtime.numeric.binary import scale
from truetick.runtime.numeric.power import float_pow
from truetick.runtime.text.ints import parse_int
from truetick.runtime.text.specs import format_int

HASH_MODULUS = 2**61 - 1
TOO_LARGE = "int does not fit in 64 bits"


@inline
def is_exact_float(value: int) -> bool:
    return bits.less_unsigned(bits.wrapping_add(value, 2**53), 2**54)


def _magnitude(value: int) -> int:
    """Unsigned."""
    return bits.wrapping_sub(0, value) if value < 0 else value


@rare
def _long_division(a: int, b: int) -> float:
    """`a / b`, rounded once, for ints that floats cannot hold."""
    if a == 0:
        return 0.0 / to_float(b)
    rest, divisor = _magnitude(a), _magnitude(b)
    rest_zeros, divisor_zeros = bits.leading_zeros(rest), bits.leading_zeros(divisor)
    rest = bits.shift_right_unsigned(bits.wrapping_shl(rest, rest_zeros), 1)
    divisor = bits.shift_right_unsigned(bits.wrapping_shl(divisor, divisor_zeros), 1)
    quotient = 0
    for _ in range(60):
        quotient *= 2
        if not bits.less_unsigned(rest, divisor):
            rest = bits.wrapping_sub(rest, divisor)
            quotient += 1
        rest = bits.wrapping_shl(rest, 1)
    result = scale(to_float(quotient | (rest != 0)), divisor_zeros - rest_zeros - 59)
    return -result if (a < 0) != (b < 0) else result


def power(base: int, exponent: int) -> int:
    """For an exponent that is not negative."""
    result = 1
    while True:
        if exponent & 1:
            result *= base
        exponent = shift_right(exponent, 1)
        if exponent == 0:
            return result
        base *= base


def _product_modulo(a: int, b: int, modulus: int) -> int:
    if a | b < 2**31:
        return a * b % modulus
    result = 0
    while b:
        if b & 1:
            result = (result - modulus + a) % modulus
        a = (a - modulus + a) % modulus
        b >>= 1
    return result


def _inverse(value: int, modulus: int) -> int:
    a, b, x, y = value, modulus, 1, 0
    while b:
        a, b, x, y = b, a % b, y, x - a // b * y
    if a != 1:
        raise ValueError("base is not invertible for the given modulus")
    return x % modulus


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    size = abs(modulus)
    base %= size
    if exponent < 0:
        base, exponent = _inverse(base, size), -exponent
    result = 1 % size
    while exponent:
        if exponent & 1:
            result = _product_modulo(result, base, size)
        base = _product_modulo(base, base, size)
        exponent >>= 1
    return result % modulus


@rare
def _signed_hash(value: int) -> int:
    code = value % HASH_MODULUS if value >= 0 else value % -HASH_MODULUS
    return -2 if code == -1 else code


@rare
def _far_shift(value: int, count: int, is_left: bool) -> int:
    """A shift whose count is outside 0 .. 63, or that overflows."""
    if count < 0:
        raise ValueError("negative shift count")
    if is_left and value:
        raise OverflowError(TOO_LARGE)
    return shift_right(value, 63)


def _is_little(byteorder: str) -> bool:
    if byteorder != "little" and byteorder != "big":
        raise ValueError("byteorder must be either 'little' or 'big'")
    return byteorder == "little"


@builtin("int")
class Int:
    @inline
    def __new__(cls, value: Any = 0, /, base: int | None = None) -> Any:
        if base is not None:
            if isinstance(value, (bytes, bytearray)):
                return parse_int(value.decode(), base)
            if not isinstance(value, str):
                throw(TypeError, "int() can't convert non-string with explicit base")
            return parse_int(value, base)
        if hasattr(value, "__int__"):
            return value.__int__()
        if hasattr(value, "__index__"):
            return value.__index__()
        if isinstance(value, str):
            return parse_int(value)
        if isinstance(value, (bytes, bytearray)):
            return parse_int(value.decode())
        wanted = "int() argument must be a string, a bytes-like object or a real number, not '"
        wrong_type(wanted, type(value).__name__, "'")

    @inline
    def __index__(self: Any) -> int:
        return to_int(self)

    __int__ = __index__
    __trunc__ = __index__
    __floor__ = __index__
    __ceil__ = __index__
    conjugate = __index__

    @inline
    def __float__(self: Any) -> float:
        return to_float(self)

    @property
    def real(self: Any) -> int:
        return to_int(self)

    @property
    def numerator(self: Any) -> int:
        return to_int(self)

    @property
    def denominator(self) -> int:
        return 1

    @inline
    def __abs__(self: Any) -> int:
        value = to_int(self)
        return -value if value < 0 else value

    @inline
    def __truediv__(self: Any, other: object) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        a, b = to_int(self), as_index(other)
        if b == 0:
            throw(ZeroDivisionError, "division by zero")
        if is_exact_float(a) and is_exact_float(b):
            return to_float(a) / to_float(b)
        return _long_division(a, b)

    def __pow__(self: Any, other: object) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        exponent = as_index(other)
        if exponent < 0:
            return float_pow(to_float(self), to_float(exponent))
        return power(to_int(self), exponent)

    @inline
    def __lshift__(self: Any, other: object) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        value, count = to_int(self), as_index(other)
        result = bits.wrapping_shl(value, count)
        if bits.less_unsigned(count, 64) and shift_right(result, count) == value:
            return result
        return _far_shift(value, count, True)

    @inline
    def __rshift__(self: Any, other: object) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        value, count = to_int(self), as_index(other)
        if bits.less_unsigned(count, 64):
            return shift_right(value, count)
        return _far_shift(value, count, False)

    def __round__(self: Any, ndigits: int | None = None) -> int:
        value = to_int(self)
        if ndigits is None or ndigits >= 0:
            return value
        if ndigits < -18:
            return 0
        unit = power(10, -ndigits)
        units, rest = value // unit, value % unit
        return (units + (2 * rest + (units & 1) > unit)) * unit

    @inline
    def __hash__(self: Any) -> int:
        value = to_int(self)
        return value if bits.less_unsigned(value, HASH_MODULUS) else _signed_hash(value)

    def __repr__(self: Any) -> str:
        return characters.decimal(self)

    def _format_(self: Any, spec: str) -> str:
        return format_int(to_int(self), spec) if spec else str(self)

    def bit_length(self: Any) -> int:
        return 64 - bits.leading_zeros(_magnitude(to_int(self)))

    def bit_count(self: Any) -> int:
        return bits.count_ones(_magnitude(to_int(self)))

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        return to_int(self), 1

    def to_bytes(
        self: Any, length: int = 1, byteorder: str = "big", *, signed: bool = False
    ) -> bytes:
        value = to_int(self)
        if length < 0:
            raise ValueError("length argument must be non-negative")
        if value < 0 and not signed:
            raise OverflowError("can't convert negative int to unsigned")
        if value and (~value if value < 0 else value).bit_length() + signed > 8 * length:
            raise OverflowError("int too big to convert")
        data = bytearray(length)
        is_little = _is_little(byteorder)
        for i in range(length):
            data[i if is_little else ~i] = value >> 8 * i & 255
        return bytes(data)

    @staticmethod
    def from_bytes(bytes: Any, byteorder: str = "big", *, signed: bool = False) -> int:
        value = 0
        is_little = _is_little(byteorder)
        for i in range(len(bytes)):
            byte = bytes[~i if is_little else i]
            value = value * 256 + (byte - 256 if signed and i == 0 and byte > 127 else byte)
        return value


@builtin("bool")
class Bool(Int):
    @inline
    def __new__(cls, value: object = False, /) -> Any:
        return True if value else False

    def __repr__(self) -> str:
        return "True" if self else "False"
