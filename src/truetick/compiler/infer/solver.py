"""Checks functions, and checks them again as the types that they depend on grow."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Hashable

from truetick.compiler.infer.lattice import Lattice
from truetick.compiler.infer.typed import Spec
from truetick.compiler.infer.types import Cell, Lineage, Type
from truetick.compiler.parse import tree
from truetick.compiler.parse.program import Program
from truetick.compiler.parse.symbols import Function, Global

# A function that keeps being given what it has made would be specialised for ever.
_MAX_GENERATIONS = 3
_MAX_SPECS = 64  # Of one of the author's functions. Further calls share one.
_MAX_CALL_DEPTH = 200
_BASIC_STEPS = 500_000
_STEPS_PER_BYTE = 8


class Solver:
    def __init__(self, program: Program, check: Callable[[Solver, Spec], None]) -> None:
        self.program = program
        self.types = Lattice(program, self.wake, self._rekey)
        self.globals: dict[Global, Cell] = {}
        self.raised = Cell()
        self.instances = Cell()  # Of every class that has one type for all its objects.
        self.late_attributes: dict[tuple[object, str], Global] = {}
        self.counters: dict[tree.For, list[tree.Variable]] = {}
        self.ways: dict[tuple[Type, str], int] = {}  # How many places a union has an attribute in.
        self.helpers: dict[Hashable, Function] = {}
        self._check = check
        self._specs: dict[Hashable, Spec] = {}
        self._queue: deque[Spec] = deque()
        self._counts: Counter[Function] = Counter()
        self._depth = 0
        self._steps = 0

    def spec(self, function: Function, given: list[Type], caller: Spec | None) -> Spec:
        """The function for these arguments, checked as far as it can be yet."""
        types = tuple(map(self.types.latest, given))
        spec = self._specs.get((function, types)) or self._specialise(function, types)
        if spec.is_shared:
            widened = tuple(map(self.types.union, spec.types, types))
            if widened != tuple(map(self.types.latest, spec.types)):
                spec.types = widened
                self.wake(spec)
        if caller is None:
            spec.is_root = True
        else:
            spec.callers[caller] = caller.callees[spec] = None
        if not spec.is_current and not spec.is_running:
            if self._depth < _MAX_CALL_DEPTH:
                self._run(spec)
            else:
                self.wake(spec)
        return spec

    def _specialise(self, function: Function, types: tuple[Type, ...]) -> Spec:
        instances = [atom for given in types for atom in given.instances]
        lineage: Lineage = {}
        for atom in instances:
            for maker, count in atom.lineage.items():
                lineage[maker] = max(count, lineage.get(maker, 0))
        lineage[function] = lineage.get(function, 0) + 1
        self._counts[function] += not function.is_library
        if lineage[function] > _MAX_GENERATIONS or self._counts[function] > _MAX_SPECS:
            if function not in self._specs:
                self._specs[function] = Spec(function, types, lineage)
                self._specs[function].is_shared = True
            return self._specs[function]
        spec = self._specs[function, types] = Spec(function, types, lineage)
        for atom in instances:
            if atom.merges:
                atom.specs.append(spec)
        return spec

    def _rekey(self, spec: Spec) -> None:
        self._specs.setdefault((spec.function, tuple(map(self.types.latest, spec.types))), spec)

    def wake(self, spec: Spec) -> None:
        spec.is_current = False
        if not spec.is_queued:
            spec.is_queued = True
            self._queue.append(spec)

    def _run(self, spec: Spec) -> None:
        before, spec.callees = spec.callees, {}
        spec.is_current = spec.is_running = True
        self._depth += 1
        self._check(self, spec)
        self._depth -= 1
        spec.is_running = False
        for callee in before:
            if callee not in spec.callees:
                del callee.callers[spec]
        self._steps += len(spec.ops) + 10
        if self._steps > _BASIC_STEPS + _STEPS_PER_BYTE * self.program.size:
            reason = "the program is too intricate: its types did not settle"
            advice = "Give functions that take many kinds of value fewer of them."
            raise self.program.entry.error(None, reason, advice)

    def settle(self) -> None:
        while self._queue:
            spec = self._queue.popleft()
            spec.is_queued = False
            if not spec.is_current and (spec.is_root or spec.callers):
                self._run(spec)

    def global_cell(self, symbol: Global) -> Cell:
        if symbol not in self.globals:
            self.globals[symbol] = Cell()
        return self.globals[symbol]
