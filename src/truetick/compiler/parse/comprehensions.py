"""Rewrites `for` loops, comprehensions and generator expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from truetick.compiler.parse import expressions, functions, names, statements, tree

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_READ_WHOLE = ("list", "tuple", "set", "frozenset", "dict", "sorted", "min", "max")


def sources(scope: Scope, node: ast.expr) -> tuple[list[tree.Node], str]:
    """What a loop walks. Under `enumerate` and `zip` that is several things side by side."""
    if isinstance(node, ast.Call) and not any(isinstance(a, ast.Starred) for a in node.args):
        given = [*node.args, *(k.value for k in node.keywords if k.arg == "start")]
        simple = len(given) == len(node.args) + len(node.keywords) and bool(node.args)
        if simple and scope.is_builtin(node.func, "enumerate") and len(given) <= 2:
            items, *start = (expressions.rewrite(scope, part) for part in given)
            return [items, scope.runtime("count_from", *start, at=node)], "enumerate"
        if simple and scope.is_builtin(node.func, "zip") and not node.keywords:
            return [expressions.rewrite(scope, part) for part in given], "zip"
    return [expressions.rewrite(scope, node)], ""


def loop(
    scope: Scope,
    target: ast.expr,
    walked: tuple[list[tree.Node], str],
    body: Callable[[], tree.Node],
    at: ast.AST,
    size: int,
) -> tree.Node:
    iterables, kind = walked
    variables = [tree.Variable("", temporary=True) for _ in iterables]
    reads: list[tree.Node] = [tree.Local(variable) for variable in variables]
    item = (
        tree.Display("tuple", reads[::-1] if kind == "enumerate" else reads) if kind else reads[0]
    )
    with scope.region(repeats=True) as assigned:
        steps = tree.Do([statements.assign(scope, target, item), body()])
    return tree.For(variables, iterables, steps, list(assigned), at, size)


def weight(nodes: Sequence[ast.AST]) -> int:
    """How costly a loop's body is to repeat. Counting stops early, so nesting stays linear."""
    total = 0
    for node in names.walk_scope(nodes):
        total += 100 if isinstance(node, ast.For | ast.While | ast.comprehension) else 1
        if total > 500:
            break
    return total


def _inline(scope: Scope, node: Comprehension, body: Callable[[], tree.Node]) -> tree.Node:
    """The comprehension's loops around `body`, in the function that holds it."""
    clauses = node.generators
    if any(clause.is_async for clause in clauses):
        raise scope.error(node, "async is not supported", "Write what waits as a generator.")
    first = sources(scope, clauses[0].iter)
    bound = [names.bound_by(n) for clause in clauses for n in ast.walk(clause.target)]
    level = {name: tree.Variable(name) for name in bound if name}
    size = weight([node]) - 100

    def nest(depth: int) -> tree.Node:
        if depth == len(clauses):
            return body()
        clause = clauses[depth]

        def inner() -> tree.Node:
            tests = [expressions.rewrite(scope, test) for test in clause.ifs]
            rest = nest(depth + 1)
            return tree.If(tree.Logical(True, tests), rest, tree.NONE) if tests else rest

        walked = sources(scope, clause.iter) if depth else first
        return loop(scope, clause.target, walked, inner, clause.iter, size)

    scope.levels.append(level)
    try:
        return tree.Do([tree.Declare(list(level.values())), nest(0)])
    finally:
        scope.levels.pop()


def collect(scope: Scope, node: Comprehension) -> tree.Node:
    steps: list[tree.Node] = []
    if isinstance(node, ast.DictComp):
        kind, method, parts = "dict", "__setitem__", [node.key, node.value]
    elif isinstance(node, ast.SetComp):
        kind, method, parts = "set", "add", [node.elt]
    else:
        return _listed(scope, node)
    built = scope.temporary(scope.runtime(kind, at=node), steps)

    def add() -> tree.Node:
        values = [expressions.rewrite(scope, part) for part in parts]
        return tree.Call(tree.Attribute(built, method, node), values, node)

    return tree.Do([*steps, _inline(scope, node, add), built])


def _listed(scope: Scope, node: ast.ListComp | ast.GeneratorExp) -> tree.Node:
    steps: list[tree.Node] = []
    built = scope.temporary(tree.Display("list", []), steps)
    size = tree.Variable("", temporary=True)

    def add() -> tree.Node:
        given = [tree.Local(size), expressions.rewrite(scope, node.elt)]
        return scope.assign(size, tree.Call(tree.Attribute(built, "_put_next", node), given, node))

    steps += tree.SetLocal(size, tree.Const(0)), _inline(scope, node, add)
    steps.append(tree.Call(tree.Attribute(built, "_end_at", node), [tree.Local(size)], node))
    return tree.Do([*steps, built])


def fuse(scope: Scope, node: ast.Call) -> tree.Node | None:
    """`sum(x for ...)` and its kin as plain loops, with no generator."""
    if not node.args or not isinstance(inner := node.args[0], ast.GeneratorExp):
        return None
    alone = len(node.args) == 1 and not node.keywords
    method = node.func if isinstance(node.func, ast.Attribute) else None
    joins = method is not None and method.attr == "join" and isinstance(method.value, ast.Constant)
    if alone and (joins or scope.is_builtin(node.func, *_READ_WHOLE)):
        return tree.Call(expressions.rewrite(scope, node.func), [collect(scope, inner)], node)
    if not (alone and scope.is_builtin(node.func, "sum", "any", "all")):
        return None
    name = names.last_name(node.func)
    result, end = tree.Variable("", temporary=True), tree.Target()

    def step() -> tree.Node:
        item = expressions.rewrite(scope, inner.elt)
        if name == "sum":
            return scope.assign(result, tree.Binary("+", tree.Local(result), item, node))
        found = tree.Do([tree.SetLocal(result, tree.Const(name == "any")), tree.Jump(end)])
        return tree.If(item if name == "any" else tree.Not(item), found, tree.NONE)

    start = tree.SetLocal(result, tree.Const(0 if name == "sum" else name == "all"))
    return tree.Do([start, tree.Block(end, _inline(scope, inner, step)), tree.Local(result)])


def generator(scope: Scope, node: ast.GeneratorExp) -> tree.Node:
    """A generator function, called with the first iterable, which Python evaluates at once."""
    assigned = [n.target.id for n in names.walk_scope([node]) if isinstance(n, ast.NamedExpr)]
    outer = [ast.Nonlocal([n]) if scope.is_variable(n) else ast.Global([n]) for n in assigned]
    body: ast.stmt = ast.Expr(ast.Yield(node.elt))
    for clause in reversed(node.generators):
        for test in reversed(clause.ifs):
            body = ast.If(test, [body], [])
        first = clause is node.generators[0]
        walked = ast.Name(".0", ast.Load()) if first else clause.iter
        body = ast.For(clause.target, walked, [body], [], None)
    arguments = ast.arguments([], [ast.arg(".0")], None, [], [], None, [])
    definition = ast.FunctionDef("<genexpr>", arguments, [*outer, body], [], None, None)
    ast.fix_missing_locations(ast.copy_location(definition, node))
    source = expressions.rewrite(scope, node.generators[0].iter)
    return tree.Call(functions.nested(scope, definition), [source], node)
