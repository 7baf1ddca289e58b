"""Decides where each value lives: on WebAssembly's stack, or in a local that others reuse."""

from heapq import heappop, heappush

from truetick.compiler.ir import F64, I32, I64, JUMPS, LABELS, REF, Function, Op, Slot, Value
from truetick.compiler.ir.lifetimes import loop_ends

MACHINE = {I32: I32, REF: I32, I64: I64, F64: F64}

# These read their arguments more than once, or only on some paths.
_WANT_LOCALS = frozenset(
    {
        "add",
        "sub",
        "mul",
        "floor_div",
        "floor_mod",
        "copy",
        "div_positive",
        "mod_positive",
        "index",
        "allocate",
    }
)
_ONLY_FIRST = frozenset({"branch", "guard"})


class Locals:
    def __init__(self, function: Function) -> None:
        self.uses: dict[Value, int] = {}
        self.stacked: set[Value] = set()  # Made in the middle of the operation that uses them.
        self.statements: list[Op] = []  # Every other operation, less constants.
        self.kinds = [MACHINE[value.kind] for value in function.parameters]
        self.numbers: dict[Value | Slot | str, int] = {
            value: number for number, value in enumerate(function.parameters)
        }
        self._spans: list[tuple[int, int, Value]] = []  # When each float is made and last needed.
        self._form_trees(function.body)
        self.loop_ends = loop_ends(self.statements)
        self._share(function.parameters)

    def own(self, holder: Slot | str, kind: str) -> int:
        """A local that nothing else uses."""
        if holder not in self.numbers:
            self.numbers[holder] = len(self.kinds)
            self.kinds.append(MACHINE[kind])
        return self.numbers[holder]

    def floats_across(self, position: int) -> list[int]:
        """The F64 locals that may be read in or after a statement, and were set before it."""
        spans = (value for made, last, value in self._spans if made < position <= last)
        return sorted({self.numbers[value] for value in spans})

    def _form_trees(self, body: list[Op]) -> None:
        """An operation takes in those just before it, if it alone uses them, and in that order."""
        uses, statements = self.uses, self.statements
        for op in body:
            for value in op.arguments:
                uses[value] = uses.get(value, 0) + 1
        for op in body:
            code = op.code
            if code == "const":
                continue
            if statements and code not in _WANT_LOCALS:
                for value in op.arguments[:1] if code in _ONLY_FIRST else reversed(op.arguments):
                    before = statements[-1]
                    if (
                        value.op is before
                        and uses[value] == 1
                        and len(before.results) == 1
                        and before.code not in LABELS
                    ):
                        self.stacked.add(value)
                        statements.pop()
                        if not statements:
                            break
            statements.append(op)

    def _lifetimes(self) -> tuple[dict[Value, int], dict[Value, int], dict[Value, Value]]:
        """When each local is first set and last needed, and a value whose local would suit it."""
        first: dict[Value, int] = {}
        made: dict[Value, int] = {}
        last: dict[Value, int] = {}
        sources: dict[Value, Value] = {}
        loops: list[tuple[int, int]] = []
        for position, op in enumerate(self.statements):
            while loops and loops[-1][1] < position:
                loops.pop()
            pending = op.arguments.copy()
            for value in pending:
                if value in self.stacked:
                    pending += value.op.arguments  # type: ignore[union-attr]
                    continue
                last[value] = position
                for start, end in loops:
                    if start > made.get(value, -1):
                        last[value] = end + 1
                        break
            if op.code in JUMPS:
                given = op.arguments[op.code == "branch" :]
                for parameter, value in zip(op.detail.results, given):
                    if parameter not in first:
                        first[parameter], sources[parameter] = position, value
            for value in op.results:
                made[value] = position
                first.setdefault(value, position)
            if op in self.loop_ends:
                loops.append((position, self.loop_ends[op]))
        for loop, end in self.loop_ends.items():
            for value in loop.results:
                last[value] = max(last.get(value, 0), end)
        self._spans = [(made.get(v, -1), end, v) for v, end in last.items() if _is_float(v)]
        return first, last, sources

    def _share(self, parameters: list[Value]) -> None:
        first, last, sources = self._lifetimes()
        numbers, kinds = self.numbers, self.kinds
        free: dict[str, list[int]] = {I32: [], I64: [], F64: []}
        busy = sorted((last.get(value, -1), numbers[value]) for value in parameters)
        for value, start in first.items():
            if value not in self.uses:
                continue
            while busy and busy[0][0] <= start:
                number = heappop(busy)[1]
                free[kinds[number]].append(number)
            kind = MACHINE[value.kind]
            choices = free[kind]
            if value in sources and (number := numbers.get(sources[value], -1)) in choices:
                choices.remove(number)
            elif choices:
                number = choices.pop()
            else:
                number = len(kinds)
                kinds.append(kind)
            numbers[value] = number
            heappush(busy, (max(last[value], start + 1), number))


def _is_float(value: Value) -> bool:
    return value.kind == F64 and (value.op is None or value.op.code != "const")
