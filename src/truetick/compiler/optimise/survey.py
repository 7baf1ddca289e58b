"""What the passes know about the whole program, and the choice of what to inline."""

from truetick.compiler.ir import LABELS, Function, Op, Program, Value
from truetick.compiler.ir.calls import call_groups
from truetick.compiler.optimise.facts import Constants
from truetick.compiler.optimise.frequency import Frequencies
from truetick.compiler.optimise.memory import Writes, spaces_written
from truetick.compiler.optimise.ranges import Ranges

# The largest callees to inline, in operations.
_WARM_BUDGET = 14
_HOT_BUDGET = 80
_WARM = 30  # A warm call is made at most this many times less often than a hot one.
_FULL = 1500  # A function this long takes in nothing more that would make it longer.
_FREE = LABELS | {"narrow", "return", "jump", "i32.eqz", "i32.wrap_i64", "i64.extend_i32_u"}


class Survey:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.groups = call_groups(program)
        self.frequencies = Frequencies(self.groups)
        self.constants = Constants()
        self.writes: Writes = {}
        self.results: dict[Function, list[tuple[int, int]]] = {}  # Their bounds.
        self.arguments: dict[Function, list[tuple[int, int]]] = {}  # Where all calls are known.
        self.passed: dict[Function, list[tuple[Function, list[tuple[int, int]]]]] = {}  # By caller.
        self.never_return: set[Function] = set()
        self.sizes: dict[Function, int] = {}  # Of those that are finished and may be inlined.
        for function, peak in self.frequencies.peaks.items():
            function.hot = peak >= self.frequencies.hot
        self.ranges = Ranges(program, [function for group, _ in self.groups for function in group])

    def note_writes(self, group: list[Function]) -> None:
        spaces = spaces_written((op for function in group for op in function.body), self.writes)
        self.writes.update(dict.fromkeys(group, spaces))

    def finish(self, function: Function) -> None:
        if all(op.code != "return" for op in function.body):
            self.never_return.add(function)
        elif not function.rare:
            self.sizes[function] = sum(op.code not in _FREE for op in function.body)

    def should_inline(self, call: Op, arguments: list[Value], caller_length: int) -> bool:
        callee: Function = call.detail
        size = self.sizes.get(callee)
        if size is None:
            return False
        if size <= 2 + len(arguments) // 2:
            return True
        if caller_length > _FULL:
            return False
        heat = self.frequencies.calls[call] / self.frequencies.hot
        is_only_call = self.frequencies.callers[callee] == 1
        if heat >= 1:
            # An object that is handed to inlined code may need no memory at all.
            is_fresh = any(each.op is not None and each.op.code == "allocate" for each in arguments)
            return size <= _HOT_BUDGET * (2 if callee.inline or is_only_call or is_fresh else 1)
        return size <= _WARM_BUDGET and (is_only_call or heat * _WARM >= 1)
