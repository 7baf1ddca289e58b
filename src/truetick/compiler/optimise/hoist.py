"""Moves what is the same on every turn of a loop to before the loop."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from truetick.compiler.ir import JUMPS, REF, Function, Op, Value, operation
from truetick.compiler.ir.lifetimes import loop_ends
from truetick.compiler.optimise.facts import is_constant
from truetick.compiler.optimise.memory import EVERYTHING, Writes, spaces_written
from truetick.compiler.optimise.prune import is_pure

_LONGEST = 400  # A longer loop has no registers to spare.


@dataclass
class _Loop:
    label: Op
    end: int
    written: set[Hashable]
    is_long: bool
    hoisted: list[Op] = field(default_factory=list)
    made: list[Value] = field(default_factory=list)
    has_lasting_test: bool = False  # A `narrow` after one may depend on it.


def hoist(function: Function, writes: Writes) -> bool:
    body = function.body
    ends = loop_ends(body)
    if not ends:
        return False
    loops: list[_Loop] = []
    before: dict[Op, list[Op]] = {}
    depths: dict[Value, int] = {}  # How many of the open loops change it.
    out: list[Op] = []
    for position, op in enumerate(body):
        while loops and loops[-1].end < position:
            made = loops.pop().made
            depths.update(dict.fromkeys(made, len(loops)))
            if loops:
                loops[-1].made += made
        if op in ends:
            written = spaces_written(body[position : ends[op]], writes)
            loops.append(_Loop(op, ends[op], written, ends[op] - position > _LONGEST))
            before[op] = loops[-1].hoisted
        depth = _least_depth(op, loops, depths) if loops else 0
        (out if depth == len(loops) else loops[depth].hoisted).append(op)
        if depth:
            depths.update(dict.fromkeys(op.results, depth))
            loops[depth - 1].made += op.results
        if loops and op.code in ("branch", "guard"):
            for loop in loops[_tested_depth(op.arguments[0], depths) :]:
                loop.has_lasting_test = True
    if len(out) == len(body):
        return False
    function.body = with_preheaders(out, {loop: ops for loop, ops in before.items() if ops})
    return True


def with_preheaders(body: list[Op], preheaders: dict[Op, list[Op]]) -> list[Op]:
    """Puts operations on the way into each of these loops."""
    entries = {
        loop: operation("label", [], None, *(value.kind for value in loop.results))
        for loop in preheaders
    }
    out: list[Op] = []
    for op in body:
        if op in entries:
            entry = entries.pop(op)
            out += entry, *preheaders[op], Op("jump", entry.results.copy(), op)
        elif op.code in JUMPS:
            op.detail = entries.get(op.detail, op.detail)
        out.append(op)
    return out


def _tested_depth(condition: Value, depths: dict[Value, int]) -> int:
    """The depth of the part of a condition that changes least."""
    op = condition.op
    if op is not None and op.code in ("i32.eqz", "i32.and", "i32.or"):
        return min(_tested_depth(part, depths) for part in op.arguments)
    return 0 if op is None or op.code in ("label", "select") else depths.get(condition, 0)


def _least_depth(op: Op, loops: list[_Loop], depths: dict[Value, int]) -> int:
    depth = len(loops)
    if op.code == "load":
        if op.detail.stride or not (op.arguments[0].kind == REF or is_constant(op.arguments[0])):
            return depth
    elif op.code != "narrow" and not (is_pure(op.code) and _is_safe_anywhere(op)):
        return depth
    least = max([depths.get(value, 0) for value in op.arguments])
    while depth > least:
        loop = loops[depth - 1]
        if loop.is_long or (op.code == "narrow" and loop.has_lasting_test):
            break
        if op.code == "load":
            is_written = not op.detail.is_fixed and op.detail.space in loop.written
            if is_written or EVERYTHING in loop.written:
                break
        depth -= 1
    return depth


def _is_safe_anywhere(op: Op) -> bool:
    """False if it relies on a test above it."""
    name = op.code[4:]
    if name.startswith(("div_", "rem_")):
        return is_constant(op.arguments[1]) and op.arguments[1].low > 0
    return op.results[0].kind != REF and not name.startswith("trunc_f")
