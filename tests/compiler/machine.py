"""Builds IR by hand, and runs it, for tests of the compiler's back end."""

import struct

import wasmtime

from truetick.compiler.emit import emit
from truetick.compiler.ir import I32, I64, REF, Function, Op, Program, Value, operation
from truetick.compiler.ir.calls import call_groups
from truetick.compiler.ir.inspect import validate
from truetick.compiler.optimise import optimise
from truetick.compiler.optimise.variables import assign, resolve
from truetick.runtime.heap.map import TRACE, TRACE_COUNT

OVERFLOW, TOO_DEEP, OUTSIDE = 101, 102, 103  # What the throwers raise.
ENGINE = wasmtime.Engine()


class Builder:
    def __init__(self, parameters=(), results=(), export=""):
        self.function = Function("f", [Value(kind) for kind in parameters], [*results], [], export)
        self.parameters = self.function.parameters
        self.handler = None
        self.site = 0

    def __call__(self, code, arguments=(), detail=None, kind=None):
        """Adds an operation. A plain int among its arguments is an I64 constant."""
        values = [self.constant(each) if isinstance(each, int) else each for each in arguments]
        op = operation(code, values, detail, *([kind] if kind else []))
        if code in ("add", "sub", "mul", "floor_div", "index", "guard", "call", "raise"):
            op.site, op.handler = self.site, self.handler
        self.function.body.append(op)
        return op.results[0] if kind else None

    def constant(self, number, kind=I64):
        return self("const", [], number, kind)

    def assign(self, variable, value):
        value = self.constant(value) if isinstance(value, int) else value
        self.function.body.append(assign(variable, value))
        return variable

    def place(self, label):
        self.function.body.append(label)

    def enter(self, label):
        self("jump", [], label)
        self.place(label)

    def finish(self):
        self.function.body = resolve(self.function.body)
        return self.function


def label(code="label"):
    return Op(code, [])


def thrower(number):
    b = Builder()
    b("raise", [b.constant(number, REF)], False)
    return b.finish()


class Machine:
    """Runs a function of two I64s. It gives a number, or what was raised and from where."""

    def __init__(self, function, is_optimised):
        grow = Builder([I64])
        grow("global.set", [grow.constant(4_000_000, I32)], "limit")
        grow("return")
        b = Builder([I64, I64], [I32, I64], "run")
        b.handler = label()
        result = b("call", b.parameters, function, I64)
        b("return", [b.constant(0, I32), result])
        b.place(b.handler)
        b("return", [b("catch", kind=REF), 0])
        self.program = Program(
            [b.finish()], b"", 2048, [], thrower(OVERFLOW), thrower(TOO_DEEP), grow.finish()
        )
        if is_optimised:
            optimise(self.program)
        self.functions = [each for group, _ in call_groups(self.program) for each in group]
        for each in self.functions:
            validate(each)
        self.wasm = emit(self.program)
        self.store = wasmtime.Store(ENGINE)
        i32 = wasmtime.ValType.i32()
        write = wasmtime.Func(self.store, wasmtime.FuncType([i32, i32], []), print)
        instance = wasmtime.Instance(self.store, wasmtime.Module(ENGINE, self.wasm), [write])
        self.exports = instance.exports(self.store)
        self.exports["memory"].grow(self.store, 64)

    def __call__(self, a=0, b=0):
        error, result = self.exports["run"](self.store, a, b)
        if not error:
            return result
        low = self.exports["memory"].read(self.store, 0, 1024)
        (count,) = struct.unpack_from("<I", low, TRACE_COUNT)
        return error, struct.unpack_from(f"<{count}I", low, TRACE)
