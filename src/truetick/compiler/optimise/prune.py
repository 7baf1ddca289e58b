"""Drops operations and parameters whose values are never used, and straightens branches."""

from truetick.compiler.ir import I32, JUMPS, LABELS, Function, Op, Value, operation

_REMOVABLE = frozenset({"load", "allocate", "narrow", "select", "floor_mod", "get", "global.get"})
_ARITHMETIC = ("i32.", "i64.", "f64.")


def is_pure(code: str) -> bool:
    return code == "select" or code.startswith(_ARITHMETIC)


def prune(function: Function) -> None:
    body = function.body
    edges: dict[Op, list[Op]] = {}
    pending: list[Value] = []
    optional: set[Op] = set()
    for op in body:
        code = op.code
        if code in JUMPS:
            edges.setdefault(op.detail, []).append(op)
            if code == "branch":
                pending.append(op.arguments[0])
        elif code in _REMOVABLE or code.startswith(_ARITHMETIC):
            optional.add(op)
        else:
            pending += op.arguments
    used: set[Value] = set()
    for value in pending:
        if value in used or (maker := value.op) is None:
            continue
        used.add(value)
        if maker in optional:
            optional.remove(maker)
            pending += maker.arguments
        elif maker in edges:
            number = maker.results.index(value) - len(maker.results)
            pending += [edge.arguments[number] for edge in edges[maker]]
    for label, jumps in edges.items():
        for number in range(-len(label.results), 0):
            if label.results[number] not in used:
                del label.results[number]
                for jump in jumps:
                    del jump.arguments[number]
    function.body = _straighten([op for op in body if op not in optional], edges)


def _straighten(body: list[Op], edges: dict[Op, list[Op]]) -> list[Op]:
    """Replaces a branch over a lone jump by the opposite branch."""
    out: list[Op] = []
    for op in body:
        if op.code in LABELS and not op.results and len(out) > 1:
            branch, jump = out[-2:]
            if branch.detail is op and branch.code == "branch" and jump.code == "jump":
                del out[-2:]
                if jump.detail is not op:
                    test = operation("i32.eqz", [branch.arguments[0]], None, I32)
                    test.results[0].low, test.results[0].high = 0, 1
                    out += test, Op("branch", test.results + jump.arguments, jump.detail)
                    if len(edges[op]) == 1:
                        continue
                out.append(Op("jump", [], op))
        out.append(op)
    return out
