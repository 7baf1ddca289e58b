"""Locals, globals and what closures capture."""

from __future__ import annotations

import ast

from truetick.compiler.infer import checker, numbers, objects, raising
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import NEVER, Instance
from truetick.compiler.parse import scopes, tree
from truetick.compiler.parse.symbols import Code, Global, Lacking, Symbol

_BOXED = "value"


def captured(name: str) -> str:
    """The closure's field for a variable, which no attribute can be named."""
    return f"<{name}>"


def enter(f: Flow, code: Code, parameters: list[Value]) -> None:
    if code.closure is not None:
        closure, *parameters = parameters
        f.bind(code.closure, closure)
        for variable in code.captures:
            f.bind(variable, objects.field(f, closure, captured(variable.name)))
    for parameter, value in zip(code.parameters, parameters, strict=True):
        f.bind(parameter.variable, value)


def declare(f: Flow, declared: list[tree.Variable]) -> Value:
    code = f.function.code
    for variable in declared:
        if variable.boxed:
            atom = f.instance(f.program.provided_class("object"), variable)
            atom.role = "box"
            given = variable in code.captures or any(
                p.variable is variable for p in code.parameters
            )
            first = {_BOXED: f.force(f.variables[variable])} if given else {}
            if not variable.set_before_use:
                f.types.widen(f.types.cell(atom, _BOXED), f.types.unset)
            f.bind(variable, objects.new(f, atom, first))
    return f.none


def load(f: Flow, node: tree.Local) -> Value:
    variable = node.variable
    value = f.force(f.variables.get(variable))
    if variable.boxed:
        value = objects.field(f, value, _BOXED)
    if f.types.unset.only in value.type.atoms:
        f.at = node.at or f.at
        name, code = variable.name, f.function.code
        kind = "UnboundLocalError"
        text = f"cannot access local variable {name!r} where it is not associated with a value"
        if f.function.name == "<module>":
            kind, text = "NameError", f"name {name!r} is not defined"
        elif variable in code.captures and not f.function.is_resumable:
            kind, text = "NameError", text.replace("local", "free") + " in enclosing scope"
        value = raising.require_set(f, value, kind, text)
        if not variable.boxed:
            f.bind(variable, value)
    if value.type.only is None and not variable.boxed:
        f.holders[value] = variable
    return value


def store(f: Flow, variable: tree.Variable, value: Value) -> Value:
    if variable.is_float:
        value = numbers.as_annotated_float(f, value)
    if variable.boxed:
        objects.set_field(f, f.force(f.variables[variable]), _BOXED, value)
    else:
        f.assign(variable, value)
    return f.none


def named(f: Flow, symbol: Symbol, at: ast.AST | None = None) -> Value:
    if isinstance(symbol, Lacking):
        f.refuse(symbol.reason, symbol.advice)
    if not isinstance(symbol, Global):
        return Value(f.types.singleton(symbol))
    if symbol.constant is not None:
        return checker.evaluate(f, scopes.named(symbol, at))
    f.at = at or f.at
    if symbol.module.is_runtime and symbol.name == "NotImplemented":
        return Value(f.types.not_implemented)
    text = f"name {symbol.name!r} is not defined"
    return raising.require_set(f, read_global(f, symbol), "NameError", text)


def _initialise(f: Flow, symbol: Global) -> None:
    if symbol.initialiser is not None and symbol.initialiser is not f.function:
        f.emit("initialise", [], f.solver.spec(symbol.initialiser, [], None))


def read_global(f: Flow, symbol: Global) -> Value:
    _initialise(f, symbol)
    known = f.read(f.solver.global_cell(symbol))
    if symbol.initialiser is None:
        thrower, arguments = raising.thrower(f, "NameError", f"name {symbol.name!r} is not defined")
        f.emit("require_global", arguments, (symbol, thrower))
    if known is NEVER:
        f.end("unreachable", [])
    return f.produce("get_global", [], symbol, known)


def store_global(f: Flow, symbol: Global, value: Value, always_runs: bool = False) -> Value:
    if symbol.is_float:
        value = numbers.as_annotated_float(f, value)
    if f.function.name != "<module>" or not f.function.is_library:
        _initialise(f, symbol)
    f.types.widen(f.solver.global_cell(symbol), value.type)
    f.emit("set_global", [value], (symbol, always_runs))
    return f.none


def close_over(f: Flow, node: tree.Closure) -> Value:
    function = node.function
    code = function.code
    if code.closure is None:
        return Value(f.types.singleton(function))
    fields = {name: checker.evaluate(f, default) for name, default in node.defaults}
    for variable in code.captures:
        fields[captured(variable.name)] = f.force(f.variables.get(variable))
    kind = "generator" if function.is_resumable else "function"
    atom: Instance = f.instance(f.program.provided_class(kind), node)
    atom.function = function
    if function.is_resumable:
        fields |= {"_sent": f.none, "_result": f.none, "_started": f.constant(False)}
    return objects.new(f, atom, fields)
