"""Appends machine operations to a function."""

from __future__ import annotations

from typing import Any

from truetick.compiler import ir
from truetick.compiler.ir import F64, I32, I64, REF, Access, Op, Value

_COMPARISONS = {"eq", "ne", "lt", "le", "gt", "ge", "eqz"}


def constant(kind: str, number: float) -> Value:
    return ir.operation("const", [], number, kind).results[0]


def number_in(value: Value) -> Any:
    """The value of a constant, or None."""
    return value.op.detail if value.op is not None and value.op.code == "const" else None


def zeros(kinds: tuple[str, ...]) -> list[Value]:
    return [constant(kind, 0.0 if kind == F64 else 0) for kind in kinds]


class Builder:
    def __init__(self, function: ir.Function) -> None:
        self.body = function.body
        self.site = 0
        self.handler: Op | None = None

    def emit(
        self, code: str, arguments: list[Value], detail: Any = None, *kinds: str
    ) -> list[Value]:
        op = ir.operation(code, arguments, detail, *kinds)
        self.body.append(op)
        return op.results

    def fallible(self, code: str, arguments: list[Value], detail: Any, *kinds: str) -> list[Value]:
        results = self.emit(code, arguments, detail, *kinds)
        self.body[-1].site, self.body[-1].handler = self.site, self.handler
        return results

    def compute(self, instruction: str, *arguments: Value | int) -> Value:
        """An int among the arguments is a constant of the instruction's own kind."""
        kind, _, name = instruction.partition(".")
        values = [constant(kind, a) if isinstance(a, int) else a for a in arguments]
        result = I32 if name.partition("_")[0] in _COMPARISONS else kind
        return self.emit(instruction, values, None, result)[0]

    def select(self, test: Value, then: Value, otherwise: Value) -> Value:
        return self.emit("select", [then, otherwise, test], None, then.kind)[0]

    def to_i32(self, value: Value) -> Value:
        return self.compute("i32.wrap_i64", value)

    def to_i64(self, value: Value) -> Value:
        return self.compute("i64.extend_i32_u", value)

    def load(self, access: Access, *place: Value, kind: str = "") -> Value:
        kind = kind or (I32 if access.width == "u8" else access.width)
        return self.emit("load", list(place), access, kind)[0]

    def store(self, access: Access, *place_and_value: Value) -> None:
        self.emit("store", list(place_and_value), access)

    def allocate(self, size: Value | int, header: int) -> Value:
        amount = constant(I32, size) if isinstance(size, int) else size
        return self.fallible("allocate", [amount], header, REF)[0]

    def allocate_many(self, count: Value, stride: int, extra: int, header: int) -> Value:
        """A count that is absurd asks for a size that the runtime will refuse."""
        size = self.compute("i64.add", self.compute("i64.mul", count, stride), extra + 7)
        is_sane = self.compute("i64.lt_u", count, (2**31 - 64) // max(stride, 1))
        size = self.select(is_sane, size, constant(I64, 2**31 - 1))
        return self.allocate(self.compute("i32.and", self.to_i32(size), -8), header)

    def label(self, kinds: tuple[str, ...] = ()) -> Op:
        return ir.operation("label", [], None, *kinds)

    def place(self, label: Op) -> list[Value]:
        self.body.append(label)
        return label.results
