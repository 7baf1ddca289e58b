"""Makes pure operations: folded, in one canonical form, bounded, and never the same one twice.

Integer comparisons all become `eq` or `lt`, under an `eqz` if need be, so that a test which has
been made already is recognised however it was spelt.
"""

import math
import operator
import struct
from collections.abc import Callable

from truetick.compiler.ir import F64, I32, I64, Op, Value
from truetick.compiler.optimise.bounds import INTEGER_FOLDS, bounds_of
from truetick.compiler.optimise.facts import BOUNDS, MAX32, Constants, Facts, is_constant

# Each comparison's canonical code, whether its operands swap, and whether it is negated.
_RESPELT = {
    f"{kind}.{name}_{sign}": (f"{kind}.lt_{sign}", is_swapped, is_negated)
    for kind in (I32, I64)
    for sign in "su"
    for name, is_swapped, is_negated in [
        ("gt", True, False),
        ("ge", False, True),
        ("le", True, True),
    ]
} | {f"{kind}.ne": (f"{kind}.eq", False, True) for kind in (I32, I64)}
_COMMUTING = frozenset({"add", "mul", "and", "or", "xor", "eq"})
_ZERO_CHANGES_NOTHING = frozenset({"add", "sub", "or", "xor", "shl", "shr_s", "shr_u"})
_FLOAT_FOLDS: dict[str, Callable[..., float]] = {
    "f64.add": operator.add,
    "f64.sub": operator.sub,
    "f64.mul": operator.mul,
    "f64.div": lambda a, b: a / b if b else math.nan,
    "f64.neg": operator.neg,
    "f64.abs": abs,
    "f64.convert_i64_s": float,
    **{f"f64.{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}


class Algebra:
    def __init__(self, constants: Constants) -> None:
        self.constant = constants.get
        self.facts = Facts()
        self.out: list[Op] = []

    def i64(self, name: str, a: Value, b: Value | int) -> Value:
        other = b if isinstance(b, Value) else self.constant(I64, b)
        return self.make(f"i64.{name}", [a, other], I32 if name[:2] in ("lt", "eq") else I64)

    def negate(self, condition: Value) -> Value:
        return self.make("i32.eqz", [condition], I32)

    def make(self, code: str, arguments: list[Value], kind: str) -> Value:
        if code in _RESPELT:
            code, is_swapped, is_negated = _RESPELT[code]
            test = self.make(code, arguments[::-1] if is_swapped else arguments, I32)
            return self.negate(test) if is_negated else test
        if code in _FLOAT_FOLDS:
            simpler = self._float(code, arguments, kind)
        elif code in INTEGER_FOLDS:
            simpler = self._integer(code, arguments, kind)
        else:
            simpler = self._other(code, arguments)
        if simpler is not None:
            return simpler
        return self._keep(code, arguments, kind)

    def _keep(self, code: str, arguments: list[Value], kind: str) -> Value:
        key = (code, *arguments)
        result = self.facts.recall(key)
        low, high = bounds_of(code, arguments) or BOUNDS[kind]
        if low == high and kind != F64:
            return self.constant(kind, low)
        if result is not None:
            self.facts.limit(result, low, high)
            return result if result.low != result.high else self.constant(kind, result.low)
        op = Op(code, arguments)
        result = Value(kind, op)
        result.low, result.high = low, high
        op.results.append(result)
        self.out.append(op)
        self.facts.remember(key, result)
        return result

    def _float(self, code: str, arguments: list[Value], kind: str) -> Value | None:
        last = arguments[-1].op
        if last is None or last.code != "const":
            return None
        first = arguments[0].op
        if first is not None and first.code == "const":
            number = _FLOAT_FOLDS[code](*(first.detail, last.detail)[: len(arguments)])
            return None if math.isnan(number) else self.constant(kind, number)
        if code == "f64.lt" and last.detail == 0 and arguments[0].low >= 0:
            return self.constant(I32, 0)
        if code == "f64.div" and 1e-99 < last.detail < 1e99 and math.frexp(last.detail)[0] == 0.5:
            return self.make("f64.mul", [arguments[0], self.constant(F64, 1 / last.detail)], F64)
        if code in ("f64.eq", "f64.ne") and last.detail == 0 and _is(first, "f64.convert_i64_s"):
            test = self.i64("eq", _operand(arguments[0]), 0)
            return test if code == "f64.eq" else self.negate(test)
        return None

    def _integer(self, code: str, arguments: list[Value], kind: str) -> Value | None:
        """An operation on two integers. It may reorder `arguments`."""
        a, b = arguments
        name = code[4:]
        if a.low == a.high:
            if b.low == b.high:
                return self.constant(kind, INTEGER_FOLDS[code](a.low, b.low))
            if name in _COMMUTING:
                a, b = b, a
                arguments.reverse()
        if a is b and name in ("eq", "lt_s", "lt_u", "sub", "xor"):
            return self.constant(kind, name == "eq")
        if code == "i64.lt_u" and a.low >= 0 and b.low >= 0:
            return self.i64("lt_s", a, b)
        if b.low != b.high:
            return None
        number = b.low
        arguments[1] = self.constant(b.kind, number)
        if number == 0 and name in _ZERO_CHANGES_NOTHING:
            return a if a.kind == kind else None
        if number == 1 and name in ("mul", "div_u", "div_s"):
            return a
        if name == "and" and number & (number + 1) == 0 and 0 <= a.low <= a.high <= number:
            return a
        if name == "eq":
            return self._equals(a, number)
        if code == "i32.xor" and number == 1 and a.high == 1:
            return self.negate(a)
        if code == "i64.sub":
            return self.i64("add", a, -number)
        if code == "i64.add" and a.op and a.op.code == code and is_constant(a.op.arguments[1]):
            return self.i64("add", a.op.arguments[0], a.op.arguments[1].low + number)
        return None

    def _equals(self, a: Value, number: int) -> Value | None:
        if a.kind != I64:
            return self.negate(a) if number == 0 else a if number == a.high == 1 else None
        if _is(a.op, "i64.extend_i32_u") and 0 <= number <= MAX32:
            return self.make("i32.eq", [_operand(a), self.constant(I32, number)], I32)
        return None

    def _other(self, code: str, arguments: list[Value]) -> Value | None:
        if code == "select":
            a, b, condition = arguments
            if condition.low or a is b:
                return a
            if not condition.high:
                return b
            if (
                condition.high == 1
                and a.low == a.high
                and b.low == b.high
                and {a.low, b.low} == {0, 1}
            ):
                flag = condition if a.low else self.negate(condition)
                return self.make("i64.extend_i32_u", [flag], I64) if a.kind == I64 else flag
            if _is(condition.op, "i32.eqz"):
                arguments[:] = b, a, _operand(condition)
            return None
        if code == "i64.eqz":
            return self.i64("eq", arguments[0], 0)
        if arguments and (inner := arguments[0].op) is not None:
            if code == "i32.eqz" and inner.code == code and inner.arguments[0].high == 1:
                return inner.arguments[0]
            if (
                code == "i64.reinterpret_f64"
                and inner.code == "const"
                and not math.isnan(inner.detail)
            ):
                return self.constant(I64, struct.unpack("q", struct.pack("d", inner.detail))[0])
            if code == "f64.reinterpret_i64" and inner.code == "const":
                number = struct.unpack("d", struct.pack("q", inner.detail))[0]
                return None if math.isnan(number) else self.constant(F64, number)
            if code == "i32.wrap_i64" and inner.code == "i64.extend_i32_u":
                return inner.arguments[0]
        return None

    def floor_divide(self, a: Value, b: Value) -> Value:
        """`a // b`, where `b` is positive."""
        if b.low == b.high and b.low.bit_count() == 1:
            return self.i64("shr_s", a, b.low.bit_length() - 1)
        if a.low >= 0:
            return self.i64("div_u", a, b)
        return self._keep("div_positive", [a, b], I64)

    def floor_modulo(self, a: Value, b: Value) -> Value:
        """`a % b`, where `b` is positive."""
        if b.low == b.high and b.low.bit_count() == 1:
            return self.i64("and", a, b.low - 1)
        if a.low >= 0:
            return a if a.high < b.low else self.i64("rem_u", a, b)
        return self._keep("mod_positive", [a, b], I64)


def _is(op: Op | None, code: str) -> bool:
    return op is not None and op.code == code


def _operand(value: Value) -> Value:
    assert value.op is not None
    return value.op.arguments[0]
