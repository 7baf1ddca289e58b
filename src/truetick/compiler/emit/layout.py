"""Choices that only affect where the machine code goes: cold branches, and rotated loops."""

from truetick.compiler.ir import ENDS, JUMPS, LABELS, Op

_LONGEST_TEST = 3  # Statements that a rotation may repeat.


def branch_hints(statements: list[Op]) -> dict[Op, bool]:
    """Whether a branch is usually taken, for each with one side that raises or is marked rare."""
    hints: dict[Op, bool] = {}
    cold_labels: set[Op] = set()
    is_cold = False  # Of the code from here to the next label or branch.
    for op in reversed(statements):
        code = op.code
        if code in ENDS:
            is_cold = code in ("raise", "unreachable")
        elif code == "call":
            is_cold |= op.detail.rare
        elif code in LABELS and is_cold:
            cold_labels.add(op)
        elif code == "branch":
            if is_cold != (op.detail in cold_labels):
                hints[op] = is_cold
            is_cold = False
    return hints


def opening_test(loop: list[Op]) -> list[Op]:
    """The statements up to an innermost loop's first way out, if they can move to its end.

    A turn then takes one branch, not two.
    """
    label, last = loop[0], loop[-1]
    inside = {op for op in loop if op.code in LABELS}
    if last.code != "jump" or last.detail is not label:
        return []
    if any(op.code == "loop" or (op.code in JUMPS and op.detail is label) for op in loop[1:-1]):
        return []
    for position, op in enumerate(loop[1 : _LONGEST_TEST + 1], 1):
        if op.code == "branch" and op.detail not in inside:
            return loop[1 : position + 1]
        if op.code in JUMPS or op.code in ENDS or op.handler:
            break
    return []
