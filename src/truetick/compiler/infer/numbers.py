"""The arithmetic that is one or two machine instructions. The runtime has the rest."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from truetick.compiler.infer import raising
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import Atom

COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_CHECKED = {"+": "add", "-": "sub", "*": "mul", "//": "floor_div", "%": "floor_mod"}
_BITWISE = {"&": "and", "|": "or", "^": "xor"}
_FLOAT = {"+": "f64.add", "-": "f64.sub", "*": "f64.mul", "/": "f64.div"}
_FOLDED: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    **{sign: getattr(operator, name) for sign, name in COMPARISONS.items()},
}
_BY_ZERO = {"//": "integer division or modulo by zero", "%": "integer modulo by zero"}
_EXACT = 2**53


def to_int(f: Flow, value: Value) -> Value:
    if value.type is f.types.int:
        return value
    if value.type is f.types.float:
        return f.compute("i64.trunc_sat_f64_s", f.types.int, value)
    if value.constant is not None:
        return f.constant(int(value.constant))
    return f.compute("i64.extend_i32_u", f.types.int, value)


def to_float(f: Flow, value: Value) -> Value:
    if value.type is f.types.float:
        return value
    if value.constant is not None:
        return f.constant(float(value.constant))
    if is_mixed(f, value):
        return f.produce("as_float", [value], None, f.types.float)
    return f.compute("f64.convert_i64_s", f.types.float, to_int(f, value))


def is_integer(f: Flow, value: Value) -> bool:
    return value.type is f.types.int or value.type is f.types.bool


def is_mixed(f: Flow, value: Value) -> bool:
    """Whether it is an int or a float, and only the running program knows which."""
    atoms, types = value.type.atoms, f.types
    numbers = types.int, types.float, types.bool
    return len(atoms) > 1 and types.float.only in atoms and all(a.alone in numbers for a in atoms)


def as_annotated_float(f: Flow, value: Value) -> Value:
    """An int that enters a place annotated `float` becomes one."""
    if value.type is f.types.float or is_mixed(f, value):
        return to_float(f, value)
    return f.split(
        value,
        lambda atom: atom.alone if atom.alone in (f.types.int, f.types.bool) else None,
        lambda one, kind: to_float(f, one) if kind else one,
    )


def binary(f: Flow, sign: str, a: Value, b: Value) -> Value | None:
    """The result, or None if it takes more than the machine has."""
    types = f.types
    whole_a, whole_b = is_integer(f, a), is_integer(f, b)
    if whole_a and whole_b:
        return _on_ints(f, sign, a, b)
    if not ((whole_a or a.type is types.float) and (whole_b or b.type is types.float)):
        return None
    if sign in COMPARISONS and _is_exact(f, a) and _is_exact(f, b):
        return f.compute(f"f64.{COMPARISONS[sign]}", types.bool, to_float(f, a), to_float(f, b))
    if sign not in _FLOAT:
        return None
    return _on_floats(f, sign, a, b, "float division by zero")


def mixed(
    f: Flow, sign: str, a: Value, b: Value, exactly: Callable[[Value, Value], Value]
) -> Value | None:
    """The same for numbers of which one may be an int or a float. `exactly` takes any two."""
    types = f.types
    are_numbers = all(is_integer(f, v) or v.type is types.float or is_mixed(f, v) for v in (a, b))
    if not are_numbers or not (sign in _FLOAT or sign in COMPARISONS):
        return None
    if sign in COMPARISONS:
        x, y = to_float(f, a), to_float(f, b)
        rough = f.compute(f"f64.{COMPARISONS[sign]}", types.bool, x, y)
        if any(v.constant is not None and abs(v.constant) < _EXACT for v in (a, b)):
            return rough
        # Rounding keeps the order of two numbers, unless it makes them equal.
        return f.choose(f.compute("f64.ne", types.bool, x, y), lambda: rough, lambda: exactly(a, b))

    def on_floats() -> Value:
        return _on_floats(f, sign, a, b, "float division by zero")

    def whole(value: Value) -> list[Atom]:
        return [atom for atom in value.type.atoms if atom.alone is not types.float]

    def on_ints() -> Value:
        x, y = f.narrow(a, whole(a)), f.narrow(b, whole(b))
        return binary(f, sign, x, y) or exactly(x, y)

    def if_b_is_whole() -> Value:
        return f.choose(f.is_one_of(b, whole(b)), on_ints, on_floats)

    if types.float in (a.type, b.type):
        return on_floats()
    return f.choose(f.is_one_of(a, whole(a)), if_b_is_whole, on_floats)


def _on_floats(f: Flow, sign: str, a: Value, b: Value, by_zero: str) -> Value:
    a, b = to_float(f, a), to_float(f, b)
    if sign == "/" and not b.constant:
        nonzero = f.compute("f64.ne", f.types.bool, b, f.constant(0.0))
        raising.guard(f, nonzero, "ZeroDivisionError", by_zero)
    return f.compute(_FLOAT[sign], f.types.float, a, b)


def _is_exact(f: Flow, value: Value) -> bool:
    """Whether it is surely the same number as a float."""
    return value.type is not f.types.int or (
        value.constant is not None and abs(value.constant) <= _EXACT
    )


def _on_ints(f: Flow, sign: str, a: Value, b: Value) -> Value | None:
    types = f.types
    if a.constant is not None and b.constant is not None and sign in _FOLDED:
        folded = _FOLDED[sign](a.constant, b.constant)
        if abs(folded) < 2**63:
            return f.constant(folded)
    if sign in _BITWISE and a.type is b.type is types.bool:
        return f.compute(f"i32.{_BITWISE[sign]}", types.bool, a, b)
    if sign in _BITWISE:
        return f.compute(f"i64.{_BITWISE[sign]}", types.int, to_int(f, a), to_int(f, b))
    if sign in COMPARISONS:
        name = COMPARISONS[sign] + ("" if sign in ("==", "!=") else "_s")
        return f.compute(f"i64.{name}", types.bool, to_int(f, a), to_int(f, b))
    if sign == ">>" and b.constant is not None and 0 <= b.constant < 64:
        return f.compute("i64.shr_s", types.int, to_int(f, a), to_int(f, b))
    if sign == "<<" and b.constant is not None and 0 <= b.constant < 63:
        return f.compute("mul", types.int, to_int(f, a), f.constant(1 << b.constant))
    if sign not in _CHECKED:
        return None
    a, b = to_int(f, a), to_int(f, b)
    if sign in _BY_ZERO and not b.constant:
        nonzero = f.compute("i64.ne", types.bool, b, f.constant(0))
        raising.guard(f, nonzero, "ZeroDivisionError", _BY_ZERO[sign])
    return f.compute(_CHECKED[sign], types.int, a, b)


def unary(f: Flow, sign: str, value: Value) -> Value | None:
    if value.type is f.types.float and sign != "~":
        return f.compute("f64.neg", f.types.float, value) if sign == "-" else value
    if not is_integer(f, value):
        return None
    if sign == "+":
        return to_int(f, value)
    return _on_ints(f, *(("-", f.constant(0)) if sign == "-" else ("^", f.constant(-1))), value)
