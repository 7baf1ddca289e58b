"""Makes the IR faster and smaller: one function at a time, callees first.

`rewrite` does most of the work. The other passes each open the way for it, and it runs again only
after one that changed something, so the time taken grows with the program's size and no faster.
"""

from truetick.compiler.ir import I64, Function, Program
from truetick.compiler.ir.calls import call_groups
from truetick.compiler.optimise.exits import end_with_jumps, move_exits
from truetick.compiler.optimise.facts import BOUNDS
from truetick.compiler.optimise.hoist import hoist
from truetick.compiler.optimise.outline import outline_raises
from truetick.compiler.optimise.peel import peel_checks, unroll_short_loops
from truetick.compiler.optimise.prune import prune
from truetick.compiler.optimise.registers import copy_into_loops
from truetick.compiler.optimise.rewrite import rewrite
from truetick.compiler.optimise.scalars import replace_objects
from truetick.compiler.optimise.selects import make_selects
from truetick.compiler.optimise.survey import Survey
from truetick.compiler.optimise.threads import thread_jumps

_MAX_ROUNDS = 5


def optimise(program: Program) -> None:
    for function in program.functions:
        if not function.rare:
            outline_raises(function)
    survey = Survey(program)
    for group, _ in survey.groups:
        survey.note_writes(group)
        for function in group:
            _improve(function, survey)
            survey.finish(function)
        survey.note_writes(group)
    _use_arguments(survey)
    for function in survey.writes:
        _drop_narrows(function)
        if function.hot:
            copy_into_loops(function)
            end_with_jumps(function)


def _improve(function: Function, survey: Survey) -> None:
    def simplify(may_inline: bool = False) -> None:
        rewrite(function, survey, may_inline)
        prune(function)

    simplify(may_inline=True)
    if function.hot and move_exits(function):
        prune(function)
    for _ in range(_MAX_ROUNDS if function.hot else 1):
        is_threaded = thread_jumps(function, survey.constants)
        is_changed = replace_objects(function, survey.constants) or is_threaded
        if function.hot and not is_changed:
            is_changed = hoist(function, survey.writes) | unroll_short_loops(function)
        if not is_changed:
            break
        simplify()
    if function.hot:
        is_changed = make_selects(function) | hoist(function, survey.writes)
        if peel_checks(function) or is_changed:
            simplify()


def _use_arguments(survey: Survey) -> None:
    """Callers first, rewrites each hot function for the bounds of all that it is ever passed."""
    program = survey.program
    passed: dict[Function, list[tuple[int, int]]] = {}
    for group, is_recursive in reversed(call_groups(program)):
        for function in group:
            # Hosts, allocations and guards make calls too, and those are not recorded.
            is_known = not (is_recursive or function.export or function.rare)
            is_known &= function not in survey.never_return
            bounds = passed.get(function, []) if is_known and function is not program.grow else []
            pairs = zip(function.parameters, bounds)
            if any(value.kind == I64 and each != BOUNDS[I64] for value, each in pairs):
                survey.arguments[function] = bounds
                rewrite(function, survey, may_inline=False)
                prune(function)
            for callee, given in survey.passed.get(function, ()):
                so_far = zip(given, passed.get(callee, given))
                passed[callee] = [(min(a[0], b[0]), max(a[1], b[1])) for a, b in so_far]


def _drop_narrows(function: Function) -> None:
    """Nothing moves from here on, so nothing needs pinning."""
    for op in function.body:
        if op.code == "load" and (maker := op.arguments[0].op) and maker.code == "narrow":
            op.arguments[0] = maker.arguments[0]
    function.body = [op for op in function.body if op.code != "narrow"]
