"""Tidies the ways out of loops."""

from truetick.compiler.ir import ENDS, I32, JUMPS, LABELS, Function, Op, operation
from truetick.compiler.ir.lifetimes import loop_ends
from truetick.compiler.optimise.peel import innermost_loops

_WORTH_MOVING = frozenset({"call", "store", "allocate", "loop"})


def move_exits(function: Function) -> bool:
    """Moves what comes before a `break` to after its loop, which is then seen to change less."""
    ends = loop_ends(function.body)
    body = _without_exits(function.body, ends, 0, len(function.body))
    is_changed, function.body = body != function.body, body
    return is_changed


def _without_exits(body: list[Op], ends: dict[Op, int], start: int, stop: int) -> list[Op]:
    out: list[Op] = []
    while start < stop:
        op = body[start]
        if op in ends:
            out += _reordered([op, *_without_exits(body, ends, start + 1, ends[op] + 1)])
        else:
            out.append(op)
        start = ends.get(op, start) + 1
    return out


def _pieces(ops: list[Op]) -> list[list[Op]]:
    """A loop's stretches that are entered only at their start. An inner loop lies within one."""
    ends = loop_ends(ops)
    pieces: list[list[Op]] = []
    inner_end = 0
    for position, op in enumerate(ops):
        is_start = op.code in LABELS or ops[position - 1].code == "branch"
        if not position or (is_start and position > inner_end):
            pieces.append([])
            inner_end = ends.get(op, 0) if position else 0
        pieces[-1].append(op)
    return pieces


def _reordered(ops: list[Op]) -> list[Op]:
    pieces = _pieces(ops)
    staying = {ops[0]}  # The first operation of each piece from which the loop can turn again.
    following = None
    for piece in reversed(pieces):
        targets = {op.detail if op.code in JUMPS else op.handler for op in piece}
        if not staying.isdisjoint(targets | {None if piece[-1].code in ENDS else following}):
            staying.add(piece[0])
        following = piece[0]
    leaving = [op for piece in pieces if piece[0] not in staying for op in piece]
    if not any(op.code in _WORTH_MOVING and not _throws(op) for op in leaving):
        return ops
    kept: list[Op] = []
    moved: list[Op] = []
    last = kept
    for piece in pieces:
        out = kept if piece[0] in staying else moved
        if out is not last and last[-1].code not in ENDS:
            out.append(label := Op("label", []))
            last.append(Op("jump", [], label))
        out += piece
        last = out
    if last[-1].code not in ENDS:
        last.append(Op("jump", [], after := Op("label", [])))
        moved.append(after)
    return kept + moved


def _throws(op: Op) -> bool:
    return op.code == "call" and bool(op.detail.rare)


def end_with_jumps(function: Function) -> None:
    """A loop that opens with a test ends with a jump, in whose place `emit` repeats that test."""
    body = function.body
    for start, end in reversed(innermost_loops(body)):
        last, opening = body[end], body[start + 1 : start + 4]
        is_tested = opening[0].code == "i64.lt_s" and any(op.code == "branch" for op in opening)
        if last.code == "branch" and end > start + 4 and is_tested:
            after = Op("label", [])
            test = operation("i32.eqz", last.arguments[:1], None, I32)
            leave = Op("branch", test.results.copy(), after)
            body[end : end + 1] = test, leave, Op("jump", last.arguments[1:], last.detail), after
