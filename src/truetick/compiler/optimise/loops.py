"""What the rewriter must know of a loop before it reaches the loop's end."""

from collections.abc import Callable

from truetick.compiler.ir import I64, JUMPS, Op, Value
from truetick.compiler.ir.lifetimes import loop_ends
from truetick.compiler.optimise.facts import BOUNDS, MAX, MIN

# No loop runs this often: it would take months. So a counter with small steps cannot overflow.
MOST_TURNS = 1 << 53
_SEARCH_LIMIT = 40
_KEEP_SIGN = frozenset(
    {"add", "mul", "floor_div", "floor_mod", "div_positive", "select", "i64.shr_s", "i64.and"}
)

Outer = Callable[[Value], Value | None]


class Loops:
    def __init__(self, body: list[Op]) -> None:
        self.bodies: dict[Op, list[Op]] = {}
        self.inputs: dict[Value, list[Value]] = {}  # What each label's parameters are given.
        self.back: dict[Value, list[Value]] = {}  # The same, by jumps back to a loop.
        starts: dict[Op, int] = {}
        for position, op in enumerate(body):
            if op.code == "loop":
                starts[op] = position
            elif op.code in JUMPS:
                given = op.arguments[op.code == "branch" :]
                for parameter, value in zip(op.detail.results, given):
                    self.inputs.setdefault(parameter, []).append(value)
                    if op.detail in starts:
                        self.back.setdefault(parameter, []).append(value)
        for loop, end in loop_ends(body).items():
            self.bodies[loop] = body[starts[loop] : end + 1]

    def is_unchanged(self, parameter: Value) -> bool:
        """Whether every turn passes it on as it is."""
        pending, seen = list(self.back.get(parameter, ())), {parameter}
        for value in pending:
            if value not in seen:
                if value not in self.inputs or len(seen) > _SEARCH_LIMIT:
                    return False
                seen.add(value)
                pending += self.inputs[value]
        return True

    def bounds(self, parameter: Value, low: int, high: int, outer: Outer) -> tuple[int, int]:
        """Of a parameter that starts in low .. high. `outer` finds a value made before the loop."""
        if parameter.kind != I64:
            return BOUNDS[parameter.kind]
        least, most = self._counted(parameter, low, high, outer)
        return (0 if least < 0 <= low and self._is_natural(parameter, outer) else least), most

    def _is_natural(self, parameter: Value, outer: Outer) -> bool:
        """Whether it is made only of what is not negative, in ways that keep it so."""
        pending, seen = list(self.back.get(parameter, ())), {parameter}
        for value in pending:
            if value in seen:
                continue
            seen.add(value)
            op = value.op
            if (fixed := outer(value)) is not None:
                if fixed.low < 0:
                    return False
            elif op is None or len(seen) > _SEARCH_LIMIT:
                return False
            elif value in self.inputs:
                pending += self.inputs[value]
            elif op.code in _KEEP_SIGN:
                pending += op.arguments[:2]
            elif op.code not in ("index", "mod_positive", "i64.extend_i32_u"):
                return False
        return True

    def _counted(self, parameter: Value, low: int, high: int, outer: Outer) -> tuple[int, int]:
        down = up = 0
        can_wrap = False
        pending, seen = list(self.back.get(parameter, ())), {parameter}
        for value in pending:
            if value in seen:
                continue
            seen.add(value)
            op = value.op
            if (fixed := outer(value)) is not None:
                low, high = min(low, fixed.low), max(high, fixed.high)
            elif op is None or len(seen) > _SEARCH_LIMIT:
                return MIN, MAX
            elif value in self.inputs:
                pending += self.inputs[value]
            elif op.code == "select":
                pending += op.arguments[:2]
            elif op.code in ("add", "sub", "i64.add", "i64.sub"):
                least, most = _step(op.arguments[1], outer)
                if op.code.endswith("sub"):
                    least, most = -most, -least
                down, up = min(down, least), max(up, most)
                can_wrap |= op.code.startswith(I64)
                pending.append(op.arguments[0])
            else:
                return MIN, MAX
        low, high = low + down * MOST_TURNS, high + up * MOST_TURNS
        if can_wrap and (low < MIN or high > MAX):
            return MIN, MAX
        return max(low, MIN), min(high, MAX)


def _step(value: Value, outer: Outer) -> tuple[int, int]:
    if (fixed := outer(value)) is not None:
        return fixed.low, fixed.high
    if value.op is not None and value.op.code == "i64.extend_i32_u":
        test = value.op.arguments[0].op
        is_test = test is not None and test.code[4:6] in ("eq", "ne", "lt", "le", "gt", "ge")
        return 0, 1 if is_test else BOUNDS["i32"][1]
    return MIN, MAX
