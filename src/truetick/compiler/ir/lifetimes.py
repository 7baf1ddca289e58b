"""Where a function's loops end, and the stretch of its list in which each value is needed."""

from truetick.compiler.ir import JUMPS, Op, Value


def loop_ends(body: list[Op]) -> dict[Op, int]:
    """The position of the last operation of each loop that is jumped back to."""
    starts: dict[Op, int] = {}
    ends: dict[Op, int] = {}
    for position, op in enumerate(body):
        if op.code == "loop":
            starts[op] = position
        elif op.code in JUMPS and op.detail in starts:
            ends[op.detail] = position
    # An inner loop that is the outer one's last statement may jump back after the outer one does.
    later: list[Op] = []
    for loop in reversed(starts):
        if loop in ends:
            while later and starts[later[-1]] < ends[loop]:
                ends[loop] = max(ends[loop], ends[later.pop()])
            later.append(loop)
    return ends


def lifetimes(body: list[Op]) -> tuple[dict[Value, int], dict[Value, int]]:
    """The position at which each result is made, and the last at which a value is still needed."""
    ends = loop_ends(body)
    made: dict[Value, int] = {}
    needed: dict[Value, int] = {}
    loops: list[tuple[int, int]] = []
    for position, op in enumerate(body):
        while loops and loops[-1][1] < position:
            loops.pop()
        for value in op.arguments:
            last = position
            for start, end in loops:
                if start > made.get(value, -1):
                    last = end
                    break
            needed[value] = last
        for value in op.results:
            made[value] = position
        if op in ends:
            loops.append((position, ends[op]))
    return made, needed
