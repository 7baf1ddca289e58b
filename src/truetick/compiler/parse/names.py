"""Questions about syntax: which names a body binds, and what an annotation says."""

import ast
from collections.abc import Iterable, Iterator

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_NAMING = Definition | ast.ExceptHandler | ast.MatchAs | ast.MatchStar
_LEAVES = (ast.Name, ast.Constant)


def walk_scope(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node of a body in source order, but not the inside of its functions and classes."""
    stack = list(body)[::-1]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, _LEAVES):
            continue
        if isinstance(node, ast.comprehension):
            stack += [*reversed(node.ifs), node.iter]
        elif not isinstance(node, _OWN_SCOPE):
            for field in node._fields[::-1]:
                child = getattr(node, field, None)
                if type(child) is list:
                    stack += [each for each in reversed(child) if isinstance(each, ast.AST)]
                elif isinstance(child, ast.AST):
                    stack.append(child)


def walk_statements(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every statement at any depth, inside functions and classes too."""
    for node in body:
        yield node
        for name in ("body", "orelse", "handlers", "finalbody", "cases"):
            if inner := getattr(node, name, None):
                yield from walk_statements(inner)


def bound_by(node: ast.AST) -> str | None:
    """The name that this node assigns or deletes. Imports are not counted."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, _NAMING):
        return node.name
    return node.rest if isinstance(node, ast.MatchMapping) else None


def last_name(node: ast.AST | None) -> str:
    """`Final` for `typing.Final[int]`, and `dataclass` for `dataclass(frozen=True)`."""
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    if isinstance(node, ast.Call):
        return last_name(node.func)
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_float(annotation: ast.expr | None) -> bool:
    """Whether an int that enters a place with this annotation becomes a float."""
    return annotation is not None and _alternatives(annotation) - {"None"} == {"float"}


def simple_types(annotation: ast.expr | None) -> frozenset[str]:
    """What it names, if that is one of `int`, `float` and `str`, with or without `None`."""
    named = _alternatives(annotation) if annotation else set()
    return frozenset(named if named - {"None"} in ({"int"}, {"float"}, {"str"}) else ())


def _alternatives(node: ast.expr) -> set[str]:
    if isinstance(node, ast.Constant):
        return {part.strip() for part in str(node.value).split("|")}
    if isinstance(node, ast.BinOp):
        return _alternatives(node.left) | _alternatives(node.right)
    wrappers = ("Optional", "Final", "ClassVar", "Transient", "InitVar")
    if isinstance(node, ast.Subscript) and last_name(node) in wrappers:
        return _alternatives(node.slice)
    return {last_name(node)}


def is_self_attribute(node: ast.AST, receiver: str) -> bool:
    return (
        isinstance(node, ast.Attribute)
        and isinstance(node.value, ast.Name)
        and node.value.id == receiver
    )


def mangled(name: str, class_name: str | None) -> str:
    """Python's private names: `__x` inside class `C` is `_C__x`."""
    if class_name is None or not name.startswith("__") or name.endswith("__"):
        return name
    return f"_{class_name.lstrip('_')}{name}"


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")
