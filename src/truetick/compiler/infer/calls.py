"""Calls: of functions, closures, methods and classes."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field

from truetick.compiler.infer import (
    attributes,
    binding,
    checker,
    intrinsics,
    objects,
    raising,
    sequences,
    statics,
    variables,
)
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, Atom, Instance, Record
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.symbols import Function


@dataclass(slots=True)
class Arguments:
    positional: list[Value]
    keywords: dict[str, Value] = field(default_factory=dict)
    more: Value | None = None  # A list of further positional arguments.
    mapping: Value | None = None  # A dict of further keywords.

    def after(self, first: Value) -> Arguments:
        return Arguments([first, *self.positional], self.keywords, self.more, self.mapping)


def evaluate(f: Flow, node: tree.Call) -> Value:
    target = node.function
    if not isinstance(target, tree.Attribute):
        function = checker.evaluate(f, target)
        result = call(f, function, arguments_of(f, node))
    else:
        owner = checker.evaluate(f, target.owner)
        f.here(target, target.at)
        if (receivers := _with_method(f, owner, target.name)) is None:
            function = attributes.get(f, owner, target.name)
            f.spec.successes.add(target)
            result = call(f, function, arguments_of(f, node))
        else:
            f.spec.successes.add(target)
            result = attributes.call_with(f, receivers, target.name, arguments_of(f, node))
    f.spec.successes.add(node)
    return result


def _with_method(f: Flow, owner: Value, name: str) -> Value | None:
    """The owner, if it is a union whose methods can be called with no bound method made."""
    if name == "__setitem__" and sequences.has_array(f, owner):
        return owner
    if owner.type.only is not None:
        return None
    places = {atom: attributes.locate(f, atom, name) for atom in owner.type.atoms}
    found = [place for place in places.values() if not place.is_missing]
    if not found or any(place.cell for place in found):
        return None
    return f.split(
        owner,
        lambda atom: atom if places[atom].is_missing else None,
        lambda one, lacking: attributes.missing(f, one, name) if lacking else one,
    )


def arguments_of(f: Flow, node: tree.Call) -> Arguments:
    positional, more = sequences.spread(f, node.arguments, node)
    arguments = Arguments(positional, more=more)
    for name, given in node.keywords:
        value = checker.evaluate(f, given)
        atom = value.type.only
        if name is not None:
            arguments.keywords[name] = value
        elif isinstance(atom, Record) and atom.cls.name == "dict":
            arguments.keywords.update(zip(atom.names, objects.parts(f, value), strict=True))
        elif arguments.mapping is None:
            arguments.mapping = value
        else:
            arguments.mapping = call_provided(f, "both_keywords", arguments.mapping, value)
    f.here(node.site or node, node.at)
    return arguments


def call(f: Flow, function: Value, arguments: Arguments) -> Value:
    def one_call(callee: Value, atom: Atom) -> Value:
        if (code := statics.function_of(atom)) is not None:
            return invoke(f, code, arguments, callee if isinstance(atom, Instance) else None)
        if isinstance(atom, Record) and atom.names == BOUND:
            method, receiver = objects.parts(f, callee)
            return call(f, method, arguments.after(receiver))
        if (cls := statics.class_named(atom)) is not None:
            return _instantiate(f, cls, callee, arguments)
        if atom.cls.find("__call__") is None:
            raising.mistake(f, "TypeError", f"{atom.cls.name!r} object is not callable")
        return attributes.call_with(f, callee, "__call__", arguments)

    return f.each_atom(function, one_call)


def call_provided(f: Flow, name: str, *given: Value) -> Value:
    return call(f, variables.named(f, f.program.provided(name)), Arguments(list(given)))


def invoke(
    f: Flow, function: Function, arguments: Arguments, closure: Value | None = None
) -> Value:
    if function.module.is_runtime and (intrinsic := intrinsics.find(function)):
        if not f.function.module.is_runtime:
            _check_count(f, function, arguments)
        return intrinsic(f, *arguments.positional, **arguments.keywords)
    return binding.call(f, function, arguments, closure)


def _check_count(f: Flow, function: Function, given: Arguments) -> None:
    assert isinstance(function.at, ast.FunctionDef)
    signature = function.at.args
    most = len(signature.posonlyargs) + len(signature.args)
    if given.more or given.mapping:
        f.refuse(f"{function}() cannot take `*` or `**`", "Write its arguments out.")
    count = len(given.positional)
    if not most - len(signature.defaults) <= count <= most or (
        given.keywords and not signature.kwarg
    ):
        wanted = "exactly one argument" if most == 1 else f"{most} arguments"
        raising.mistake(f, "TypeError", f"{function}() takes {wanted} ({count} given)")


def run(f: Flow, function: Function, values: list[Value]) -> Value:
    """Calls with exactly one value for each parameter."""
    spec = f.solver.spec(function, [value.type for value in values], f.spec)
    return f.produce("call", values, spec, f.read(spec.result))


def _own(cls: Class, name: str) -> bool:
    return any(name in base.members for base in cls.mro[:-1])


def _instantiate(f: Flow, cls: Class, named: Value, arguments: Arguments) -> Value:
    if cls is f.types.array_class:
        return objects.new_array(f, [])
    if any("TypedDict" in base.markers for base in cls.mro):
        return call(f, variables.named(f, f.program.provided("dict")), arguments)
    if missing := cls.abstract_methods:
        methods = "method" + "s" * (len(missing) > 1)
        text = f"Can't instantiate abstract class {cls.name} with abstract {methods} "
        raising.mistake(f, "TypeError", text + ", ".join(missing))
    if _own(cls, "__new__"):
        made = call(f, statics.get(f, named, "__new__"), arguments.after(named))
    else:
        made = objects.new(f, f.instance(cls), {})
        if not cls.module.is_runtime and cls.find("_allocated_"):
            attributes.call_method(f, made, "_allocated_")  # Its `__init__` may skip its base's.
        if not _own(cls, "__init__") and (arguments.positional or arguments.keywords):
            raising.mistake(f, "TypeError", f"{cls.name}() takes no arguments")
    if cls.is_enum:
        return made  # A member that exists already.

    def initialise(one: Value, atom: Atom) -> Value:
        is_due = cls in atom.cls.mro and _own(atom.cls, "__init__")
        return attributes.call_with(f, one, "__init__", arguments) if is_due else f.none

    if any(_own(atom.cls, "__init__") for atom in made.type.atoms):
        f.each_atom(made, initialise)
    return made
