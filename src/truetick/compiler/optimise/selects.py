"""Replaces branches round a little arithmetic by `select`, which cannot be mispredicted.

It also joins `0 <= x` and `x < size` into one unsigned test.
"""

from collections import Counter

from truetick.compiler.ir import F64, I32, I64, JUMPS, Function, Op, Value, operation

_CHEAP = frozenset(
    f"{kind}.{name}"
    for kind in (I32, I64)
    for name in ("add", "sub", "and", "or", "xor", "eq", "lt_s", "lt_u")
) | {"select", "i64.extend_i32_u", "f64.eq", "f64.lt"}
_MOST = 4  # Operations that may be done needlessly.
_MOST_FOR_A_FLAG = 16  # Comparing two tuples takes this many, and is hard to guess.


def make_selects(function: Function) -> bool:
    body = function.body
    ways = Counter(op.detail if op.code in JUMPS else op.handler for op in body)
    out: list[Op] = []
    position = 0
    is_changed = False
    while position < len(body):
        op = body[position]
        found = None
        if op.code == "branch":
            found = _Region(ways).flatten(body, position) or _join_limits(body, position)
        ops, position = found or ([op], position + 1)
        out += ops
        is_changed |= found is not None
    function.body = out
    return is_changed


class _Region:
    """Branches that all lead to one label, with nothing but cheap operations on the way."""

    def __init__(self, ways: Counter[Op | None]) -> None:
        self.ways = ways
        self.ops: list[Op] = []
        self.values: dict[Value, Value] = {}  # For the parameters of the labels inside.
        self.pending: dict[Op, list[tuple[Value | None, list[Value]]]] = {}

    def flatten(self, body: list[Op], start: int) -> tuple[list[Op], int] | None:
        """What replaces the region that starts here, and the position after it."""
        reached: Value | None = None  # The condition on which control is here. None is always.
        cost = 0
        for position in range(start, len(body)):
            op = body[position]
            arguments = [self.values.get(value, value) for value in op.arguments]
            if op.code == "branch" and arguments[0].high <= 1:
                test = arguments.pop(0)
                self.pending.setdefault(op.detail, []).append((self.both(reached, test), arguments))
                reached = self.both(reached, self.add("i32.eqz", [test], I32))
            elif op.code == "jump":
                self.pending.setdefault(op.detail, []).append((reached, arguments))
                if len(self.pending) == 1:
                    return self.finish(op.detail, cost, position)
            elif op.code == "label" and len(self.pending.get(op, ())) == self.ways[op] > 0:
                edges = self.pending.pop(op)
                self.values.update(zip(op.results, self.choose(edges)))
                reached = edges[0][0]
                for condition, _ in edges[1:]:
                    assert reached is not None and condition is not None
                    reached = self.add("i32.or", [reached, condition], I32)
            elif op.code in _CHEAP or op.code == "i32.eqz":
                cost += op.code in _CHEAP
                self.values[op.results[0]] = self.add(op.code, arguments, op.results[0].kind)
                self.ops[-1].results[0].high = op.results[0].high
            else:
                break
            if position - start > 3 * _MOST_FOR_A_FLAG:
                break
        return None

    def finish(self, label: Op, cost: int, position: int) -> tuple[list[Op], int] | None:
        before = len(self.ops)
        chosen = self.choose(self.pending[label])
        selects = self.ops[before:]
        # A float's `select` would make a loop's next turn wait for this one's test.
        if any(op.results[0].kind == F64 for op in selects):
            return None
        is_flag = len(label.results) == 1 and label.results[0].high == 1
        if cost + len(selects) > (_MOST_FOR_A_FLAG if is_flag else _MOST):
            return None
        return [*self.ops, Op("jump", chosen, label)], position + 1

    def choose(self, edges: list[tuple[Value | None, list[Value]]]) -> list[Value]:
        chosen = edges[-1][1].copy()
        for condition, values in edges[:-1]:
            assert condition is not None
            for number, value in enumerate(values):
                if value is not chosen[number]:
                    chosen[number] = self.add(
                        "select", [value, chosen[number], condition], value.kind
                    )
        return chosen

    def both(self, first: Value | None, second: Value) -> Value:
        return second if first is None else self.add("i32.and", [first, second], I32)

    def add(self, code: str, arguments: list[Value], kind: str) -> Value:
        self.ops.append(operation(code, arguments, None, kind))
        result = self.ops[-1].results[0]
        result.high = 2  # Not known to be a flag.
        return result


def _join_limits(body: list[Op], start: int) -> tuple[list[Op], int] | None:
    if start + 3 >= len(body):
        return None
    first, below, negated, second = body[start : start + 4]
    negative = first.arguments[0].op
    if negative is None or not negative.code == below.code == "i64.lt_s":
        return None
    (value, zero), (same, limit) = negative.arguments, below.arguments
    is_pair = (
        (negated.code, negated.arguments) == ("i32.eqz", below.results)
        and (second.code, second.detail) == ("branch", first.detail)
        and second.arguments == negated.results + first.arguments[1:]
    )
    if not (is_pair and value is same and zero.low == zero.high == 0 and limit.low >= 0):
        return None
    inside = operation("i64.lt_u", [value, limit], None, I32)
    outside = operation("i32.eqz", inside.results.copy(), None, I32)
    second.arguments[0] = outside.results[0]
    return [below, negated, inside, outside, second], start + 4
