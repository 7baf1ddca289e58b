"""Finds the literals in a long table that play the same part in each of its rows.

Their types would be merged anyway. Typing them as one from the start keeps the work for a table of
thousands of rows as small as that for one.
"""

import ast
from collections.abc import Hashable

from truetick.compiler.parse import names

_MIN_ROWS = 9
_MIN_GRID_ROWS = 32


def share_sites(table: ast.expr, sites: dict[ast.AST, Hashable]) -> None:
    """Gives each literal inside `table` a key, which those with the same part share."""
    rows = table.values if isinstance(table, ast.Dict) else getattr(table, "elts", [])
    if len(rows) < _MIN_ROWS or table in sites:
        return
    parts: dict[Hashable, object] = {}
    pending: list[tuple[ast.expr, object]] = [(row, table) for row in rows]
    for node, place in pending:
        if not isinstance(node, ast.Constant):
            sites[node] = site = parts.setdefault((place, type(node)), object())
            pending += [(child, (site, role)) for child, role in _inside(node)]


def flattened(table: ast.List) -> tuple[list[ast.expr], list[ast.expr]] | None:
    """The cells and row lengths of a long list of lists of literals, which then needs no code."""
    rows = [row.elts for row in table.elts if isinstance(row, ast.List)]
    cells = [cell for row in rows for cell in row]
    if len(rows) < max(_MIN_GRID_ROWS, len(table.elts)) or not all(map(_is_literal, cells)):
        return None
    return cells, [ast.Constant(len(row)) for row in rows]


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _inside(node: ast.expr) -> list[tuple[ast.expr, Hashable]]:
    match node:
        case ast.Tuple(items) if len(items) < _MIN_ROWS:
            return [(item, (position, len(items))) for position, item in enumerate(items)]
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(_, items):
            return [(item, None) for item in items]
        case ast.Call(function, arguments, keywords):
            given = [*enumerate(arguments), *((k.arg, k.value) for k in keywords)]
            return [(value, (names.last_name(function), role)) for role, value in given]
    return []
