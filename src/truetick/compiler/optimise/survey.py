"""What the passes know about the whole program, and the choice of what to inline."""

from collections import Counter

from truetick.compiler.ir import LABELS, Function, Program, Value
from truetick.compiler.ir.calls import call_groups
from truetick.compiler.ir.lifetimes import loop_ends
from truetick.compiler.optimise.facts import Constants
from truetick.compiler.optimise.memory import Writes, spaces_written

# The largest callee to inline, in operations, by how many loops are round the call.
_BUDGETS = (8, 24, 60, 100)
_ONLY_CALL_BUDGET = 150
_FULL = 3000  # A function this long takes in nothing more that would make it longer.
_FREE = LABELS | {"narrow", "return", "jump", "i32.eqz", "i32.wrap_i64", "i64.extend_i32_u"}


class Survey:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.groups = call_groups(program)
        self.constants = Constants()
        self.writes: Writes = {}
        self.results: dict[Function, list[tuple[int, int]]] = {}  # Their bounds.
        self.never_return: set[Function] = set()
        self.sizes: dict[Function, int] = {}  # Of those that are finished and may be inlined.
        self.calls: Counter[Function] = Counter()
        self.heat: Counter[Function] = Counter()  # The most loops that are round a call of it.
        for group, is_recursive in reversed(self.groups):
            heat = max(self.heat[function] for function in group) + is_recursive
            for function in group:
                self.heat[function] = heat if not function.rare else 0
                self._count_calls(function)

    def _count_calls(self, function: Function) -> None:
        ends = loop_ends(function.body)
        open_loops: list[int] = []
        for position, op in enumerate(function.body):
            if op in ends:
                open_loops.append(ends[op])
            elif op.code == "call":
                while open_loops and open_loops[-1] < position:
                    open_loops.pop()
                self.calls[op.detail] += 1
                depth = self.heat[function] + sum(end > position for end in open_loops)
                self.heat[op.detail] = max(self.heat[op.detail], depth)

    def note_writes(self, group: list[Function]) -> None:
        spaces = spaces_written((op for function in group for op in function.body), self.writes)
        self.writes.update(dict.fromkeys(group, spaces))

    def finish(self, function: Function) -> None:
        if all(op.code != "return" for op in function.body):
            self.never_return.add(function)
        elif not function.rare:
            self.sizes[function] = sum(op.code not in _FREE for op in function.body)

    def should_inline(
        self, caller: Function, callee: Function, arguments: list[Value], depth: int, length: int
    ) -> bool:
        size = self.sizes.get(callee)
        if size is None:
            return False
        if size <= 2 + len(arguments):
            return True
        if length > _FULL:
            return False
        if callee.inline:
            return True
        budget = _BUDGETS[min(self.heat[caller] + depth, len(_BUDGETS) - 1)]
        if any(value.op is not None and value.op.code == "allocate" for value in arguments):
            budget *= 2  # The object may then need no memory at all.
        return size <= budget or (self.calls[callee] == 1 and size <= _ONLY_CALL_BUDGET)
