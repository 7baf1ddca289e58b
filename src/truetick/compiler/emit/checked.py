"""Python's integer arithmetic and indexing, in instructions that have no overflow flag."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truetick.compiler.ir import I64, Op, Value

if TYPE_CHECKING:
    from truetick.compiler.emit.function import FunctionWriter

_MIN, _MAX = -(1 << 63), (1 << 63) - 1


def constant(value: Value) -> int | None:
    return value.op.detail if value.op is not None and value.op.code == "const" else None


def _overflow_if(writer: FunctionWriter, op: Op, test: str) -> None:
    writer.add(test)
    writer.throw_if(op, writer.module.program.overflow, [])


def add_or_subtract(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    result = writer.scratch(I64)
    test = f"{a} {b} i64.{op.code} local.tee {result} {a}"
    amount = constant(op.arguments[1])
    # The optimiser sets the detail when the second argument cannot be negative.
    if op.detail or amount is not None:
        is_rising = (op.code == "add") == (amount is None or amount >= 0)
        test += " i64.lt_s" if is_rising else " i64.gt_s"
    else:
        other = f"local.get {result}" if op.code == "add" else a
        test += f" i64.xor {other} {b} i64.xor i64.and i64.const 0 i64.lt_s"
    _overflow_if(writer, op, test)
    writer.add(f"local.get {result}")


def multiply(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    factor = constant(op.arguments[1])
    if factor is not None and factor > 1:
        low, high = -(-_MIN // factor), _MAX // factor
        _overflow_if(writer, op, f"{a} i64.const {-low} i64.add i64.const {high - low} i64.gt_u")
    else:
        writer.add(f"{a} {b} i64.or i64.const {1 << 31} i64.ge_u if")
        # A product that wrapped is at least 2**64 from the true one, which floats can see.
        real = "f64.convert_i64_s"
        error = f"{a} {real} {b} {real} f64.mul {a} {b} i64.mul {real} f64.sub f64.abs"
        _overflow_if(writer, op, f"{error} f64.const 0x1p62 f64.gt")
        writer.add("end")
    writer.add(f"{a} {b} i64.mul")


def floor_divide(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    quotient = writer.scratch(I64)
    _overflow_if(writer, op, f"{b} i64.const -1 i64.eq {a} i64.const {_MIN} i64.eq i32.and")
    is_inexact = f"local.get {quotient} {b} i64.mul {a} i64.ne"
    signs_differ = f"{a} {b} i64.xor i64.const 0 i64.lt_s"
    writer.add(f"{a} {b} i64.div_s local.tee {quotient}")
    writer.add(f"{is_inexact} {signs_differ} i32.and i64.extend_i32_u i64.sub")


def floor_modulo(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    rest = writer.scratch(I64)
    is_inexact = f"local.get {rest} i64.const 0 i64.ne"
    signs_differ = f"local.get {rest} {b} i64.xor i64.const 0 i64.lt_s"
    writer.add(f"{a} {b} i64.rem_s local.tee {rest}")
    writer.add(f"{b} i64.const 0 {is_inexact} {signs_differ} i32.and select i64.add")


def divide_by_positive(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    sign = f"{a} i64.const 63 i64.shr_s"
    writer.add(f"{a} {sign} i64.xor {b} i64.div_u {sign} i64.xor")


def modulo_by_positive(writer: FunctionWriter, op: Op) -> None:
    a, b = map(writer.operand, op.arguments)
    rest = writer.scratch(I64)
    writer.add(f"{a} {b} i64.rem_s local.tee {rest}")
    writer.add(f"local.get {rest} i64.const 63 i64.shr_s {b} i64.and i64.add")


def index(writer: FunctionWriter, op: Op) -> None:
    position, length = map(writer.operand, op.arguments[:2])
    result = writer.scratch(I64)
    writer.add(f"{position} local.tee {result} {length} i64.ge_u {writer.unlikely}if")
    writer.add(f"{position} {length} i64.add local.tee {result} {length} i64.ge_u")
    writer.throw_if(op, op.detail, op.arguments[2:])
    writer.add(f"end local.get {result}")
