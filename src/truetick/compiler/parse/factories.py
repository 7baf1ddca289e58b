"""Calls that make a class, such as `namedtuple(...)`, as the statement that each stands for."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from truetick.compiler.parse import classes, names

if TYPE_CHECKING:
    from truetick.compiler.parse.modules import Module

_ENUMS = {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"}


def makes_class(module: Module, call: ast.expr | None) -> bool:
    if not isinstance(call, ast.Call):
        return False
    if names.last_name(call) in _ENUMS and len(call.args) == 2:
        symbol = module.static(call.func)
        return isinstance(symbol, classes.Class) and symbol.module.is_runtime
    return module.marker(call) in ("namedtuple", "NamedTuple", "TypedDict")


def class_of(module: Module, call: ast.expr) -> classes.Class:
    assert isinstance(call, ast.Call)
    kind = module.marker(call)
    try:
        title, listed = ast.literal_eval(call.args[0]), call.args[1]
        options = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
        lines = _BODIES.get(kind, _members)(listed, **options)
        base = "" if kind == "namedtuple" else ast.unparse(call.func)
        [syntax] = ast.parse("\n ".join([f"class {title}({base}):", "pass", *lines])).body
    except (ValueError, SyntaxError, TypeError, LookupError, AttributeError):
        reason = f"{names.last_name(call)}() needs its name and its fields as literals"
        raise module.error(call, reason, "Write a `class` statement.") from None
    assert isinstance(syntax, ast.ClassDef)
    for node in ast.walk(syntax):
        ast.copy_location(node, call)
    result = classes.Class(module, title, syntax)
    if kind == "namedtuple":
        result.markers = {"NamedTuple"}
    return result


def _words(listed: ast.expr) -> Any:
    given = ast.literal_eval(listed)
    return given.replace(",", " ").split() if isinstance(given, str) else given


def _plain_fields(listed: ast.expr, defaults: Any = ()) -> list[str]:
    fields = _words(listed)
    ends = [""] * (len(fields) - len(defaults)) + [f" = {value!r}" for value in defaults]
    return [f"{field}: object{end}" for field, end in zip(fields, ends, strict=True)]


def _typed_fields(listed: Any) -> list[str]:
    pairs = [pair.elts for pair in listed.elts]
    return [f"{ast.literal_eval(name)}: {ast.unparse(kind)}" for name, kind in pairs]


def _members(listed: ast.expr, start: int | None = None) -> list[str]:
    given = _words(listed)
    if not all(isinstance(item, str) for item in given) or isinstance(given, dict):
        return [f"{name} = {value!r}" for name, value in dict(given).items()]
    if start is None:
        return [f"{name} = __rt_auto()" for name in given]
    return [f"{name} = {value}" for value, name in enumerate(given, start)]


_BODIES: dict[str, Any] = {
    "namedtuple": _plain_fields,
    "NamedTuple": _typed_fields,
    "TypedDict": lambda listed, total=True: [],
}
