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
from truetick.compiler.infer.typed import Problem, Value
from truetick.compiler.parse.symbols import Function, Parameter

_BY_POSITION = ("positional", "either")
_BY_NAME = ("either", "keyword")
_CONVERTERS = {"int": "as_index", "float": "as_real", "str": "as_text"}


def call(f: Flow, function: Function, given: calls.Arguments, closure: Value | None) -> Value:
    if given.more is not None:
        return _by_length(f, function, given, closure, 0)
    parameters, values = function.code.parameters, given.positional
    if len(values) == len(parameters) and not (given.keywords or given.mapping):
        is_trusted = f.function.module.is_runtime
        for each in parameters:
            if each.kind not in _BY_POSITION or each.variable.is_float:
                break
            if each.accepts and not is_trusted:
                break
        else:  # Most calls need no more than this.
            return calls.run(f, function, [closure, *values] if closure else list(values))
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
                items = [self._checked(parameter, item) for item in positional]
                value, positional = star or sequences.new_tuple(f, items), []
            elif parameter.kind == "double star":
                value = self._gather(from_mapping)
            elif parameter.kind in _BY_POSITION and positional:
                if parameter.kind == "either" and name in self.keywords:
                    self._wrong(f"got multiple values for argument {name!r}")
                value = self._checked(parameter, positional.pop(0))
            elif parameter.kind in _BY_NAME and name in self.keywords:
                value = self._checked(parameter, self.keywords.pop(name))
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

    def _checked(self, parameter: Parameter, value: Value) -> Value:
        """A builtin converts or rejects an argument of another type, and so never meets one."""
        f, name = self.f, self.function.name
        is_operator = name.startswith("__") and name not in ("__new__", "__init__")
        if not parameter.accepts or is_operator or f.function.module.is_runtime:
            return value
        [wanted] = parameter.accepts - {"None"}
        fitting = [getattr(f.types, kind.lower()) for kind in parameter.accepts]
        if wanted == "float":
            fitting += [f.types.int, f.types.bool]
        return f.split(
            value,
            lambda atom: atom.alone in fitting,
            lambda one, fits: one if fits else calls.call_provided(f, _CONVERTERS[wanted], one),
        )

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
            self._wrong(self._missing(parameter))
        if isinstance(default, str):
            assert self.closure is not None
            return objects.field(f, self.closure, default)
        node, at = f.node, f.at
        value = checker.evaluate(f, default)
        f.node, f.at = node, at
        return value

    def _missing(self, first: Parameter) -> str:
        parameters = self.function.code.parameters
        kinds = ("keyword",) if first.kind == "keyword" else _BY_POSITION
        names = [
            repr(p.variable.name)
            for p in parameters[parameters.index(first) :]
            if p.kind in kinds and p.default is None and p.variable.name not in self.keywords
        ] or [repr(first.variable.name)]
        kind = "keyword-only" if first.kind == "keyword" else "positional"
        *others, last = names
        listed = f"{', '.join(others)}{',' * (len(others) > 1)} and {last}" if others else last
        return f"missing {len(names)} required {kind} argument{'s' * bool(others)}: {listed}"

    def _wrong(self, text: str) -> NoReturn:
        f, function = self.f, self.function
        if self.given.more is not None or self.given.mapping is not None:
            raising.fail(f, "TypeError", f"{function}() {text}")
        if function.module.is_runtime and not f.function.is_library:
            owner, _, name = function.qualname.rpartition(".")
            text = f"{owner.lower() if name.startswith('__') else name}() {text}"
            # It may be right in CPython, so a `try` is no reason to let it pass.
            advice = "docs/python.md lists the forms that compile."
            f.spec.failures[f.node] = Problem(f.at, text, advice, may_be_meant=False)
            raising.fail(f, "TypeError", text)
        raising.mistake(f, "TypeError", f"{function}() {text}")
