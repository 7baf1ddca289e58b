"""Drops operations and parameters whose values are never used, and straightens branches."""

from collections import Counter
from dataclasses import replace

from truetick.compiler.ir import I32, JUMPS, Function, Op, Value, operation

_REMOVABLE = frozenset(
    {
        "load",
        "allocate",
        "narrow",
        "select",
        "floor_mod",
        "div_positive",
        "mod_positive",
        "get",
        "global.get",
    }
)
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
    function.body = _straighten(
        _skip_empty_blocks([op for op in body if op not in optional], edges)
    )


def _skip_empty_blocks(body: list[Op], edges: dict[Op, list[Op]]) -> list[Op]:
    """Sends the jumps to a label that only jumps forward straight to where it goes."""
    out: list[Op] = []
    for op in body:
        label = out[-1] if out else op
        is_empty = op.code == "jump" and label.code == op.detail.code == "label"
        if is_empty and not label.results and label in edges:
            for jump in edges[label]:
                jump.detail = op.detail
                jump.arguments += op.arguments
            edges[op.detail] += edges[label]
            out.pop()
            continue
        out.append(op)
    return out


def _straighten(body: list[Op]) -> list[Op]:
    """Replaces a branch over a lone jump by the opposite branch, and over a throw by a guard."""
    ways = Counter(op.detail if op.code in JUMPS else op.handler for op in body)
    out: list[Op] = []
    for op in body:
        if op.code == "label" and len(out) > 1:
            last = out[-1]
            is_throw = last.code == "unreachable" and out[-2].code == "call" and len(out) > 2
            branch = out[-3 if is_throw else -2]
            if branch.code == "branch" and branch.detail is op:
                condition, *values = branch.arguments
                if is_throw and out[-2].detail.rare and not out[-2].results:
                    call = out[-2]
                    out[-3:] = [replace(call, code="guard", arguments=[condition, *call.arguments])]
                    out.append(Op("jump", values, op))
                elif last.code == "jump" and last.detail is not op:
                    test = operation("i32.eqz", [condition], None, I32)
                    test.results[0].low, test.results[0].high = 0, 1
                    out[-2:] = test, Op("branch", test.results + last.arguments, last.detail)
                    out.append(Op("jump", values, op))
            if ways[op] == 1 and not op.results and out[-1].code == "jump" and out[-1].detail is op:
                out.pop()
                continue
        out.append(op)
    return out
