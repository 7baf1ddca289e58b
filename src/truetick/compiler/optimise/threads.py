"""Sends a jump past a test whose outcome it already knows.

An inlined function that returns a flag, and `a and b`, both leave such jumps.
"""

from truetick.compiler.ir import JUMPS, Function, Op, Value
from truetick.compiler.ir.lifetimes import lifetimes
from truetick.compiler.optimise.bounds import bounds_of
from truetick.compiler.optimise.facts import Constants
from truetick.compiler.optimise.variables import assign, crosses_handler, handler_positions, resolve

_TESTS = frozenset({"i32.eqz", "i32.eq", "i64.eq", "i64.lt_s", "i32.lt_u", "i64.extend_i32_u"})


def thread_jumps(function: Function, constants: Constants) -> bool:
    body = function.body
    edges: dict[Op, list[Op]] = {}
    before: dict[Op, list[Op]] = {}  # What to insert.
    needed: dict[Value, int] = {}
    handlers: list[int] = []
    for position, op in enumerate(body):
        if op.code in JUMPS:
            edges.setdefault(op.detail, []).append(op)
        if op.code != "label" or not op.results:
            continue
        routes = {edge: _route(body, position, edge, constants) for edge in edges.get(op, ())}
        if not any(routes.values()):
            continue
        if not needed:
            needed, handlers = lifetimes(body)[1], handler_positions(body)
        if crosses_handler(handlers, position, max(needed.get(each, 0) for each in op.results)):
            continue
        for edge, route in routes.items():
            own = edge.code == "branch"
            inserted = before.setdefault(edge, [])
            inserted += map(assign, op.results, edge.arguments[own:])
            del edge.arguments[own:]
            if route is None:
                continue
            end, is_taken = route
            skipped = [value for each in body[position + 1 : end] for value in each.results]
            if any(needed.get(value, 0) > end for value in skipped):
                continue
            if not is_taken:
                edge.detail = _label_before(body[end + 1], before)
            elif not any(value in skipped for value in body[end].arguments[1:]):
                edge.detail = body[end].detail
                edge.arguments += body[end].arguments[1:]
                edges.setdefault(edge.detail, []).append(edge)
        op.results = []
    if before:
        function.body = resolve([each for op in body for each in (*before.get(op, ()), op)])
    return bool(before)


def _label_before(op: Op, before: dict[Op, list[Op]]) -> Op:
    if op not in before:
        label = Op("label", [])
        before[op] = [Op("jump", [], label), label]
    return before[op][1]


def _route(body: list[Op], start: int, edge: Op, constants: Constants) -> tuple[int, bool] | None:
    """The last branch after a label that is decided for this edge, and whether it is taken."""
    known = dict(zip(body[start].results, edge.arguments[edge.code == "branch" :]))
    route = None
    for position in range(start + 1, len(body)):
        op = body[position]
        arguments = [known.get(value, value) for value in op.arguments]
        if op.code in _TESTS:
            low, high = bounds_of(op.code, arguments) or (0, 1)
            if low != high:
                break
            known[op.results[0]] = constants.get(op.results[0].kind, low)
        elif op.code == "branch" and (arguments[0].low or not arguments[0].high):
            route = position, arguments[0].low > 0
            if route[1]:
                break
        else:
            break
    return route
