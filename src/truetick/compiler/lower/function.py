"""Turns one function's typed operations into machine operations."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from truetick.compiler import ir
from truetick.compiler.infer import typed
from truetick.compiler.infer.types import Atom, Record, Type
from truetick.compiler.ir import F64, I32, I64, REF, Value
from truetick.compiler.lower import memory
from truetick.compiler.lower.builder import Builder, constant, zeros
from truetick.compiler.lower.objects import Objects
from truetick.compiler.lower.unions import Unions

if TYPE_CHECKING:
    from truetick.compiler.lower.linker import Linker

_CHECKED = {"add", "sub", "mul", "floor_div", "floor_mod"}
_NUMBER_KINDS = {bool: I32, int: I64, float: F64}


class Lowering:
    def __init__(self, linker: Linker, spec: typed.Spec, function: ir.Function) -> None:
        self.linker = linker
        self.layouts = linker.layouts
        self.kinds = linker.layouts.kinds
        self.spec = spec
        self.out: Builder = Builder(function)
        self.objects: Objects = Objects(self.out, linker)
        self.unions: Unions = Unions(self.out, linker.layouts, self.objects)
        self._values: dict[typed.Value, list[Value]] = {}
        self._labels: dict[typed.Op, ir.Op] = {}
        self._slots: dict[typed.Slot, list[ir.Slot]] = {}
        start = 0
        for parameter in spec.parameters:
            stop = start + len(self.kinds(parameter.type))
            self._values[parameter], start = function.parameters[start:stop], stop

    def run(self) -> None:
        out, function = self.out, self.spec.function
        is_traced = not function.is_library and not function.module.file.startswith("<")
        for op in self.spec.ops:
            out.handler = self.label(op.handler) if op.handler else None
            if is_traced:
                out.site = self.linker.site(function, op.at)
            results = (_RULES.get(op.code) or memory.RULES[op.code])(self, op)
            if results is not None and op.results:
                self._values[op.results[0]] = results

    def slots(self, value: typed.Value) -> list[Value]:
        if value in self._values:
            return self._values[value]
        known = value.constant
        if isinstance(known, str):
            return [constant(REF, self.layouts.statics.text(known))]
        if isinstance(known, bytes):
            return [constant(REF, self.layouts.statics.raw_bytes(known))]
        if known is not None:
            return [
                constant(
                    _NUMBER_KINDS[type(known)],
                    known * 1 if known is True or known is False else known,
                )
            ]
        if value.items is not None:
            atom = value.type.only
            assert isinstance(atom, Record)
            return [
                s for item, part in zip(value.items, atom.items) for s in self.converted(item, part)
            ]
        assert not self.kinds(value.type), value.type
        return []

    def one(self, value: typed.Value) -> Value:
        return self.slots(value)[0]

    def converted(self, value: typed.Value, target: Type) -> list[Value]:
        return self.unions.convert(self.slots(value), value.type, target)

    def all_converted(self, values: list[typed.Value], places: list[typed.Value]) -> list[Value]:
        pairs = zip(values, places, strict=True)
        return [slot for value, place in pairs for slot in self.converted(value, place.type)]

    def atoms(self, value: typed.Value) -> tuple[Atom, ...]:
        return self.layouts.types.latest(value.type).atoms

    def as_result(self, op: typed.Op, values: list[Value], held: Type) -> list[Value]:
        return self.unions.convert(values, held, op.results[0].type) if op.results else []

    def label(self, op: typed.Op) -> ir.Op:
        if op not in self._labels:
            kinds = [kind for result in op.results for kind in self.kinds(result.type)]
            self._labels[op] = ir.operation(op.code, [], None, *kinds)
        return self._labels[op]

    def _place(self, op: typed.Op) -> None:
        slots = self.out.place(self.label(op))
        for result in op.results:
            count = len(self.kinds(result.type))
            self._values[result], slots = slots[:count], slots[count:]

    def _jump(self, op: typed.Op) -> None:
        values = self.all_converted(op.arguments, op.detail.results)
        self.out.emit("jump", values, self.label(op.detail))

    def _unless(self, op: typed.Op) -> None:
        test, *given = op.arguments
        values = self.all_converted(given, op.detail.results)
        fails = self.out.compute("i32.eqz", self.one(test))
        self.out.emit("branch", [fails, *values], self.label(op.detail))

    def _return(self, op: typed.Op) -> None:
        self.out.emit("return", self.converted(op.arguments[0], self.linker.result_of(self.spec)))

    def _compute(self, op: typed.Op) -> list[Value]:
        arguments = [self.one(argument) for argument in op.arguments]
        emit = self.out.fallible if op.detail in _CHECKED else self.out.emit
        return emit(op.detail, arguments, None, *self.kinds(op.results[0].type))

    def _call(self, op: typed.Op) -> list[Value]:
        arguments = self.all_converted(op.arguments, op.detail.parameters)
        callee = self.linker.function(op.detail)
        results = self.out.fallible("call", arguments, callee, *callee.results)
        return self.as_result(op, results, self.linker.result_of(op.detail))

    def _initialise_library(self, _: typed.Op) -> None:
        for spec in self.linker.outcome.initialisers:
            callee = self.linker.function(spec)
            self.out.fallible("call", [], callee, *callee.results)

    def _check(self, op: typed.Op) -> list[Value]:
        """A `guard` or an `index`, whose last two arguments are those of its thrower."""
        tested = [self.one(argument) for argument in op.arguments[:-2]]
        arguments = tested + self.all_converted(op.arguments[-2:], op.detail.parameters)
        kinds = [I64] if op.code == "index" else []
        return self.out.fallible(op.code, arguments, self.linker.function(op.detail), *kinds)

    def _part(self, op: typed.Op) -> list[Value]:
        [atom] = self.atoms(op.arguments[0])
        return self.unions.split(self.slots(op.arguments[0]), atom)[str(op.detail)]

    def _pick(self, op: typed.Op) -> list[Value]:
        position, *items = op.arguments
        held = op.results[0].type
        result = self.converted(items[0], held)
        for number, item in enumerate(items[1:], 1):
            is_it = self.out.compute("i64.eq", self.one(position), number)
            result = [
                self.out.select(is_it, a, b) for a, b in zip(self.converted(item, held), result)
            ]
        return result

    def _slots_of(self, slot: typed.Slot) -> list[ir.Slot]:
        if slot not in self._slots:
            self._slots[slot] = [ir.Slot(kind) for kind in self.kinds(slot.type)]
        return self._slots[slot]

    def _set(self, op: typed.Op) -> None:
        for value in op.arguments:
            for slot, part in zip(self._slots_of(op.detail), self.converted(value, op.detail.type)):
                self.out.emit("set", [part], slot)

    def _get(self, op: typed.Op) -> list[Value]:
        return [self.out.emit("get", [], slot, slot.kind)[0] for slot in self._slots_of(op.detail)]

    def _raise(self, op: typed.Op) -> None:
        self.out.fallible("raise", self.slots(op.arguments[0]), op.detail)

    def _catch(self, op: typed.Op) -> list[Value]:
        caught = self.out.emit("catch", [], None, REF)
        return caught if op.results else zeros(())

    def _plain(self, op: typed.Op) -> None:
        self.out.emit(op.code, [])


_RULES: dict[str, Callable[[Lowering, typed.Op], list[Value] | None]] = {
    "label": Lowering._place,
    "loop": Lowering._place,
    "jump": Lowering._jump,
    "unless": Lowering._unless,
    "return": Lowering._return,
    "compute": Lowering._compute,
    "call": Lowering._call,
    "initialise": lambda self, op: None,
    "initialise_library": Lowering._initialise_library,
    "guard": Lowering._check,
    "index": Lowering._check,
    "narrow": lambda self, op: (
        self.converted(op.arguments[0], op.results[0].type) if op.results else []
    ),
    "is_one_of": lambda self, op: [
        self.unions.test(self.slots(op.arguments[0]), op.arguments[0].type, op.detail)
    ],
    "same_object": lambda self, op: [
        self.out.compute("i32.eq", *(memory.reference(self, value) for value in op.arguments))
    ],
    "as_float": lambda self, op: self.slots(op.arguments[0])[-1:],
    "part": Lowering._part,
    "pick": Lowering._pick,
    "set": Lowering._set,
    "get": Lowering._get,
    "raise": Lowering._raise,
    "catch": Lowering._catch,
    "suspend": Lowering._plain,
    "unreachable": Lowering._plain,
    "barrier": Lowering._plain,
}
