"""Gives a tight loop its own copies of the values that it shares with code that makes calls.

Cranelift keeps a value that lives across a call in memory, often for its whole life. A copy that
lives only in the loop stays in a register. So does a copy of a float constant, which it would
otherwise build anew on every turn.
"""

from bisect import bisect_left

from truetick.compiler.ir import F64, Function, Op, Value, operation
from truetick.compiler.ir.lifetimes import lifetimes
from truetick.compiler.optimise.facts import is_constant
from truetick.compiler.optimise.hoist import with_preheaders
from truetick.compiler.optimise.peel import innermost_loops

_CALLS = frozenset({"call", "allocate", "memory.copy", "memory.fill"})
_LONGEST = 80
_MOST_CONSTANTS = 12


def copy_into_loops(function: Function) -> None:
    body = function.body
    loops = innermost_loops(body)
    if not loops:
        return
    calls = [position for position, op in enumerate(body) if op.code in _CALLS]
    made, needed = lifetimes(body)

    def has_call(start: int, end: int) -> bool:
        return bisect_left(calls, start) < bisect_left(calls, end)

    preheaders: dict[Op, list[Op]] = {}
    for start, end in loops:
        if end - start > _LONGEST or has_call(start, end):
            continue
        copies: dict[Value, Value] = {}
        for op in body[start : end + 1]:
            for value in op.arguments:
                born = made.get(value, -1)
                if is_constant(value):
                    is_wanted = _is_long_float(value) and len(copies) < _MOST_CONSTANTS
                else:
                    is_wanted = born < start and has_call(born + 1, needed[value])
                if is_wanted and value not in copies:
                    copy = operation("copy", [value], None, value.kind)
                    preheaders.setdefault(body[start], []).append(copy)
                    copies[value] = copy.results[0]
            op.arguments = [copies.get(value, value) for value in op.arguments]
    function.body = with_preheaders(body, preheaders)


def _is_long_float(value: Value) -> bool:
    """Processors have short forms for halves and small whole numbers."""
    assert value.op is not None
    return value.kind == F64 and not (abs(value.op.detail) < 16 and value.op.detail % 0.5 == 0)
