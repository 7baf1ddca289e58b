"""Rewrites `"...".format(...)` as an f-string, which is faster and can read attributes."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator
from string import Formatter
from typing import TYPE_CHECKING

from truetick.compiler.parse import expressions, tree

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope

_FIELD = re.compile(r"(\w*)((?:\.\w+|\[[^]]+\])*)")
_STEP = re.compile(r"\.(\w+)|\[([^]]+)\]")


def format_call(scope: Scope, node: ast.Call) -> tree.Node | None:
    """None if it is some other call, or one that must fail or be worked out at run time."""
    match node.func:
        case ast.Attribute(ast.Constant(str(template)), "format"):
            given = {str(position): value for position, value in enumerate(node.args)}
        case _:
            return None
    given |= {keyword.arg or "**": keyword.value for keyword in node.keywords}
    if "**" in given or any(isinstance(value, ast.Starred) for value in node.args):
        return None
    level = {f"<{name}>": tree.Variable("", temporary=True) for name in given}
    numbers, styles = itertools.count(), set[bool]()
    try:
        joined = _joined(template, numbers, styles)
    except ValueError:
        return None
    if len(styles) > 1 or any(
        n.id not in level for n in ast.walk(joined) if isinstance(n, ast.Name)
    ):
        return None
    for inner in ast.walk(joined):
        ast.copy_location(inner, node)
    steps: list[tree.Node] = [
        tree.SetLocal(variable, expressions.rewrite(scope, value))
        for variable, value in zip(level.values(), given.values(), strict=True)
    ]
    scope.levels.append(level)
    try:
        return tree.Do([*steps, expressions.rewrite(scope, joined)])
    finally:
        scope.levels.pop()


def _joined(template: str, numbers: Iterator[int], styles: set[bool]) -> ast.JoinedStr:
    """`styles` gathers whether fields are numbered by hand, which all or none must be."""
    parts: list[ast.expr] = []
    for text, field, spec, conversion in Formatter().parse(template):
        if text:
            parts.append(ast.Constant(text))
        if field is None:
            continue
        found = _FIELD.fullmatch(field)
        if found is None or conversion not in (None, "r", "s", "a"):
            raise ValueError(field)
        if not found[1].isidentifier():
            styles.add(bool(found[1]))
        value: ast.expr = ast.Name(f"<{found[1] or next(numbers)}>", ast.Load())
        for attribute, key in _STEP.findall(found[2]):
            if attribute:
                value = ast.Attribute(value, attribute, ast.Load())
            else:
                index = ast.Constant(int(key) if key.isdecimal() else key)
                value = ast.Subscript(value, index, ast.Load())
        inner = _joined(spec, numbers, styles) if spec else None
        parts.append(ast.FormattedValue(value, ord(conversion) if conversion else -1, inner))
    return ast.JoinedStr(parts)
