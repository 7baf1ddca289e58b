"""What integer operations give: exactly for constants, and as bounds for bounded operands."""

import operator
from collections.abc import Callable, Sequence
from typing import Protocol

from truetick.compiler.ir import I32, I64
from truetick.compiler.optimise.facts import MAX, MAX32, MIN

Bounds = tuple[int, int]
_POSITIVE = (0, MAX)  # All that is tracked of a float: that it is not below zero.


class Bounded(Protocol):
    low: int
    high: int


def _folds(kind: str, bits: int) -> dict[str, Callable[[int, int], int]]:
    """Results are not yet wrapped. Division by zero stands behind a guard, so it can give any."""
    mask, half = (1 << bits) - 1, 1 << (bits - 1)

    def signed(number: int) -> int:
        return ((number + half) & mask) - half

    folds: dict[str, Callable[[int, int], int]] = {
        "add": operator.add,
        "sub": operator.sub,
        "mul": operator.mul,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
        "eq": operator.eq,
        "lt_s": lambda a, b: signed(a) < signed(b),
        "lt_u": lambda a, b: a & mask < b & mask,
        "shl": lambda a, b: a << b % bits,
        "shr_s": lambda a, b: signed(a) >> b % bits,
        "shr_u": lambda a, b: (a & mask) >> b % bits,
        "div_u": lambda a, b: (a & mask) // (b & mask or 1),
        "rem_u": lambda a, b: (a & mask) % (b & mask or 1),
    }
    return {f"{kind}.{name}": fold for name, fold in folds.items()}


INTEGER_FOLDS = _folds(I32, 32) | _folds(I64, 64)


def exact_bounds(name: str, a: Bounded, b: Bounded) -> Bounds:
    """Of `add`, `sub` or `mul`, were there no overflow."""
    if name == "add":
        return a.low + b.low, a.high + b.high
    if name == "sub":
        return a.low - b.high, a.high - b.low
    corners = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
    return (0 if a is b else min(corners)), max(corners)


def _fitting(bounds: Bounds) -> Bounds | None:
    return bounds if bounds[0] >= MIN and bounds[1] <= MAX else None


def _less(a: Bounded, b: Bounded) -> Bounds:
    return int(a.high < b.low), int(a.low < b.high)


def _equal(a: Bounded, b: Bounded) -> Bounds:
    return 0, int(a.low <= b.high and b.low <= a.high)


def _and(a: Bounded, b: Bounded) -> Bounds | None:
    highs = [value.high for value in (a, b) if value.low >= 0]
    return (0, min(highs)) if highs else _or(a, b)


def _or(a: Bounded, b: Bounded) -> Bounds:
    power = 1 << max(a.high, b.high, ~a.low, ~b.low).bit_length()
    return (0 if a.low >= 0 and b.low >= 0 else -power), power - 1


def _shift_left(a: Bounded, b: Bounded) -> Bounds | None:
    if not 0 <= b.low <= b.high < 64:
        return None
    return _fitting((min(a.low << b.low, a.low << b.high), max(a.high << b.low, a.high << b.high)))


def _shift_right(a: Bounded, b: Bounded) -> Bounds:
    least, most = (b.low, b.high) if 0 <= b.low <= b.high < 64 else (0, 63)
    return min(a.low >> least, a.low >> most), max(a.high >> least, a.high >> most)


def _shift_right_unsigned(a: Bounded, b: Bounded) -> Bounds | None:
    if a.low >= 0:
        return _shift_right(a, b)
    return (0, MAX >> (b.low - 1)) if 0 < b.low <= b.high < 64 else None


def _divide(a: Bounded, b: Bounded) -> Bounds | None:
    return (a.low // b.high, a.high // b.low) if a.low >= 0 and b.low > 0 else None


_RULES: dict[str, Callable[..., Bounds | None]] = {
    "i64.add": lambda a, b: _fitting(exact_bounds("add", a, b)),
    "i64.sub": lambda a, b: _fitting(exact_bounds("sub", a, b)),
    "i64.mul": lambda a, b: _fitting(exact_bounds("mul", a, b)),
    "i64.shl": _shift_left,
    "i64.shr_s": _shift_right,
    "i64.shr_u": _shift_right_unsigned,
    "i64.div_u": _divide,
    "i64.rem_u": lambda a, b: (0, b.high - 1) if b.low > 0 else None,
    "div_positive": lambda a, b: (a.low // b.low, max(a.high // b.low, 0)),
    "mod_positive": lambda a, b: (0, b.high - 1),
    "f64.mul": lambda a, b: _POSITIVE if a is b or min(a.low, b.low) >= 0 else None,
    "f64.add": lambda a, b: _POSITIVE if min(a.low, b.low) >= 0 else None,
    "f64.convert_i64_s": lambda a: _POSITIVE if a.low >= 0 else None,
    "f64.abs": lambda a: _POSITIVE,
    "f64.sqrt": lambda a: _POSITIVE,
    "i64.lt_s": _less,
    "i32.lt_u": _less,
    "i64.lt_u": lambda a, b: (0, 1),
    "i32.lt_s": lambda a, b: _less(a, b) if max(a.high, b.high) < 1 << 31 else (0, 1),
    "i32.eqz": lambda a: (int(a.high == 0), int(a.low == 0)),
    "i64.extend_i32_u": lambda a: (a.low, a.high),
    "i64.extend_i32_s": lambda a: (a.low, a.high) if a.high < 1 << 31 else (-(1 << 31), MAX32 >> 1),
    "i32.wrap_i64": lambda a: (a.low, a.high) if a.low >= 0 and a.high <= MAX32 else None,
    "select": lambda a, b, _: (min(a.low, b.low), max(a.high, b.high)),
    **{f"i64.{name}": lambda a: (0, 64) for name in ("clz", "ctz", "popcnt")},
    **{f"f64.{name}": lambda a, b: (0, 1) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    **{
        f"{kind}.{name}": rule
        for kind in (I32, I64)
        for name, rule in {"eq": _equal, "and": _and, "or": _or, "xor": _or}.items()
    },
}


def bounds_of(code: str, arguments: Sequence[Bounded]) -> Bounds | None:
    rule = _RULES.get(code)
    return rule(*arguments) if rule else None
