"""Annotations as the kinds of value that commands and saves can carry."""

import dataclasses
import types
import typing
from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from truetick.sim.cpython.sets import Set
from truetick.sim.survey import Survey


class Shape(NamedTuple):
    kind: str
    """int, float, number, bool, str, enum, optional, list, set, dict, tuple, record or object."""
    parts: tuple["Shape", ...] = ()
    cls: Any = None


class ShapeError(Exception):
    """The message names the annotation that cannot be carried."""


def shape_of(survey: Survey, annotation: Any, owner: Any) -> Shape:
    kind = survey.resolve(annotation, owner)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind in (int, float, bool, str):
        return Shape(kind.__name__)
    if origin in (typing.Union, types.UnionType):
        others = [argument for argument in arguments if argument is not type(None)]
        if len(others) == 1:
            return Shape("optional", (shape_of(survey, others[0], owner),))
        if set(arguments) == {int, float}:
            return Shape("number")
    elif origin in (list, Sequence, set, Set, dict, tuple) and arguments and ... not in arguments:
        name = {Sequence: "list", Set: "set"}.get(origin, origin.__name__)
        return Shape(name, tuple(shape_of(survey, argument, owner) for argument in arguments))
    elif isinstance(kind, type) and kind.__module__ in survey.modules:
        if issubclass(kind, Enum):
            return Shape("enum", cls=kind)
        frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
        return Shape("record" if frozen or hasattr(kind, "_fields") else "object", cls=kind)
    raise ShapeError(getattr(kind, "__name__", "") if origin is None else str(kind))


def fields_of(survey: Survey, cls: Any) -> dict[str, Shape]:
    """The fields of a dataclass or NamedTuple."""
    if hasattr(cls, "_fields"):
        annotations = cls.__annotations__
    elif dataclasses.is_dataclass(cls):
        annotations = {field.name: field.type for field in dataclasses.fields(cls) if field.init}
    else:
        raise ShapeError(cls.__name__)
    return {name: shape_of(survey, annotation, cls) for name, annotation in annotations.items()}
