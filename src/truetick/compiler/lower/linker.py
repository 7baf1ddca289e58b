"""Lowers each function that is called, then fixes the addresses that had to wait for that."""

from __future__ import annotations

import ast

from truetick.compiler import ir
from truetick.compiler.infer.outcome import Outcome
from truetick.compiler.infer.typed import Spec
from truetick.compiler.infer.types import Atom, Instance, Type
from truetick.compiler.ir import I32, Access, Value
from truetick.compiler.ir.resume import split_at_suspends
from truetick.compiler.lower.builder import constant
from truetick.compiler.lower.function import Lowering
from truetick.compiler.lower.globals import Globals
from truetick.compiler.lower.layouts import Layouts
from truetick.compiler.lower.safepoints import add_safepoints
from truetick.compiler.lower.statics import Statics
from truetick.compiler.lower.survey import Survey
from truetick.compiler.parse.symbols import Function
from truetick.runtime.heap import map


class Linker:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.statics = Statics()
        self.layouts = Layouts(outcome, Survey(outcome), self.statics)
        self.globals = Globals(outcome, self.layouts)
        self.counters_start = constant(I32, 0)
        self._functions: dict[Spec, ir.Function] = {}
        self._pending: list[Spec] = []
        self._sites = {("", 0, ""): 0}
        self._sizes: dict[Atom, Value] = {}
        self._frame_starts: dict[Function | None, int] = {}
        for atom in list(outcome.types.atoms()):
            if isinstance(atom, Instance) and atom.function and atom.function.is_resumable:
                known = self._frame_starts.get(atom.function, 0)
                self._frame_starts[atom.function] = max(known, self.layouts.of(atom).size)

    def function(self, spec: Spec) -> ir.Function:
        if spec not in self._functions:
            kinds, marks = self.layouts.kinds, spec.function.marks
            parameters = [Value(kind) for given in spec.parameters for kind in kinds(given.type)]
            made = ir.Function(
                spec.function.qualname, parameters, list(kinds(self.result_of(spec)))
            )
            made.inline, made.rare = "inline" in marks, "rare" in marks
            self._functions[spec] = made
            self._pending.append(spec)
        return self._functions[spec]

    def result_of(self, spec: Spec) -> Type:
        return self.outcome.types.bool if spec.function.is_resumable else spec.result.type

    def site(self, function: Function, at: ast.AST | None) -> int:
        if at is None:
            return 0
        key = function.module.file, getattr(at, "lineno", 0), function.name
        return self._sites.setdefault(key, len(self._sites))

    def frame_start(self, generator: Atom) -> int:
        assert isinstance(generator, Instance)
        return self._frame_starts[generator.function]

    def size_of(self, atom: Atom) -> Value:
        """A constant, which for a generator is right only once its function has been lowered."""
        if atom not in self._sizes:
            layout = self.layouts.of(atom)
            if isinstance(atom, Instance) and atom.function in self._frame_starts:
                layout.size = self.frame_start(atom) + 8 + 8 * len(layout.frame)
            self._sizes[atom] = constant(I32, layout.size)
        return self._sizes[atom]

    def _add_frame(self, spec: Spec, function: ir.Function) -> None:
        start = self._frame_starts[spec.function]
        kinds = split_at_suspends(function, start)
        for atom in spec.parameters[0].type.atoms:
            layout, size = self.layouts.of(atom), self.size_of(atom)
            layout.frame = [
                Access(kind, start + 8 + 8 * n, "frame") for n, kind in enumerate(kinds)
            ]
            layout.size = start + 8 + 8 * len(kinds)
            _settle(size, layout.size)

    def link(self) -> ir.Program:
        for name, spec in self.outcome.exports.items():
            self.function(spec).export = name
        services = {name: self.function(spec) for name, spec in self.outcome.services.items()}
        for spec in self._pending:
            Lowering(self, spec, self._functions[spec]).run()
            if spec.function.is_resumable:
                self._add_frame(spec, self._functions[spec])
        if (collect := services.pop("collect", None)) is not None:
            self._let_script_collect(collect)
        heap_start = self._place_globals()
        functions, data = list(self._functions.values()), bytes(self.statics.data)
        return ir.Program(functions, data, heap_start, list(self._sites), **services)

    def _let_script_collect(self, collect: ir.Function) -> None:
        own = {
            function
            for spec, function in self._functions.items()
            if not (spec.function.is_library or spec.function.is_resumable)
        }
        add_safepoints(list(self._functions.values()), own, collect, self.globals)

    def _place_globals(self) -> int:
        statics, home = self.statics, self.globals
        statics.set_word(map.LAYOUTS, self.layouts.table())
        slots = [access for accesses in home.slots.values() for access in accesses]
        statics.set_word(map.GLOBAL_SLOTS, self.layouts.slot_list(slots + home.roots))
        counters = len(statics.data)
        start = counters + (len(self.layouts.counters) + 1) // 2 * 8
        _settle(self.counters_start, counters)
        _settle(home.start, start)
        statics.set_word(map.COUNTERS, counters)
        statics.set_word(map.GLOBALS, start)
        statics.set_word(map.STATE, start + home.transient_size)
        statics.set_word(map.OBJECTS, start + home.size)
        return start + home.size


def _settle(placeholder: Value, number: int) -> None:
    assert placeholder.op is not None
    placeholder.op.detail = number
