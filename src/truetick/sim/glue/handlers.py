"""Writes `engine.handlers`, which gives an event to the `on_*` methods that want it."""

import inspect
import types
import typing
from typing import Any

from truetick.sim.glue.names import Names, indented
from truetick.sim.survey import Survey


def handlers_source(survey: Survey) -> str:
    names = Names()
    kinds = [*survey.classes]
    for module, name in (("events", "CommandRefused"), ("events", "Unlocked")):
        kinds.append(survey.library(f"truetick.engine.{module}", name))
    by_name = {kind.__name__.lower(): kind for kind in kinds}
    body: list[str] = []
    # A subclass comes before its bases, and stands for them.
    for cls in sorted(survey.classes, key=lambda cls: -len(cls.__mro__)):
        calls = [
            line
            for name, method in survey.methods(cls).items()
            if name.startswith("on_")
            for line in _call(survey, names, name, method, by_name)
        ]
        if calls:
            body += [f"if isinstance(listener, {names.of(cls)}):", *indented([*calls, "return"])]
    return names.function("dispatch(listener, event, sender) -> None", body)


def _call(
    survey: Survey, names: Names, name: str, method: Any, by_name: dict[str, type]
) -> list[str]:
    parameters = list(inspect.signature(method).parameters.values())[1:]
    wanted = [_classes(survey, parameter.annotation, method) for parameter in parameters]
    if len(wanted) > 2 or None in wanted:
        return []
    named = by_name.get(name[3:].replace("_", "").lower())
    events = (wanted and wanted[0]) or ([named] if named else [])
    if not events:
        return []
    test = _test(names, "event", events)
    if len(wanted) == 2 and wanted[1]:
        test += " and " + _test(names, "sender", wanted[1])
    return [f"if {test}:", f"    listener.{name}({', '.join(['event', 'sender'][: len(wanted)])})"]


def _classes(survey: Survey, annotation: Any, method: Any) -> list[type] | None:
    """The classes that an annotation allows: [] for any, and None if no event can fit."""
    kind = survey.resolve(annotation, method)
    if kind in (inspect.Parameter.empty, Any, object):
        return []
    is_union = typing.get_origin(kind) in (typing.Union, types.UnionType)
    kinds = typing.get_args(kind) if is_union else (kind,)
    return [k for k in kinds if isinstance(k, type) and k.__module__ in survey.modules] or None


def _test(names: Names, subject: str, kinds: list[type]) -> str:
    return f"isinstance({subject}, ({', '.join(names.of(kind) for kind in kinds)}))"
