"""Moves the code that builds and raises an exception into a thrower of its own.

What is left is short enough to inline, and throwers that come out the same are emitted once.
"""

from truetick.compiler.ir import ENDS, FAILING, LABELS, Function, Op, Value
from truetick.compiler.optimise.facts import is_constant

_STAYS = LABELS | ENDS | {"branch", "get", "set", "catch"}
_MAX_PARAMETERS = 4


def outline_raises(function: Function) -> None:
    out: list[Op] = []
    for op in function.body:
        out.append(op)
        if op.code != "raise" or op.detail or op.handler:
            continue
        start = len(out) - 1
        while start and _belongs(out[start - 1], op):
            start -= 1
        ops = out[start:]
        made = {value for each in ops for value in each.results}
        used = (value for each in ops for value in each.arguments)
        parameters = {v: Value(v.kind) for v in used if v not in made and not is_constant(v)}
        if start and len(ops) > 1 and len(parameters) <= _MAX_PARAMETERS:
            thrower = Function("raise", [*parameters.values()], [], ops, rare=True)
            out[start:] = Op("call", [*parameters], thrower, site=op.site), Op("unreachable", [])
            for each in ops:
                each.arguments = [parameters.get(value, value) for value in each.arguments]
                each.site = 0
    function.body = out


def _belongs(op: Op, ending: Op) -> bool:
    """Whether it can move without changing a traceback."""
    if op.code in FAILING or op.code == "call":
        return op.handler is None and op.site == ending.site
    return op.code not in _STAYS
