"""Replaces a branch round a little arithmetic by `select`, which cannot be mispredicted."""

from truetick.compiler.ir import F64, JUMPS, Function, Op, Value, operation

_CHEAP = frozenset(
    {f"{kind}.{name}" for kind in ("i32", "i64") for name in ("add", "sub", "and", "or", "xor")}
)
_MOST = 2  # Operations that are done needlessly, on each side.


def make_selects(function: Function) -> bool:
    body = function.body
    ways: dict[Op, int] = {}
    for op in body:
        if op.code in JUMPS:
            ways[op.detail] = ways.get(op.detail, 0) + 1
    out: list[Op] = []
    position = 0
    is_changed = False
    while position < len(body):
        op = body[position]
        if op.code == "branch" and (found := _convert(body, position, ways)):
            ops, position = found
            out += ops
            is_changed = True
        else:
            out.append(op)
            position += 1
    function.body = out
    return is_changed


def _arm(body: list[Op], start: int) -> int | None:
    """The position of the jump that ends a run of cheap operations."""
    for position in range(start, start + _MOST + 1):
        if body[position].code not in _CHEAP:
            return position if body[position].code == "jump" else None
    return None


def _convert(body: list[Op], position: int, ways: dict[Op, int]) -> tuple[list[Op], int] | None:
    """What replaces the branch here and its arms, and the position after them."""
    branch = body[position]
    if (end := _arm(body, position + 1)) is None:
        return None
    jump, ops = body[end], body[position + 1 : end]
    taken = branch.arguments[1:]
    if branch.detail is not jump.detail:
        if (
            taken
            or branch.detail is not body[min(end + 1, len(body) - 1)]
            or ways[branch.detail] > 1
        ):
            return None
        if (other := _arm(body, end + 2)) is None or body[other].detail is not jump.detail:
            return None
        ops, taken, end = ops + body[end + 2 : other], body[other].arguments, other
    differing = [a for a, b in zip(taken, jump.arguments) if a is not b]
    # A float's test is slow, and a `select` would make the next turn wait for it.
    if len(differing) > 2 or any(value.kind == F64 for value in differing):
        return None
    chosen: list[Value] = []
    for a, b in zip(taken, jump.arguments):
        if a is not b:
            ops.append(operation("select", [a, b, branch.arguments[0]], None, a.kind))
        chosen.append(a if a is b else ops[-1].results[0])
    return [*ops, Op("jump", chosen, jump.detail)], end + 1
