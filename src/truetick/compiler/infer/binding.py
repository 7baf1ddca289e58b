"""Matches a call's arguments to a function's parameters."""

from __future__ import annotations

from dataclasses import replace
from typing import NoReturn

from truetick.compiler.infer import (
    attributes,
    calls,
    checker,
    numbers,
    objects,
    operators,
    raising,
    sequences,
)
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.parse.symbols import Function, Parameter

_BY_POSITION = ("positional", "either")
_BY_NAME = ("either", "keyword")


def call(f: Flow, function: Function, given: calls.Arguments, closure: Value | None) -> Value:
    if given.more is not None:
        return _by_length(f, function, given, closure, 0)
    return _Binding(f, function, given, closure).call(None)


def _by_length(
    f: Flow, function: Function, given: calls.Arguments, closure: Value | None, taken: int
) -> Value:
    """`f(*items)`: one call for each number of items that could fill a parameter."""
    more, parameters = given.more, function.code.parameters
    assert more is not None
    binding = _Binding(f, function, given, closure)
    is_spent = operators.binary(f, "==", sequences.length(f, more), f.constant(taken))
    named = sum(parameter.kind in _BY_POSITION for parameter in parameters)
    if len(given.positional) < named:

        def longer() -> Value:
            item = sequences.index(f, more, f.constant(taken))
            extended = replace(given, positional=[*given.positional, item])
            return _by_length(f, function, extended, closure, taken + 1)

        return f.choose(is_spent, lambda: binding.call(None), longer)
    if not any(parameter.kind == "star" for parameter in parameters):
        raising.guard(f, is_spent, "TypeError", f"{function.qualname}() got too many arguments")
        return binding.call(None)
    rest = sequences.new_list(f, given.positional[named:])
    tail = sequences.index(f, more, sequences.new_slice(f, f.constant(taken), f.none))
    attributes.call_method(f, rest, "extend", tail)
    return binding.call(calls.call_provided(f, "tuple", rest))


class _Binding:
    def __init__(
        self, f: Flow, function: Function, given: calls.Arguments, closure: Value | None
    ) -> None:
        self.f = f
        self.function = function
        self.given = given
        self.closure = closure
        self.keywords = dict(given.keywords)

    def call(self, star: Value | None) -> Value:
        f, parameters = self.f, self.function.code.parameters
        positional = list(self.given.positional)
        values = [] if self.closure is None else [self.closure]
        from_mapping: list[Value] = []
        for parameter in parameters:
            name = parameter.variable.name
            if parameter.kind == "star":
                value, positional = star or sequences.new_tuple(f, positional), []
            elif parameter.kind == "double star":
                value = self._gather(from_mapping)
            elif parameter.kind in _BY_POSITION and positional:
                if parameter.kind == "either" and name in self.keywords:
                    self._wrong(f"got multiple values for argument {name!r}")
                value = positional.pop(0)
            elif parameter.kind in _BY_NAME and name in self.keywords:
                value = self.keywords.pop(name)
            elif parameter.kind in _BY_NAME and self.given.mapping is not None:
                from_mapping.append(f.constant(name))
                value = self._look_up(parameter, self.given.mapping)
            else:
                value = self._default(parameter)
            values.append(
                numbers.as_annotated_float(f, value) if parameter.variable.is_float else value
            )
        if positional:
            most = sum(parameter.kind in _BY_POSITION for parameter in parameters)
            count = len(self.given.positional)
            takes = f"takes {most} positional argument{'s' * (most != 1)}"
            self._wrong(f"{takes} but {count} {'was' if count == 1 else 'were'} given")
        if self.keywords:
            self._wrong(f"got an unexpected keyword argument {next(iter(self.keywords))!r}")
        if self.given.mapping is not None and not any(p.kind == "double star" for p in parameters):
            spent = operators.binary(
                f, "==", sequences.length(f, self._rest(from_mapping)), f.constant(0)
            )
            raising.guard(
                f, spent, "TypeError", f"{self.function}() got an unexpected keyword argument"
            )
        return calls.run(f, self.function, values)

    def _look_up(self, parameter: Parameter, mapping: Value) -> Value:
        f, key = self.f, self.f.constant(parameter.variable.name)
        return f.choose(
            operators.binary(f, "in", key, mapping),
            lambda: sequences.index(f, mapping, key),
            lambda: self._default(parameter),
        )

    def _rest(self, used: list[Value]) -> Value:
        assert self.given.mapping is not None
        names = sequences.new_tuple(self.f, used)
        return calls.call_provided(self.f, "without_keys", self.given.mapping, names)

    def _gather(self, used: list[Value]) -> Value:
        f, keywords, self.keywords = self.f, self.keywords, {}
        if self.function.code.forwards_keywords and self.given.mapping is None:
            cls = f.program.provided_class("dict")
            return objects.record(f, cls, tuple(keywords), list(keywords.values()))
        node, f.node = f.node, (f.node, "keywords")
        result = calls.call_provided(f, "dict")
        f.node = node
        for name, value in keywords.items():
            attributes.call_method(f, result, "__setitem__", f.constant(name), value)
        if self.given.mapping is not None:
            attributes.call_method(f, result, "update", self._rest(used))
        return result

    def _default(self, parameter: Parameter) -> Value:
        f, default = self.f, parameter.default
        if default is None:
            kind = "keyword-only" if parameter.kind == "keyword" else "positional"
            self._wrong(f"missing 1 required {kind} argument: {parameter.variable.name!r}")
        if isinstance(default, str):
            assert self.closure is not None
            return objects.field(f, self.closure, default)
        node, at = f.node, f.at
        value = checker.evaluate(f, default)
        f.node, f.at = node, at
        return value

    def _wrong(self, text: str) -> NoReturn:
        f, function = self.f, self.function
        if self.given.more is not None or self.given.mapping is not None:
            raising.fail(f, "TypeError", f"{function}() {text}")
        if function.module.is_runtime and not f.function.is_library:
            # It may be right in CPython, so it must not become an error that could be caught.
            f.refuse(f"{function}() {text}", "docs/python.md lists the forms that compile.")
        raising.mistake(f, "TypeError", f"{function}() {text}")
