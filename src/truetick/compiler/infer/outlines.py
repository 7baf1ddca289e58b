"""One operation as a function of its own, so that the tests of a wide union are written once."""

from collections.abc import Callable, Hashable

from truetick.compiler.infer.flow import Flow
from truetick.compiler.parse import tree
from truetick.compiler.parse.symbols import Code, Function, Parameter

MAX_WAYS = 6  # Beyond this many, reading an attribute or calling a method is outlined.


def function(f: Flow, key: Hashable, count: int, make: Callable[..., tree.Node]) -> Function:
    """`make` gives the operation, on nodes that read its `count` operands."""
    if key not in f.solver.helpers:
        operands = [tree.Variable(f"operand{number}") for number in range(count)]
        body = tree.Return(make(*map(tree.Local, operands)))
        code = Code([Parameter(operand) for operand in operands], body)
        home = f.program.provided_function("throw").module
        f.solver.helpers[key] = Function(home, f"outlined {key}", None, lambda: code)
    return f.solver.helpers[key]
