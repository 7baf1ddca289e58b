"""Gives a tight loop its own copies of the values that it shares with code that makes calls.

Cranelift keeps a value that lives across a call in memory, often for its whole life. A copy that
lives only in the loop stays in a register.
"""

from bisect import bisect_left

from truetick.compiler.ir import Function, Op, Value, operation
from truetick.compiler.ir.lifetimes import lifetimes
from truetick.compiler.optimise.facts import is_constant
from truetick.compiler.optimise.hoist import with_preheaders
from truetick.compiler.optimise.peel import innermost_loops

_CALLS = frozenset({"call", "allocate", "memory.copy", "memory.fill"})
_LONGEST = 80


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
                is_new = born < start and value not in copies and not is_constant(value)
                if is_new and has_call(born + 1, needed[value]):
                    copy = operation("copy", [value], None, value.kind)
                    preheaders.setdefault(body[start], []).append(copy)
                    copies[value] = copy.results[0]
            op.arguments = [copies.get(value, value) for value in op.arguments]
    function.body = with_preheaders(body, preheaders)
