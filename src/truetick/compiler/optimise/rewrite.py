"""The main pass. It copies a function from top to bottom, and simplifies each operation on the way.

Small callees are copied in place of their calls. Arithmetic is folded, checks that the bounds prove
needless are dropped, loads of known values are forwarded, and unreachable code is never copied.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce

from truetick.compiler.ir import ENDS, F64, I32, I64, LABELS, REF, Access, Function, Op, Value
from truetick.compiler.optimise import memory
from truetick.compiler.optimise.algebra import Algebra
from truetick.compiler.optimise.bounds import exact_bounds
from truetick.compiler.optimise.facts import BOUNDS, MAX, MAX32, MIN, Scope, common_scope
from truetick.compiler.optimise.loops import Loops
from truetick.compiler.optimise.survey import Survey
from truetick.runtime.heap.map import STATIC

_FORMATS = {"u8": "<B", I32: "<I", REF: "<I", I64: "<q", F64: "<d"}
_NOT_PURE = frozenset(
    {"memory.size", "memory.grow", "write", "global.get", "global.set", "get", "set"}
)


@dataclass(slots=True)
class Edge:
    """A way to a label that has not been reached yet."""

    op: Op
    values: list[Value]
    bounds: list[tuple[int, int]]
    scope: Scope
    known: memory.Known


@dataclass(slots=True)
class Frame:
    """A body that is being copied: the function's own, or an inlined callee's."""

    values: dict[Value, Value]
    exit: Op | None = None  # Where an inlined `return` goes.
    handler: Op | None = None
    callers: tuple[int, ...] = ()
    labels: dict[Op, Op] = field(default_factory=dict)

    def label(self, old: Op) -> Op:
        if old not in self.labels:
            self.labels[old] = Op(old.code, [])
        return self.labels[old]


def rewrite(function: Function, survey: Survey, may_inline: bool) -> None:
    Rewriter(function, survey, may_inline).run()


class Rewriter(Algebra):
    def __init__(self, function: Function, survey: Survey, may_inline: bool) -> None:
        super().__init__(survey.constants)
        self.function = function
        self.survey = survey
        self.may_inline = may_inline
        self.frame = Frame({})
        self.edges: dict[Op, list[Edge]] = {}
        self.kept: dict[Op, list[int]] = {}  # Which of its old parameters each loop still has.
        self.known: memory.Known = {}
        self.is_reachable = True
        self.passed: list[tuple[Function, list[tuple[int, int]]]] = []
        self.returned: list[tuple[int, int]] = []

    def run(self) -> None:
        given = self.survey.arguments.get(self.function)
        for number, value in enumerate(self.function.parameters):
            value.low, value.high = given[number] if given else BOUNDS[value.kind]
            if value.kind == I64:
                low, high = self.survey.ranges.of(value)
                if max(low, value.low) <= min(high, value.high):
                    value.low, value.high = max(low, value.low), min(high, value.high)
            is_known = value.kind == I64 and value.low == value.high
            self.frame.values[value] = self.constant(I64, value.low) if is_known else value
        start = self.facts.fork()
        self.copy(self.function.body)
        self.facts.resume(start)  # Leaves each value with the bounds that hold everywhere.
        self.function.body = self.out
        self.survey.results[self.function] = self.returned
        self.survey.passed[self.function] = self.passed

    def copy(self, body: list[Op]) -> None:
        values = self.frame.values
        loops: Loops | None = None
        for op in body:
            code = op.code
            if code in LABELS:
                if code == "loop":
                    loops = loops or Loops(body)
                self.arrive_at(op, loops)
            elif self.is_reachable and code != "const":
                arguments = [values.get(each) or self.adopt(each) for each in op.arguments]
                rule = _RULES.get(code)
                if rule is None:
                    values[op.results[0]] = self.make(code, arguments, op.results[0].kind)
                elif (result := rule(self, op, arguments)) is not None:
                    values[op.results[0]] = result

    def adopt(self, value: Value) -> Value:
        assert value.op is not None and value.op.code == "const"
        self.frame.values[value] = constant = self.constant(value.kind, value.op.detail)
        return constant

    def keep(self, old: Op, arguments: list[Value]) -> None:
        """Copies an operation as it is."""
        op = Op(old.code, arguments, old.detail)
        for result in old.results:
            self.frame.values[result] = self.add_result(op, result.kind, *BOUNDS[result.kind])
        self.out.append(op)
        self.is_reachable = old.code not in ENDS

    def keep_failing(self, old: Op, arguments: list[Value]) -> Op:
        self.keep(old, arguments)
        op, frame = self.out[-1], self.frame
        op.site, op.callers = old.site, old.callers + frame.callers
        op.handler = frame.label(old.handler) if old.handler else frame.handler
        if op.handler is not None:
            self.edges.setdefault(op.handler, []).append(Edge(op, [], [], self.facts.fork(), {}))
        return op

    @staticmethod
    def add_result(op: Op, kind: str, low: int, high: int) -> Value:
        value = Value(kind, op)
        value.low, value.high = low, high
        op.results.append(value)
        return value

    # Control.

    def go(self, label: Op, values: list[Value], condition: Value | None = None) -> None:
        op = Op("jump", [], label) if condition is None else Op("branch", [condition], label)
        self.out.append(op)
        scope = self.facts.fork()
        if label in self.kept:
            op.arguments += [values[number] for number in self.kept[label]]
        else:
            if condition is not None and values:  # Their bounds are tighter where it is taken.
                self.facts.assume(condition, True)
            bounds = [(value.low, value.high) for value in values]
            self.edges.setdefault(label, []).append(Edge(op, values, bounds, scope, self.known))
            if condition is not None and values:
                self.facts.resume(scope)
        if condition is None:
            self.is_reachable = False
        else:
            self.facts.assume(condition, False)

    def jump(self, op: Op, arguments: list[Value]) -> None:
        self.go(self.frame.label(op.detail), arguments)

    def branch(self, op: Op, arguments: list[Value]) -> None:
        condition = arguments[0]
        if condition.high:
            self.go(
                self.frame.label(op.detail), arguments[1:], None if condition.low else condition
            )

    def leave(self, op: Op, arguments: list[Value]) -> None:
        if self.frame.exit is not None:
            self.go(self.frame.exit, arguments)
            return
        bounds = [(value.low, value.high) for value in arguments]
        pairs = zip(bounds, self.returned or bounds)
        self.returned = [(min(a[0], b[0]), max(a[1], b[1])) for a, b in pairs]
        self.keep(op, arguments)

    def arrive_at(self, old: Op, loops: Loops | None) -> None:
        label = self.frame.label(old)
        if loops is None or old not in loops.bodies:
            label.code = "label"
            self.arrive(label, old.results)
            return
        edges = self.join(label)
        if not edges:
            return
        values = self.frame.values

        def outer(value: Value) -> Value | None:
            is_constant = value.op is not None and value.op.code == "const"
            return self.adopt(value) if is_constant else values.get(value)

        kept = self.kept[label] = []
        found: dict[Value, Value] = {}
        for number, parameter in enumerate(old.results):
            first = edges[0].values[number]
            if all(edge.values[number] is first for edge in edges) and loops.is_unchanged(
                parameter
            ):
                found[parameter] = first
            else:
                low, high = loops.bounds(parameter, *_hull(edges, number), outer)
                found[parameter] = self.add_result(label, parameter.kind, low, high)
                kept.append(number)
        values.update(found)
        for edge in edges:
            edge.op.arguments += [edge.values[number] for number in kept]
        self.out.append(label)
        written = memory.spaces_written(loops.bodies[old], self.survey.writes)
        self.known = memory.without(self.known, written)

    def arrive(self, label: Op, parameters: list[Value]) -> None:
        edges = self.join(label)
        if not edges:
            return
        for number, parameter in enumerate(parameters):
            value = edges[0].values[number]
            if any(edge.values[number] is not value for edge in edges):
                value = self.add_result(label, parameter.kind, *_hull(edges, number))
                for edge in edges:
                    edge.op.arguments.append(edge.values[number])
            self.frame.values[parameter] = value
        if len(edges) == 1 and edges[0].op is self.out[-1] and edges[0].op.code == "jump":
            self.out.pop()
        else:
            self.out.append(label)

    def join(self, label: Op) -> list[Edge]:
        """Goes on with what is known on every way to a label."""
        edges = self.edges.pop(label, [])
        if edges:
            self.is_reachable = True
            self.facts.resume(reduce(common_scope, [edge.scope for edge in reversed(edges)]))
            self.known = reduce(memory.in_both, [edge.known for edge in edges])
            if len(edges) == 1 and edges[0].op.code == "branch":
                self.facts.assume(edges[0].op.arguments[0], True)
        return edges

    def call(self, op: Op, arguments: list[Value]) -> None:
        callee: Function = op.detail
        outer = self.frame
        if self.may_inline and self.survey.should_inline(op, arguments, len(self.out)):
            self.function.hot |= callee.hot and any(each.code == "loop" for each in callee.body)
            after = Op("label", [])
            handler = outer.label(op.handler) if op.handler else outer.handler
            callers = ((op.site,) if op.site else ()) + op.callers + outer.callers
            self.frame = Frame(dict(zip(callee.parameters, arguments)), after, handler, callers)
            self.may_inline = False  # Its own calls have been weighed already.
            self.copy(callee.body)
            self.may_inline = True
            self.frame = outer
            self.arrive(after, op.results)
            return
        results = self.keep_failing(op, arguments).results
        if callee.hot:
            self.passed.append((callee, [(value.low, value.high) for value in arguments]))
        for value, bounds in zip(results, self.survey.results.get(callee, ())):
            value.low, value.high = bounds
        self.known = memory.without(self.known, self.survey.writes[callee])
        if callee in self.survey.never_return:
            self.keep(Op("unreachable", []), [])

    # Checks.

    def throw(self, op: Op, arguments: list[Value]) -> None:
        self.keep_failing(op, arguments)

    def guard(self, op: Op, arguments: list[Value]) -> None:
        condition = arguments[0]
        if not condition.high:
            self.keep_failing(replace(op, code="call", results=[]), arguments[1:])
            self.keep(Op("unreachable", []), [])
        elif not condition.low:
            self.keep_failing(op, arguments)
            self.facts.assume(condition, True)

    def index(self, op: Op, arguments: list[Value]) -> Value:
        position, length, *rest = arguments
        if position.high < 0:
            position = self.i64("add", length, position)
        elif position.low < 0:
            key = ("index", position, length)
            return self.facts.recall(key) or self.checked(op, arguments, key, 0, length.high - 1)
        is_inside = self.i64("lt_u", position, length)
        self.guard(replace(op, code="guard", results=[]), [is_inside, *rest])
        return position

    def arithmetic(self, op: Op, arguments: list[Value]) -> Value:
        a, b = arguments
        if op.code != "sub" and (a.low == a.high or (b.low < 0 <= a.low and b.low != b.high)):
            a, b = b, a
        low, high = exact_bounds(op.code, a, b)
        is_trivial = b.low == b.high == (op.code == "mul")
        if is_trivial or (low >= MIN and high <= MAX):
            return self.i64(op.code, a, b)
        key = (op.code, a, b)
        if (result := self.facts.recall(key)) is None:
            result = self.checked(op, [a, b], key, low, high)
            self.out[-1].detail = b.low >= 0
        return result

    def divide(self, op: Op, arguments: list[Value]) -> Value:
        a, b = arguments
        if b.low >= 0 or op.code.endswith("positive"):
            self.facts.limit(b, 1, MAX)
        if b.low > 0:
            return self.floor_divide(a, b) if "div" in op.code else self.floor_modulo(a, b)
        key = (op.code, a, b)
        return self.facts.recall(key) or self.checked(op, arguments, key, MIN, MAX)

    def checked(self, op: Op, arguments: list[Value], key: object, low: int, high: int) -> Value:
        if op.code == "floor_mod":
            self.keep(op, arguments)
        else:
            self.keep_failing(op, arguments)
        result = self.out[-1].results[0]
        if max(low, MIN) < min(high, MAX):
            result.low, result.high = max(low, MIN), min(high, MAX)
        self.facts.remember(key, result)
        return result

    def narrow(self, op: Op, arguments: list[Value]) -> Value:
        """Only loads read through the result, so that everything else sees one value."""
        value = arguments[0]
        if value.op is None or value.op.code not in ("allocate", "const"):
            self.pin(value)
        return value

    def pin(self, value: Value) -> Value:
        self.out.append(Op("narrow", [value]))
        pinned = self.add_result(self.out[-1], value.kind, *BOUNDS[value.kind])
        self.facts.remember(value, pinned)
        return pinned

    # Memory.

    def load(self, op: Op, arguments: list[Value]) -> Value:
        access: Access = op.detail
        kind = op.results[0].kind
        place = _place(access, arguments, kind)
        base, position = place[:2]
        if access.is_fixed:
            data = self.survey.program.data
            if base.low == base.high >= STATIC and (not position or position.low == position.high):
                address = (
                    base.low + access.offset + (position.low * access.stride if position else 0)
                )
                if 0 <= address <= len(data) - 8:
                    number = struct.unpack_from(_FORMATS[access.width], data, address)[0]
                    return self.constant(kind, number)
            found = self.facts.recall((access.space, place))
        else:
            places = self.known.get(access.space)
            found = places.get(place) if places else None
        if found is not None:
            return found
        low, high = _held(access)
        if access.is_closed and access.width == I64:
            low, high = self.survey.ranges.of((access.space, access.offset))
            if low == high:
                return self.constant(I64, low)
        if base in self.facts.expressions:
            arguments[0] = self.facts.recall(base) or self.pin(base)
        self.keep(op, arguments)
        result = self.out[-1].results[0]
        result.low, result.high = low, high
        if access.is_fixed:
            self.facts.remember((access.space, place), result)
        else:
            self.known = memory.after_load(self.known, access, place, result)
        return result

    def store(self, op: Op, arguments: list[Value]) -> None:
        access: Access = op.detail
        value = arguments[-1]
        place = _place(access, arguments, value.kind)
        low, high = _held(access)
        if access.is_size:
            self.facts.limit(value, low, high)
        is_whole = low <= value.low and value.high <= high
        self.keep(op, arguments)
        if access.is_fixed and is_whole:
            self.facts.remember((access.space, place), value)
        else:
            self.known = memory.after_store(self.known, access, place, value if is_whole else None)

    def allocate(self, op: Op, arguments: list[Value]) -> None:
        self.keep_failing(op, arguments).results[0].low = STATIC

    def overwrite(self, op: Op, arguments: list[Value]) -> None:
        self.keep(op, arguments)
        self.known = memory.without(self.known, memory.spaces_written([op], {}))


def _hull(edges: list[Edge], number: int) -> tuple[int, int]:
    bounds = [edge.bounds[number] for edge in edges]
    return min(bounds)[0], max(high for _, high in bounds)


def _place(access: Access, arguments: list[Value], kind: str) -> memory.Place:
    position = arguments[1] if access.stride else None
    return arguments[0], position, access.offset, access.width + (I32 if kind == REF else kind)


def _held(access: Access) -> tuple[int, int]:
    """The bounds of what a load gives."""
    if access.width == "u8":
        return 0, 255
    return (0, MAX32 // 2 + 1) if access.is_size else BOUNDS[access.width]


_RULES: dict[str, Callable[[Rewriter, Op, list[Value]], Value | None]] = {
    "jump": Rewriter.jump,
    "branch": Rewriter.branch,
    "return": Rewriter.leave,
    "call": Rewriter.call,
    "raise": Rewriter.throw,
    "guard": Rewriter.guard,
    "index": Rewriter.index,
    "narrow": Rewriter.narrow,
    "load": Rewriter.load,
    "store": Rewriter.store,
    "allocate": Rewriter.allocate,
    **dict.fromkeys(["add", "sub", "mul"], Rewriter.arithmetic),
    **dict.fromkeys(["floor_div", "floor_mod", "div_positive", "mod_positive"], Rewriter.divide),
    **dict.fromkeys(["memory.copy", "memory.fill", "barrier", "catch"], Rewriter.overwrite),
    **dict.fromkeys([*_NOT_PURE, "unreachable"], Rewriter.keep),
}
