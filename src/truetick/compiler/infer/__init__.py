"""Stage 2: works out the type of everything that can run, and picks each operation's meaning.

A function is checked once for each combination of argument types. Fields, globals and the items of
containers have types that only grow; when one does, the functions that read it are checked again.
"""

from truetick.compiler.infer import checker, entries
from truetick.compiler.infer.outcome import Outcome, conclude
from truetick.compiler.infer.solver import Solver
from truetick.compiler.parse.program import Program


def infer(program: Program) -> Outcome:
    solver = Solver(program, checker.check)
    types = solver.types
    services = {
        name: solver.spec(entries.host_function(program, name), given, None)
        for name, given in (("overflow", []), ("too_deep", []), ("grow", [types.int]))
    }
    if program.entry.name == "__main__":
        services["collect"] = solver.spec(entries.host_function(program, "collect"), [], None)
    exports = {}
    wrappers = [entries.wrap(program, function) for function in entries.exported(program)]
    for function in (entries.start(program), *wrappers):
        floats = [types.float] * len(function.code.parameters)
        exports[function.name] = solver.spec(function, floats, None)
    solver.settle()
    return conclude(solver, exports, services)
