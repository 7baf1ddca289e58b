"""Once types have settled: what can run, in what order it starts, and whether it has mistakes."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import dataclass, field

from truetick.compiler.errors import CompileError
from truetick.compiler.infer.lattice import Lattice
from truetick.compiler.infer.solver import Solver
from truetick.compiler.infer.typed import Problem, Spec
from truetick.compiler.infer.types import Cell
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.program import Program
from truetick.compiler.parse.symbols import Global

Line = tuple[Module, ast.AST | None]


@dataclass
class Outcome:
    """A typed program."""

    program: Program
    types: Lattice
    globals: dict[Global, Cell]
    exports: dict[str, Spec]
    services: dict[str, Spec]  # What the emitted code calls by itself.
    specs: dict[Spec, Line] = field(
        default_factory=dict
    )  # With the author's line that leads there.
    initialisers: list[Spec] = field(default_factory=list)  # Each after those that it needs.
    maybe_unset: set[Global] = field(default_factory=set)


def conclude(solver: Solver, exports: dict[str, Spec], services: dict[str, Spec]) -> Outcome:
    outcome = Outcome(solver.program, solver.types, solver.globals, exports, services)
    defined: set[Global] = set()
    for root in (*exports.values(), *services.values()):
        _visit(outcome, root, (solver.program.entry, None), defined)
    _report(outcome)
    return outcome


def _visit(outcome: Outcome, spec: Spec, line: Line, defined: set[Global]) -> None:
    """Follows calls in the order that they can first happen."""
    outcome.specs[spec] = line
    function = spec.function
    for op in spec.ops:
        callee = op.detail
        if op.code == "set_global":
            if op.detail[1]:
                defined.add(op.detail[0])
        elif op.code == "require_global":
            symbol, callee = op.detail
            if symbol in defined:
                continue
            outcome.maybe_unset.add(symbol)
        if isinstance(callee, Spec) and callee not in outcome.specs:
            _visit(
                outcome, callee, line if function.is_library else (function.module, op.at), defined
            )
            if op.code == "initialise":
                outcome.initialisers.append(callee)


def _report(outcome: Outcome) -> None:
    successes: set[Hashable] = set()
    for spec, line in outcome.specs.items():
        successes |= spec.successes
        if spec.refusals:
            raise _error(spec, spec.refusals[0], line)
    doomed = [
        (spec, problem)
        for spec in outcome.specs
        for node, problem in spec.failures.items()
        if node not in successes and not _exists(outcome, problem.attribute)
    ]
    guarded = _under_try(outcome) if doomed else set()
    for spec, problem in doomed:
        if spec not in guarded or not problem.may_be_meant:
            raise _error(spec, problem, outcome.specs[spec])


def _under_try(outcome: Outcome) -> set[Spec]:
    """What an author's `try` can reach, and so may be meant to fail."""
    own = [spec for spec in outcome.specs if not spec.function.is_library]
    pending = [op.detail for spec in own for op in spec.ops if op.code == "call" and op.handler]
    found = set(pending)
    for spec in pending:
        pending += [callee for callee in spec.callees if callee not in found]
        found.update(spec.callees)
    return found


def _exists(outcome: Outcome, attribute: str) -> bool:
    """Whether anything has this attribute, so that a test at run time may be guarding its use."""
    if not attribute:
        return False
    if attribute in outcome.program.assigned_attributes:
        return True
    for module in outcome.program.modules.values():
        if module is not None and module.is_library and f"def {attribute}(" in module.text:
            return True
    return any(
        atom.cls.find(attribute) or attribute in atom.cls.declared for atom in outcome.types.atoms()
    )


def _error(spec: Spec, problem: Problem, line: Line) -> CompileError:
    function = spec.function
    if problem.error is not None:
        return problem.error
    module, at = line if function.is_library and line[1] else (function.module, problem.at)
    return module.error(at, problem.reason, problem.advice)
