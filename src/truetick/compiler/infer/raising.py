"""Raising and catching. What would be an error in CPython is raised when it is reached."""

from __future__ import annotations

from contextlib import suppress
from typing import NoReturn

from truetick.compiler.infer import calls, checker
from truetick.compiler.infer.flow import Dead, Flow, Held, Joined, Label
from truetick.compiler.infer.typed import Op, Problem, Slot, Spec, Value
from truetick.compiler.infer.types import NEVER, Atom, Singleton
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class


def thrower(f: Flow, kind: str, text: str | Value) -> tuple[Spec, list[Value]]:
    """The function that raises this error, and its arguments."""
    cls = Value(f.types.singleton(f.program.provided_class(kind)))
    arguments = [cls, f.constant(text) if isinstance(text, str) else text]
    function = f.program.provided_function("throw")
    return f.solver.spec(function, [cls.type, f.types.str], f.spec), arguments


def guard(f: Flow, condition: Value, kind: str, text: str) -> None:
    if condition.constant is None:
        spec, arguments = thrower(f, kind, text)
        f.emit("guard", [condition, *arguments], spec)
    elif not condition.constant:
        fail(f, kind, text)


def fail(f: Flow, kind: str, text: str) -> NoReturn:
    spec, arguments = thrower(f, kind, text)
    f.emit("guard", [f.constant(False), *arguments], spec)
    f.end("unreachable", [])


def mistake(f: Flow, kind: str, text: str, advice: str = "", attribute: str = "") -> NoReturn:
    """Fails, and is a compile error too if the author's code here can do nothing else."""
    if f.handler is None and not f.function.is_library and "NoneType" not in text:
        f.spec.failures[f.node] = Problem(f.at, text, advice, attribute=attribute)
    fail(f, kind, text)


def require(f: Flow, value: Value, atoms: list[Atom], kind: str, text: str) -> Value:
    """The value, which must be one of these."""
    guard(f, f.is_one_of(value, atoms), kind, text)
    return f.narrow(value, atoms)


def require_set(f: Flow, value: Value, kind: str, text: str) -> Value:
    unset = f.types.unset.only
    if unset not in value.type.atoms:
        return value
    return require(f, value, [atom for atom in value.type.atoms if atom is not unset], kind, text)


def throw(f: Flow, error: Value, again: bool) -> Value:
    def sort(atom: Atom) -> str:
        if isinstance(atom, Singleton) and isinstance(atom.value, Class):
            return "class" if atom.value.derives_from("BaseException") else ""
        return "instance" if atom.cls.derives_from("BaseException") else ""

    def instance(value: Value, kind: str) -> Value:
        if not kind:
            mistake(f, "TypeError", "exceptions must derive from BaseException")
        return calls.call(f, value, calls.Arguments([])) if kind == "class" else value

    error = f.split(error, sort, instance)
    f.types.widen(f.solver.raised, error.type)
    f.end("raise", [error], again)


def guarded(f: Flow, node: tree.Try) -> Value:
    handler, outer, end = Op("label", []), f.handler, Label()
    before = dict(f.variables)
    writes: dict[tree.Variable, list[tuple[Op, Held]]] = {
        variable: [(f.emit("set", [], Slot()), before.get(variable, f.unset))]
        for variable in node.assigned
        if not variable.boxed
    }
    f.watched.append(writes)
    f.handler = handler
    with suppress(Dead):
        checker.evaluate(f, node.body)
        f.goto(end)
    f.handler = outer
    f.watched.pop()
    f.ops.append(handler)
    f.variables = before
    for variable, made in writes.items():
        f.bind(variable, _from_slot(f, made))
    with suppress(Dead):
        f.bind(node.caught, f.produce("catch", [], None, f.read(f.solver.raised)))
        checker.evaluate(f, node.handler)
        f.goto(end)
    return f.result_at(end)


def _from_slot(f: Flow, writes: list[tuple[Op, Held]]) -> Joined:
    slot = Slot()
    read = f.emit("get", [], slot)

    def make(joined: Joined) -> Value:
        values = [f.force(held) for _, held in writes]
        if slot.type is NEVER:  # Forcing the values may have led back here, through a loop.
            slot.type = f.union_of(values)
            for (op, _), value in zip(writes, values, strict=True):
                op.arguments, op.detail = [value], slot
            read.results.append(Value(slot.type))
        return read.results[0]

    return Joined(make)
