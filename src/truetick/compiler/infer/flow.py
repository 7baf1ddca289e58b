"""Builds one function's operations, and tracks what each variable holds along each path.

Where paths meet, a variable is joined only if it is read later. So a name that is reused for
something else never mixes the two types.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NoReturn, TypeVar

from truetick.compiler.infer.solver import Solver
from truetick.compiler.infer.typed import Op, Problem, Slot, Spec, Value
from truetick.compiler.infer.types import NEVER, Atom, Cell, Instance, Singleton, Type
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class

K = TypeVar("K", bound=Hashable)


class Dead(Exception):
    """Control does not get past this point."""


class Joined:
    """A variable's value where paths meet, not worked out yet."""

    __slots__ = ("make", "value")

    def __init__(self, make: Callable[[Joined], Value]) -> None:
        self.make = make
        self.value: Value | None = None


Held = Value | Joined
Variables = dict[tree.Variable, Held]


class Label:
    __slots__ = ("edges", "op", "values")

    def __init__(self, code: str = "label") -> None:
        self.op = Op(code, [])
        self.edges: list[tuple[Op, Variables]] = []
        self.values: list[Value] = []  # One from each edge, if it is an expression that ends here.


class Flow:
    def __init__(self, solver: Solver, spec: Spec) -> None:
        self.solver = solver
        self.program = solver.program
        self.types = solver.types
        self.spec = spec
        self.function = spec.function
        self.ops: list[Op] = []
        self.variables: Variables = {}
        self._owns_variables = True
        self.targets: dict[tree.Target, Label] = {}
        self.handler: Op | None = None
        self.watched: list[dict[tree.Variable, list[tuple[Op, Held]]]] = []
        self.at: ast.AST | None = None
        self.node: Hashable = None  # Names the objects that are made here.
        self.literals: dict[Value, list[Value]] = {}  # The items of long tuples that are made here.
        self.holders: dict[Value, tree.Variable] = {}
        self.tests: dict[Value, tuple[Value, list[Atom]]] = {}  # What a true result would prove.
        self.none = Value(self.types.none)
        self.unset = Value(self.types.unset)

    def here(self, node: Hashable, at: ast.AST | None) -> None:
        self.node, self.at = node, at or self.at

    def constant(self, value: object) -> Value:
        if value is None:
            return self.none
        return Value(getattr(self.types, type(value).__name__), value)

    def emit(self, code: str, arguments: list[Value], detail: Any = None) -> Op:
        op = Op(code, arguments, detail, [], self.at, self.handler)
        self.ops.append(op)
        return op

    def produce(self, code: str, arguments: list[Value], detail: Any, result: Type) -> Value:
        op = self.emit(code, arguments, detail)
        if result is NEVER:
            self.end("unreachable", [])
        op.results.append(Value(result))
        return op.results[0]

    def compute(self, instruction: str, result: Type, *arguments: Value) -> Value:
        return self.produce("compute", list(arguments), instruction, result)

    def end(self, code: str, arguments: list[Value], detail: Any = None) -> NoReturn:
        self.emit(code, arguments, detail)
        raise Dead

    def refuse(self, reason: str, advice: str = "") -> NoReturn:
        self.spec.refusals.append(Problem(self.at, reason, advice))
        self.end("unreachable", [])

    def read(self, cell: Cell) -> Type:
        cell.readers[self.spec] = None
        return cell.type

    def instance(self, cls: Class, site: Hashable = None) -> Instance:
        """The atom of an object that is made here."""
        if site is None and not cls.is_generic:
            return self.types.instance(cls, None, False, {})
        key = self.spec, site or self.node
        return self.types.instance(cls, key, site is None, self.spec.lineage)

    # Variables.

    def bind(self, variable: tree.Variable, held: Held) -> None:
        if not self._owns_variables:
            self.variables, self._owns_variables = dict(self.variables), True
        self.variables[variable] = held

    def assign(self, variable: tree.Variable, value: Value) -> None:
        self.bind(variable, value)
        for watched in self.watched:
            if variable in watched:
                watched[variable].append((self.emit("set", [], Slot()), value))

    def force(self, held: Held | None) -> Value:
        if held is None:
            return self.unset
        if isinstance(held, Value):
            return held
        if held.value is None:
            held.value = held.make(held)
        return held.value

    def union_of(self, values: Iterable[Value]) -> Type:
        joined = NEVER
        for value in values:
            joined = self.types.union(joined, value.type)
        return joined

    # Control.

    def goto(self, label: Label, value: Value | None = None) -> None:
        self._edge(self.emit("jump", [], label.op), label)
        if value is not None:
            label.values.append(value)

    def unless(self, condition: Value, label: Label) -> None:
        self._edge(self.emit("unless", [condition], label.op), label)

    def _edge(self, op: Op, label: Label) -> None:
        label.edges.append((op, self.variables))
        self._owns_variables = False

    def place(self, label: Label) -> bool:
        """Goes on at a label, if anything leads to it."""
        if not label.edges:
            return False
        jump, first = label.edges[0]
        if len(label.edges) == 1 and jump.code == "jump" and self.ops[-1] is jump:
            self.ops.pop()
        else:
            self.ops.append(label.op)
        self.variables, self._owns_variables = first, False
        others = [variables for _, variables in label.edges if variables is not first]
        changed: dict[tree.Variable, None] = {}
        for other in others:
            changed.update({v: None for v, held in other.items() if first.get(v) is not held})
            changed.update({v: None for v in first if v not in other})
        for variable in changed:
            self.bind(variable, self._joined(label, variable))
        return True

    def _joined(self, label: Label, variable: tree.Variable) -> Joined:
        return Joined(
            lambda _: self._meet(label, [self.force(held.get(variable)) for _, held in label.edges])
        )

    def _meet(self, label: Label, values: list[Value]) -> Value:
        first = values[0]
        if all(value is first for value in values):
            return first
        joined = self.union_of(values)
        origin = first.origin
        if joined is self.types.latest(origin.type) and all(v.origin is origin for v in values):
            return origin
        result = Value(joined)
        if not isinstance(joined.only, Singleton):
            label.op.results.append(result)
            for (op, _), value in zip(label.edges, values, strict=True):
                op.arguments.append(value)
        return result

    def result_at(self, label: Label) -> Value:
        """Goes on at a label, with the value that its jumps brought."""
        if not self.place(label):
            raise Dead
        return self._meet(label, label.values) if label.values else self.none

    def attempt(self, label: Label, run: Callable[[], Value | None]) -> None:
        """Runs one path, which then goes to the label if it has not ended."""
        try:
            self.goto(label, run())
        except Dead:
            pass

    def choose(self, test: Value, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        if test.constant is not None:
            return then() if test.constant else other()
        no, end = Label(), Label()
        self.unless(test, no)
        self.attempt(end, then)
        self.place(no)
        self.attempt(end, other)
        return self.result_at(end)

    # Unions.

    def narrow(self, value: Value, atoms: Iterable[Atom]) -> Value:
        """The same value, now known to be one of these."""
        narrower = self.types.subset(atoms)
        if narrower is value.type:
            return value
        result = self.produce("narrow", [value], None, narrower)
        result.origin = value.origin
        return result

    def is_one_of(self, value: Value, atoms: list[Atom]) -> Value:
        if len(atoms) in (0, len(value.type.atoms)):
            return self.constant(bool(atoms))
        result = self.produce("is_one_of", [value], self.types.subset(atoms), self.types.bool)
        self.tests[result] = value, atoms
        return result

    def split(
        self, value: Value, key: Callable[[Atom], K], each: Callable[[Value, K], Value]
    ) -> Value:
        """Takes one path for each group of the value's atoms that have the same key."""
        if value.type.only is not None:
            return each(value, key(value.type.only))
        groups: dict[K, list[Atom]] = {}
        for atom in value.type.atoms:
            groups.setdefault(key(atom), []).append(atom)
        if len(groups) == 1:
            return each(value, next(iter(groups)))
        end, at, node = Label(), self.at, self.node
        ordered = sorted(groups.items(), key=lambda group: len(group[1]))
        for number, (found, atoms) in enumerate(ordered, 1):
            self.at, self.node = at, node
            following = Label()
            if number < len(ordered):
                self.unless(self.is_one_of(value, atoms), following)
            try:
                self.goto(end, each(self.narrow(value, atoms), found))
            except Dead:
                pass
            self.place(following)
        return self.result_at(end)

    def each_atom(self, value: Value, each: Callable[[Value, Atom], Value]) -> Value:
        only = value.type.only
        return each(value, only) if only is not None else self.split(value, lambda atom: atom, each)

    # Loops.

    def repeat(self, key: Hashable, assigned: list[tree.Variable], body: Callable[[], Any]) -> None:
        """Runs `body` until it jumps out. Types at the top are those of the last check."""
        head = Label("loop")
        self.goto(head)
        self.ops.append(head.op)
        carried: list[tuple[tree.Variable, Value]] = []
        is_closed = False

        def close(variable: tree.Variable, parameter: Value, place: int) -> None:
            for jump, held in head.edges[1:]:
                jump.arguments += [self.none] * (place + 1 - len(jump.arguments))
                value = jump.arguments[place] = self.force(held.get(variable))
                known = self.spec.loop_types[key, variable]
                wider = self.spec.loop_types[key, variable] = self.types.union(known, value.type)
                if wider is not self.types.latest(parameter.type):
                    self.solver.wake(self.spec)

        def carry(variable: tree.Variable) -> Joined:
            def make(joined: Joined) -> Value:
                entry, held = head.edges[0]
                first = self.force(held.get(variable))
                known = self.spec.loop_types.get((key, variable), NEVER)
                known = self.spec.loop_types[key, variable] = self.types.union(known, first.type)
                parameter = joined.value = Value(known)
                head.op.results.append(parameter)
                entry.arguments.append(first)
                carried.append((variable, parameter))
                if is_closed:
                    close(variable, parameter, len(carried) - 1)
                return parameter

            return Joined(make)

        for variable in assigned:
            if not variable.boxed:
                self.bind(variable, carry(variable))
        try:
            body()
            self.goto(head)
        except Dead:
            pass
        is_closed = True
        for place, (variable, parameter) in enumerate(list(carried)):
            close(variable, parameter, place)
