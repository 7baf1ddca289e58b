"""Makes the IR faster and smaller: one function at a time, callees first.

`rewrite` does most of the work. The other passes each open the way for it, and it runs again only
after one that changed something, so the time taken grows with the program's size and no faster.
"""

from truetick.compiler.ir import Function, Program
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
    for function in survey.writes:
        _drop_narrows(function)
        if function.hot:
            copy_into_loops(function)


def _improve(function: Function, survey: Survey) -> None:
    def simplify(may_inline: bool = False) -> None:
        rewrite(function, survey, may_inline)
        prune(function)

    simplify(may_inline=True)
    for _ in range(_MAX_ROUNDS if function.hot else 1):
        is_threaded = thread_jumps(function, survey.constants)
        is_changed = replace_objects(function, survey.constants) or is_threaded
        if not (is_changed or (function.hot and unroll_short_loops(function))):
            break
        simplify()
    if function.hot:
        is_changed = make_selects(function) | hoist(function, survey.writes)
        if peel_checks(function) or is_changed:
            simplify()


def _drop_narrows(function: Function) -> None:
    """Nothing moves from here on, so nothing needs pinning."""
    for op in function.body:
        if op.code == "load" and (maker := op.arguments[0].op) and maker.code == "narrow":
            op.arguments[0] = maker.arguments[0]
    function.body = [op for op in function.body if op.code != "narrow"]
