"""Restores SSA form after a pass that found it easier to assign a value more than once.

Such a pass adds `assign` operations, whose detail is a variable: a value that no operation makes.
An argument that is a variable means what was last assigned to it.
"""

from truetick.compiler.ir import ENDS, JUMPS, LABELS, Op, Value
from truetick.compiler.ir.lifetimes import loop_ends
from truetick.compiler.optimise.facts import is_constant

_LONGEST_DEAD_END = 16

State = dict[Value, Value]


def assign(variable: Value, value: Value) -> Op:
    return Op("assign", [value], variable)


def resolve(body: list[Op]) -> list[Op]:
    """The body without its variables, or its unreachable code. Handlers must not need merges."""
    ends = loop_ends(body)
    needed = _last_reads(body, ends)
    out: list[Op] = []
    state: State | None = {}
    edges: dict[Op, list[tuple[Op, State]]] = {}
    carried: dict[Op, list[Value]] = {}  # The variables that each loop has parameters for.
    for position, op in enumerate(body):
        code = op.code
        if code in LABELS:
            if op not in edges:
                continue
            changing = {
                each.detail for each in body[position : ends.get(op, 0)] if each.code == "assign"
            }
            ways = edges.pop(op)
            state, carried[op] = {}, []
            for variable, value in ways[0][1].items():
                if needed.get(variable, 0) < position:
                    continue
                given = [known[variable] for _, known in ways if variable in known]
                if len(given) < len(ways):
                    continue
                if variable in changing or given.count(value) < len(given):
                    if ways[0][0].handler is op:  # A dead end, which does not need it.
                        continue
                    value = Value(variable.kind, op)
                    op.results.append(value)
                    carried[op].append(variable)
                    for (jump, _), each in zip(ways, given):
                        jump.arguments.append(each)
                state[variable] = value
        elif state is None:
            continue
        elif state:
            op.arguments = [state.get(value, value) for value in op.arguments]
        if code == "assign":
            state = {**state, op.detail: op.arguments[0]}
            continue
        out.append(op)
        if code in JUMPS and op.detail in carried:
            op.arguments += [state[variable] for variable in carried[op.detail]]
        elif target := (op.detail if code in JUMPS else op.handler):
            edges.setdefault(target, []).append((op, state))
        if code in ENDS:
            state = None
    return out


def _last_reads(body: list[Op], ends: dict[Op, int]) -> dict[Value, int]:
    """How far each variable is needed. One that a loop inherits is needed all through it."""
    first: dict[Value, int] = {}
    needed: dict[Value, int] = {}
    loops: list[tuple[int, int]] = []
    for position, op in enumerate(body):
        for value in op.arguments:
            if value in first:
                spans = (end for start, end in loops if first[value] < start and position <= end)
                needed[value] = next(spans, position)
        if op.code == "assign":
            first.setdefault(op.detail, position)
        elif op in ends:
            loops = [span for span in loops if span[1] > position] + [(position, ends[op])]
    return needed


def crosses_handler(handlers: list[int], start: int, end: int) -> bool:
    """Whether a stretch holds one of these labels, which cannot take parameters."""
    return any(start < position <= end for position in handlers)


def handler_positions(body: list[Op]) -> list[int]:
    """Less those that only raise again, and so need no variable."""
    handlers = {op.handler for op in body}
    return [
        position
        for position, op in enumerate(body)
        if op in handlers and not _is_dead_end(body[position : position + _LONGEST_DEAD_END])
    ]


def _is_dead_end(ops: list[Op]) -> bool:
    """Whether all paths from the first soon leave the function, using nothing made before it."""
    made: set[Value] = set()
    ahead: set[Op] = set()
    for op in ops:
        if op.handler or not all(value in made or is_constant(value) for value in op.arguments):
            return False
        made.update(op.results)
        ahead.discard(op)
        if op.code in JUMPS:
            ahead.add(op.detail)
        if op.code in ENDS and not ahead:
            return True
    return False
