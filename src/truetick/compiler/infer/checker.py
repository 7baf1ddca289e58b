"""Walks a function's tree: statements and variables here, the rest in the modules beside it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from truetick.compiler.errors import CompileError
from truetick.compiler.infer import (
    attributes,
    calls,
    conditions,
    loops,
    numbers,
    operators,
    raising,
    sequences,
    variables,
)
from truetick.compiler.infer.flow import Dead, Flow, Label
from truetick.compiler.infer.solver import Solver
from truetick.compiler.infer.typed import Problem, Spec, Value
from truetick.compiler.parse import tree


def check(solver: Solver, spec: Spec) -> None:
    f = Flow(solver, spec)
    spec.refusals, spec.failures, spec.successes = [], {}, set()
    parameters = [Value(solver.types.latest(given)) for given in spec.types]
    with suppress(Dead):
        try:
            code = spec.function.code
            variables.enter(f, code, parameters)
            evaluate(f, code.body)
            _leave(f, f.none)
        except CompileError as error:
            _refuse(f, error)
    spec.parameters, spec.ops = parameters, f.ops


def evaluate(f: Flow, node: tree.Node) -> Value:
    return _RULES[type(node)](f, node)


def _leave(f: Flow, value: Value) -> Value:
    if f.function.code.returns_float:
        value = numbers.as_annotated_float(f, value)
    f.types.widen(f.spec.result, value.type)
    f.end("return", [value])


def _refuse(f: Flow, error: CompileError) -> Value:
    f.spec.refusals.append(Problem(f.at, error.reason, error=error))
    f.end("unreachable", [])


def _do(f: Flow, node: tree.Do) -> Value:
    value = f.none
    for step in node.steps:
        value = _RULES[type(step)](f, step)
    return value


def _if(f: Flow, node: tree.If) -> Value:
    yes, no, end = Label(), Label(), Label()
    conditions.branch(f, node.test, yes, no)
    for label, arm in ((yes, node.then), (no, node.otherwise)):
        if f.place(label):
            try:
                value = evaluate(f, arm)
                f.goto(end, value if node.has_value else None)
            except Dead:
                pass
    return f.result_at(end)


def _block(f: Flow, node: tree.Block) -> Value:
    end = f.targets[node.end] = Label()
    try:
        evaluate(f, node.body)
        f.goto(end)
    except Dead:
        pass
    return f.result_at(end)


def _loop(f: Flow, node: tree.Loop) -> Value:
    f.repeat(node, node.assigned, lambda: evaluate(f, node.body))
    raise Dead


def _jump(f: Flow, node: tree.Jump) -> Value:
    f.goto(f.targets[node.target])
    raise Dead


def _suspend(f: Flow, node: tree.Suspend) -> Value:
    f.types.widen(f.spec.result, f.types.bool)
    f.emit("suspend", [])
    return f.none


def _operation(run: Callable[..., Value], *parts: str) -> Callable[[Flow, Any], Value]:
    """The rule for a node that evaluates these parts, then does one thing that may fail."""

    def rule(f: Flow, node: Any) -> Value:
        values = [evaluate(f, getattr(node, part)) for part in parts]
        f.here(node, node.at)
        result = run(f, node, *values)
        f.spec.successes.add(node)
        return result

    return rule


_RULES: dict[type, Callable[[Flow, Any], Value]] = {
    tree.Const: lambda f, node: f.constant(node.value),
    tree.Unbound: lambda f, _: f.unset,
    tree.Local: lambda f, node: variables.load(f, node),
    tree.Named: lambda f, node: variables.named(f, node.symbol, node.at),
    tree.Declare: lambda f, node: variables.declare(f, node.variables),
    tree.SetLocal: lambda f, node: variables.store(f, node.variable, evaluate(f, node.value)),
    tree.SetGlobal: lambda f, node: variables.store_global(
        f, node.target, evaluate(f, node.value), node.always_runs
    ),
    tree.Closure: lambda f, node: variables.close_over(f, node),
    tree.Attribute: _operation(lambda f, n, owner: attributes.get(f, owner, n.name), "owner"),
    tree.SetAttribute: _operation(
        lambda f, n, value, owner: attributes.assign(f, owner, n.name, value), "value", "owner"
    ),
    tree.Super: _operation(
        lambda f, n, receiver, after: attributes.inherited(f, receiver, after, n.name),
        "receiver",
        "after",
    ),
    tree.Call: lambda f, node: calls.evaluate(f, node),
    tree.Binary: _operation(
        lambda f, n, a, b: operators.binary(f, n.operator, a, b, n.in_place), "left", "right"
    ),
    tree.Unary: _operation(lambda f, n, a: operators.unary(f, n.operator, a), "operand"),
    tree.Not: lambda f, node: conditions.negation(f, node),
    tree.Logical: lambda f, node: conditions.logical(f, node),
    tree.Index: _operation(lambda f, _, a, i: sequences.index(f, a, i), "owner", "index"),
    tree.Display: lambda f, node: sequences.display(f, node),
    tree.Unpack: _operation(lambda f, n, a: sequences.unpack(f, a, n.count, n.star), "value"),
    tree.Do: _do,
    tree.If: _if,
    tree.Block: _block,
    tree.Loop: _loop,
    tree.For: lambda f, node: loops.walk(f, node),
    tree.Jump: _jump,
    tree.Return: lambda f, node: _leave(f, evaluate(f, node.value)),
    tree.Raise: _operation(lambda f, n, error: raising.throw(f, error, n.again), "value"),
    tree.Try: lambda f, node: raising.guarded(f, node),
    tree.Suspend: _suspend,
    tree.Refuse: lambda f, node: _refuse(f, node.error),
}
