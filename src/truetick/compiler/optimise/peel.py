"""Copies a loop's first turns to before it, where the rewriter can make use of them.

A loop with a few turns, all known, then vanishes. In another, a check that is the same on every
turn is made in the copy alone.
"""

from truetick.compiler.ir import JUMPS, LABELS, Function, Op, Value
from truetick.compiler.ir.lifetimes import lifetimes, loop_ends
from truetick.compiler.optimise.facts import is_constant
from truetick.compiler.optimise.variables import assign, crosses_handler, handler_positions, resolve

_MAX_TURNS = 8
_MAX_UNROLLED = 400  # Operations, in all turns together.
_MAX_PEELED = 100
_CHECKS = frozenset({"guard", "index", "add", "sub", "mul", "floor_div", "floor_mod"})


def unroll_short_loops(function: Function) -> bool:
    body = function.body
    copies = {}
    for start, end in innermost_loops(body):
        turns = _turns(body, start, end)
        if turns and turns * (end - start) <= _MAX_UNROLLED:
            copies[start, end] = turns
    return _peel(function, copies)


def peel_checks(function: Function) -> bool:
    body = function.body
    copies = {
        (start, end): 1
        for start, end in innermost_loops(body)
        if end - start <= _MAX_PEELED and _repeats_a_check(body[start:end])
    }
    return _peel(function, copies)


def innermost_loops(body: list[Op]) -> list[tuple[int, int]]:
    """The start and end of each."""
    ends = loop_ends(body)
    found: list[tuple[int, int]] = []
    for start, op in enumerate(body if ends else ()):
        if op in ends:
            if found and found[-1][1] > start:
                found.pop()
            found.append((start, ends[op]))
    return found


def _turns(body: list[Op], start: int, end: int) -> int:
    """How often a loop's body runs, if it opens by comparing a counter with a constant. Else 0."""
    loop, entry, test, last = body[start], body[start - 1], body[start + 1], body[end]
    if test.code != "i64.lt_s" or not (entry.detail is last.detail is loop):
        return 0
    counter, limit = sorted(test.arguments, key=is_constant)
    if counter not in loop.results or not is_constant(limit):
        return 0
    number = loop.results.index(counter) - len(loop.results)
    first, step = entry.arguments[number], last.arguments[number].op
    if step is None or step.code != "i64.add" or step.arguments[0] is not counter:
        return 0
    stride = step.arguments[1]
    if not (is_constant(first) and is_constant(stride)):
        return 0
    values = [first.low + turn * stride.low for turn in range(_MAX_TURNS + 1)]
    is_below = test.arguments[0] is counter
    outcomes = [value < limit.low if is_below else limit.low < value for value in values]
    return outcomes.index(not outcomes[0]) if len(set(outcomes)) > 1 else 0


def _repeats_a_check(ops: list[Op]) -> bool:
    """Whether every turn makes a check of values from outside the loop."""
    inside = {op for op in ops if op.code in LABELS}
    ahead: set[Op] = set()  # Labels that are jumped to from above here.
    made: set[Value] = set()
    for op in ops:
        if op.code in _CHECKS and not ahead and made.isdisjoint(op.arguments):
            return True
        made.update(op.results)
        ahead.discard(op)
        if op.code in JUMPS and op.detail in inside:
            ahead.add(op.detail)
    return False


def _peel(function: Function, copies: dict[tuple[int, int], int]) -> bool:
    if not copies:
        return False
    body = function.body
    needed, handlers = lifetimes(body)[1], handler_positions(body)
    variables: dict[Value, Value] = {}  # For the values that outlive their loop.
    entries: dict[Op, Op] = {}
    out: list[Op] = []
    done = 0

    def keep(ops: list[Op]) -> list[Op]:
        for op in ops:
            op.arguments = [variables.get(value, value) for value in op.arguments]
        return ops

    for (start, end), count in copies.items():
        ops = body[start : end + 1]
        lasting = [value for op in ops for value in op.results if needed.get(value, 0) > end]
        if crosses_handler(handlers, end, max(map(needed.__getitem__, lasting), default=0)):
            continue
        before = keep(body[done:start])
        keep(ops)
        variables.update({value: Value(value.kind) for value in lasting})
        after = Op("label", [])
        heads = [Op("label", []) for _ in range(count)] + [Op("loop", [])]
        entries[ops[0]] = heads[0]
        out += before
        for head, following in zip(heads, heads[1:] + heads[-1:]):
            out += *_copy(ops, head, following, variables), Op("jump", [], after)
        out.append(after)
        done = end + 1
    if not entries:
        return False
    out += keep(body[done:])
    for op in out:
        if op.code in JUMPS:
            op.detail = entries.get(op.detail, op.detail)
    function.body = resolve(out)
    return True


def _copy(ops: list[Op], head: Op, following: Op, variables: dict[Value, Value]) -> list[Op]:
    """One turn, which starts at `head` and ends by going to `following`."""
    labels = {op: Op(op.code, []) for op in ops if op.code in LABELS} | {ops[0]: following}
    values: dict[Value, Value] = {}
    out: list[Op] = []
    for old in ops:
        if old.code in LABELS:
            op = labels[old] if out else head
        else:
            arguments = [values.get(value, value) for value in old.arguments]
            detail = labels.get(old.detail, old.detail) if old.code in JUMPS else old.detail
            handler = old.handler and labels.get(old.handler, old.handler)
            op = Op(old.code, arguments, detail, [], old.site, handler, old.callers)
        out.append(op)
        for result in old.results:
            values[result] = Value(result.kind, op)
            op.results.append(values[result])
            if result in variables:
                out.append(assign(variables[result], values[result]))
    return out
