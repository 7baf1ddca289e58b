"""`dataclasses`. The compiler obeys `dataclass` and `field`, and writes the methods used here."""

from typing import Any

from truetick.runtime.core.exceptions import FrozenInstanceError as FrozenInstanceError
from truetick.runtime.intrinsics import fields_of
from truetick.runtime.stdlib.copy import deepcopy, mapped


class Field:
    def __init__(self, name: str) -> None:
        self.name = name


def is_dataclass(obj: object) -> bool:
    return hasattr(obj, "_astuple_") and not hasattr(obj, "_plain_")


def fields(obj: object) -> tuple[Field, ...]:
    return tuple([Field(name) for name in fields_of(obj)])


def replace(obj: Any, /, **changes: object) -> Any:
    return obj._replace(**changes)


def astuple(obj: Any) -> Any:
    return obj._astuple_(_in_tuple)


def asdict(obj: Any) -> Any:
    return obj._asdict_(_in_dict)


def _in_tuple(value: Any) -> Any:
    if hasattr(value, "_astuple_") and not hasattr(value, "_plain_"):
        return astuple(value)
    return _converted(value, _in_tuple)


def _in_dict(value: Any) -> Any:
    if hasattr(value, "_astuple_") and not hasattr(value, "_plain_"):
        return asdict(value)
    return _converted(value, _in_dict)


def _converted(value: Any, convert: Any) -> Any:
    if isinstance(value, list):
        return [convert(item) for item in value]
    if isinstance(value, dict):
        return {convert(key): convert(item) for key, item in value.items()}
    if isinstance(value, tuple) and not hasattr(value, "_plain_"):
        return mapped(value, convert)
    return deepcopy(value)
