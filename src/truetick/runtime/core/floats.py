"""`float`: what the compiler does not do itself."""

from typing import Any, NoReturn

from truetick.runtime import bits
from truetick.runtime.core.integers import HASH_MODULUS, TOO_LARGE, is_exact_float
from truetick.runtime.core.objects import as_index, throw, wrong_type
from truetick.runtime.intrinsics import builtin, float_abs, inline, rare, to_float, to_int
from truetick.runtime.numeric.binary import decompose, fmod, is_finite
from truetick.runtime.numeric.power import float_pow
from truetick.runtime.text.floats import float_repr, parse_float, round_float
from truetick.runtime.text.specs import format_float

_INT_LIMIT = 9223372036854775808.0


@inline
def truncated(value: float) -> int:
    if float_abs(value) < _INT_LIMIT or value == -_INT_LIMIT:
        return to_int(value)
    _not_an_int(value)


@rare
def _not_an_int(value: float) -> NoReturn:
    if value != value:
        raise ValueError("cannot convert float NaN to integer")
    raise OverflowError(
        TOO_LARGE if is_finite(value) else "cannot convert float infinity to integer"
    )


@inline
def _comparable(value: float, other: int) -> float:
    """A float that compares with `value` as the int `other` does."""
    return to_float(other) if is_exact_float(other) else _comparable_to_large(value, other)


@rare
def _comparable_to_large(value: float, other: int) -> float:
    rounded = to_float(other)
    if rounded != value:
        return rounded
    excess = -1 if value == _INT_LIMIT else other - to_int(value)
    return value + to_float(excess) * 4096.0


def _modulo(a: float, b: float) -> float:
    if 0.0 < a < b:
        return a
    if b == 0.0:
        throw(ZeroDivisionError, "float modulo")
    rest = fmod(a, b)
    if rest == 0.0:
        return bits.copysign(0.0, b)
    return rest + b if (rest < 0.0) != (b < 0.0) else rest


@inline
def _floor_divide(a: float, b: float) -> float:
    if b == 0.0:
        throw(ZeroDivisionError, "float floor division by zero")
    quotient = a / b
    whole = bits.floor(quotient)
    # Rounding can have carried the quotient past a whole number only if it is one.
    return whole if whole < quotient else _floor_divide_exactly(a, b)


@rare
def _floor_divide_exactly(a: float, b: float) -> float:
    whole = bits.floor(a / b)
    if bits.floor(b) == b and float_abs(a) < 1e15 and whole * b == a:
        return whole
    rest = fmod(a, b)
    quotient = (a - rest) / b
    if rest != 0.0 and (rest < 0.0) != (b < 0.0):
        quotient -= 1.0
    if quotient == 0.0:
        return bits.copysign(0.0, a / b)
    whole = bits.floor(quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


def _hash(value: float) -> int:
    """CPython's: the value modulo 2**61 - 1, so that equal ints and floats hash alike."""
    if not is_finite(value):
        return 314159 if value > 0.0 else -314159 if value < 0.0 else 0
    mantissa, exponent = decompose(value)
    turn = exponent % 61
    code = bits.wrapping_shl(mantissa, turn) & HASH_MODULUS | mantissa >> 61 - turn
    return code if value >= 0.0 else -2 if code == 1 else -code


@builtin("float")
class Float:
    @inline
    def __new__(cls, value: Any = 0.0, /) -> Any:
        if hasattr(value, "__float__"):
            return value.__float__()
        if hasattr(value, "__index__"):
            return to_float(value.__index__())
        if isinstance(value, str):
            return parse_float(value)
        if isinstance(value, (bytes, bytearray)):
            return parse_float(value.decode())
        wanted = "float() argument must be a string or a real number, not '"
        wrong_type(wanted, type(value).__name__, "'")

    @inline
    def __float__(self: Any) -> Any:
        return self

    conjugate = __float__

    @property
    def real(self: Any) -> Any:
        return self

    @inline
    def __int__(self: Any) -> int:
        return truncated(self)

    __trunc__ = __int__

    @inline
    def __floor__(self: Any) -> int:
        return truncated(bits.floor(self))

    @inline
    def __ceil__(self: Any) -> int:
        return truncated(bits.ceil(self))

    @inline
    def __round__(self: Any, ndigits: int | None = None) -> Any:
        if ndigits is None:
            return truncated(bits.nearest(self))
        return round_float(self, ndigits)

    @inline
    def __abs__(self: Any) -> float:
        return float_abs(self)

    @inline
    def __floordiv__(self: Any, other: object) -> Any:
        return (
            _floor_divide(self, float(other)) if isinstance(other, (int, float)) else NotImplemented
        )

    @inline
    def __rfloordiv__(self: Any, other: object) -> Any:
        return _floor_divide(float(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __mod__(self: Any, other: object) -> Any:
        return _modulo(self, float(other)) if isinstance(other, (int, float)) else NotImplemented

    @inline
    def __rmod__(self: Any, other: object) -> Any:
        return _modulo(float(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __pow__(self: Any, other: object) -> Any:
        return float_pow(self, float(other)) if isinstance(other, (int, float)) else NotImplemented

    @inline
    def __rpow__(self: Any, other: object) -> Any:
        return float_pow(float(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __eq__(self: Any, other: object) -> Any:
        return (
            self == _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    @inline
    def __ne__(self: Any, other: object) -> Any:
        return (
            self != _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    @inline
    def __lt__(self: Any, other: object) -> Any:
        return (
            self < _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    @inline
    def __le__(self: Any, other: object) -> Any:
        return (
            self <= _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    @inline
    def __gt__(self: Any, other: object) -> Any:
        return (
            self > _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    @inline
    def __ge__(self: Any, other: object) -> Any:
        return (
            self >= _comparable(self, as_index(other)) if isinstance(other, int) else NotImplemented
        )

    def __hash__(self: Any) -> int:
        return _hash(self)

    def __repr__(self: Any) -> str:
        return float_repr(self)

    def _format_(self: Any, spec: str) -> str:
        return format_float(self, spec)

    def is_integer(self: Any) -> bool:
        return is_finite(self) and bits.floor(self) == float(self)

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        if self != self:
            raise ValueError("cannot convert NaN to integer ratio")
        if not is_finite(self):
            raise OverflowError("cannot convert Infinity to integer ratio")
        value, denominator = self, 1
        while bits.floor(value) != value:
            value, denominator = value * 2.0, denominator * 2
        return truncated(value), denominator
