"""The call graph: an order with callees first, which functions recurse, and which can fail."""

from collections.abc import Iterator

from truetick.compiler.ir import FAILING, Function, Program

_NAMES_A_FUNCTION = frozenset({"call", "guard", "index"})


def callees(function: Function) -> list[Function]:
    return [op.detail for op in function.body if op.code in _NAMES_A_FUNCTION]


def call_groups(program: Program) -> list[tuple[list[Function], bool]]:
    """Every reachable function, callees first, in groups; and whether each group recurses.

    This is Tarjan's algorithm, with a stack of its own.
    """
    groups: list[tuple[list[Function], bool]] = []
    number: dict[Function, int] = {}
    lowest: dict[Function, int] = {}  # Only of functions that are in no group yet.
    waiting: list[Function] = []
    recursive: set[Function] = set()
    path: list[tuple[Function, Iterator[Function], int]] = []

    def enter(function: Function) -> None:
        number[function] = lowest[function] = len(number)
        path.append((function, iter(callees(function)), len(waiting)))
        waiting.append(function)

    exports = [function for function in program.functions if function.export]
    for root in [program.grow, program.overflow, program.too_deep, *exports]:
        if root not in number:
            enter(root)
        while path:
            function, rest, height = path[-1]
            for callee in rest:
                if callee not in number:
                    enter(callee)
                    break
                if callee in lowest:
                    lowest[function] = min(lowest[function], number[callee])
                    recursive.add(callee)
            else:
                path.pop()
                if lowest[function] < number[function]:
                    caller = path[-1][0]
                    lowest[caller] = min(lowest[caller], lowest[function])
                    continue
                groups.append((waiting[height:], function in recursive))
                while len(waiting) > height:
                    del lowest[waiting.pop()]
    return groups


def can_fail(function: Function, safe: set[Function]) -> bool:
    """Whether an exception can leave a function that does not recurse. None leaves `safe` ones."""
    return any(
        op.handler is None and (op.code in FAILING or (op.code == "call" and op.detail not in safe))
        for op in function.body
    )
