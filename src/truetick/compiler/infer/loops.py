"""`for`: the cheapest way to walk each kind of thing."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from truetick.compiler.infer import (
    attributes,
    calls,
    checker,
    conditions,
    numbers,
    operators,
    raising,
    sequences,
)
from truetick.compiler.infer.flow import Dead, Flow, Label
from truetick.compiler.infer.typed import Value
from truetick.compiler.parse import tree
from truetick.compiler.parse.symbols import Function

_MAX_UNROLLED = 160  # Syntax nodes, of an author's loop.


@dataclass(slots=True)
class Walker:
    start: Value  # The first position.
    # Leaves for the label if the position is past the end, or gives the item and the next position.
    step: Callable[[Value, Label], tuple[Value, Value]]
    size: int | None = None
    is_endless: bool = False


def walk(f: Flow, node: tree.For) -> Value:
    walkers = [_walker(f, iterable, node) for iterable in node.iterables]
    end = Label()

    def turn(positions: list[Value]) -> list[Value]:
        f.here(node, node.at)
        steps = [walker.step(at, end) for walker, at in zip(walkers, positions, strict=True)]
        for variable, (item, _) in zip(node.variables, steps, strict=True):
            f.bind(variable, item)
        return [following for _, following in steps]

    sizes = [walker.size for walker in walkers if walker.size is not None]
    is_known = sizes and all(walker.size is not None or walker.is_endless for walker in walkers)
    if is_known and (f.function.module.is_runtime or node.size * min(sizes) <= _MAX_UNROLLED):
        positions = [walker.start for walker in walkers]
        with suppress(Dead):
            for _ in range(min(sizes)):
                positions = turn(positions)
                checker.evaluate(f, node.body)
            f.goto(end)
        return f.result_at(end)

    def body() -> None:
        following = turn([f.force(f.variables[counter]) for counter in counters])
        checker.evaluate(f, node.body)
        for counter, position in zip(counters, following, strict=True):
            f.bind(counter, position)

    counters = f.solver.counters.setdefault(node, [tree.Variable("") for _ in walkers])
    for counter, walker in zip(counters, walkers, strict=True):
        f.bind(counter, walker.start)
    f.repeat(node, [*counters, *node.assigned], body)
    return f.result_at(end)


def _walker(f: Flow, iterable: tree.Node, loop: tree.For) -> Walker:
    symbol = getattr(getattr(iterable, "function", None), "symbol", None)
    counts = symbol is f.program.provided("count_from")
    if isinstance(iterable, tree.Call) and (counts or symbol is f.program.provided("range")):
        given = calls.arguments_of(f, iterable)
        bounds = given.positional
        is_plain = not (given.more or given.keywords or given.mapping) and len(bounds) <= 3
        if (
            is_plain
            and all(numbers.is_integer(f, bound) for bound in bounds)
            and (counts or bounds)
        ):
            bounds = [numbers.to_int(f, bound) for bound in bounds]
            return _counter(f, *bounds) if counts else _range(f, bounds)
        value = calls.call(f, checker.evaluate(f, iterable.function), given)
    else:
        value = checker.evaluate(f, iterable)
    f.here(loop, loop.at)
    return _over(f, value)


def _next(f: Flow, position: Value, step: int = 1) -> Value:
    if position.constant is not None:
        return operators.binary(f, "+", position, f.constant(step))
    return f.compute("i64.add", f.types.int, position, f.constant(step))


def _leave_unless(f: Flow, test: Value, end: Label) -> None:
    following = Label()
    conditions.branch_on(f, test, following, end)
    if not f.place(following):
        raise Dead


def _counter(f: Flow, start: Value | None = None) -> Walker:
    def step(position: Value, _: Label) -> tuple[Value, Value]:
        return position, operators.binary(f, "+", position, f.constant(1))

    return Walker(start or f.constant(0), step, is_endless=True)


def _range(f: Flow, bounds: list[Value]) -> Walker:
    start, stop, stride = (
        [f.constant(0), *bounds, f.constant(1)] if len(bounds) == 1 else [*bounds, f.constant(1)]
    )[:3]
    zero = f.constant(0)
    nonzero = operators.binary(f, "!=", stride, zero)
    raising.guard(f, nonzero, "ValueError", "range() arg 3 must not be zero")

    def step(position: Value, end: Label) -> tuple[Value, Value]:
        more = f.choose(
            operators.binary(f, ">", stride, zero),
            lambda: operators.binary(f, "<", position, stop),
            lambda: operators.binary(f, ">", position, stop),
        )
        _leave_unless(f, more, end)
        if stride.constant in (1, -1):
            return position, _next(f, position, stride.constant)
        return position, operators.binary(f, "+", position, stride)

    return Walker(start, step)


def _over(f: Flow, value: Value) -> Walker:
    something = [atom for atom in value.type.atoms if atom is not f.types.none.only]
    value = raising.require(f, value, something, "TypeError", "'NoneType' object is not iterable")
    atom = value.type.only
    if atom is not None and not atom.cls.find("__iter__"):
        if (simple := operators.plain(f, value)) is not None:
            return _over(f, simple)
        if not atom.cls.find("__getitem__") and not atom.cls.find("_more"):
            raising.mistake(f, "TypeError", f"{atom.cls.name!r} object is not iterable")
    if _is_sequence(f, value):
        return _sequence(f, value)
    if all(_is_sequence(f, Value(each.alone)) for each in value.type.atoms):
        return _one_of_sequences(f, value)
    if atom is not None and _is_ours(atom.cls.find("_more")):
        iterates = atom.cls.find("__iter__")
        if iterates is None or _is_ours(iterates):
            return _cursor(f, value)
    return _iterator(f, calls.call_provided(f, "iterate", value))


def _is_ours(member: object) -> bool:
    return isinstance(member, Function) and member.module.is_runtime


def _is_sequence(f: Flow, value: Value) -> bool:
    return sequences.is_fixed(f, value) or sequences.has_array(f, value)


def _one_of_sequences(f: Flow, value: Value) -> Walker:
    """As in `for x in table.get(key, ())`."""

    def step(position: Value, end: Label) -> tuple[Value, Value]:
        item = f.each_atom(value, lambda one, _: _sequence(f, one).step(position, end)[0])
        return item, _next(f, position)

    return Walker(f.constant(0), step)


def _sequence(f: Flow, value: Value) -> Walker:
    def step(position: Value, end: Label) -> tuple[Value, Value]:
        _leave_unless(f, operators.binary(f, "<", position, sequences.length(f, value)), end)
        return sequences.item_at(f, value, position), _next(f, position)

    size = sequences.length(f, value).constant if sequences.is_fixed(f, value) else None
    return Walker(f.constant(0), step, size)


def _cursor(f: Flow, value: Value) -> Walker:
    cls = value.type.atoms[0].cls
    state = attributes.call_method(f, value, "_begin") if cls.find("_begin") else f.none

    def step(position: Value, end: Label) -> tuple[Value, Value]:
        if cls.find("_skip"):
            position = attributes.call_method(f, value, "_skip", position)
        _leave_unless(f, attributes.call_method(f, value, "_more", position, state), end)
        return attributes.call_method(f, value, "_at", position), _next(f, position)

    return Walker(f.constant(0), step)


def _iterator(f: Flow, iterator: Value) -> Walker:
    def step(position: Value, end: Label) -> tuple[Value, Value]:
        _leave_unless(f, attributes.call_method(f, iterator, "_advance"), end)
        return attributes.get(f, iterator, "_current"), position

    return Walker(f.none, step)
