"""Rewrites `raise`, `try` and `with`. A `finally` is repeated on each way out."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from truetick.compiler.parse import expressions, names, scopes, statements, tree

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope

Make = Callable[[], tree.Node]
_MAX_FINALLY_DEPTH = 6


def raise_statement(scope: Scope, node: ast.Raise) -> tree.Node:
    if node.exc is None:
        if not scope.handling:
            reason = "a bare `raise` must be inside an `except` block"
            raise scope.error(node, reason, "Pass the exception in, and raise it by name.")
        return tree.Raise(tree.Local(scope.handling[-1]), node, again=True)
    error = expressions.rewrite(scope, node.exc)
    if node.cause is not None:
        error = scope.runtime("caused_by", error, expressions.rewrite(scope, node.cause), at=node)
    return tree.Raise(error, node)


def _guard(scope: Scope, body: Make, handler: Callable[[tree.Variable], tree.Node]) -> tree.Node:
    caught = tree.Variable("", temporary=True)
    with scope.region(repeats=False) as assigned:
        guarded = body()
    with scope.branch():
        return tree.Try(guarded, caught, handler(caught), list(assigned))


def try_statement(scope: Scope, node: ast.Try) -> tree.Node:
    def body() -> tree.Node:
        outer = scope.expected
        named = [part for clause in node.handlers if clause.type for part in ast.walk(clause.type)]
        scope.expected = outer | set(map(names.last_name, named))
        try:
            return statements.block(scope, node.body)
        finally:
            scope.expected = outer

    def attempt() -> tree.Node:
        if not node.handlers:
            return statements.block(scope, node.body)
        end = tree.Target()
        guarded = _guard(
            scope,
            body,
            lambda caught: tree.Do([_clauses(scope, node.handlers, caught), tree.Jump(end)]),
        )
        with scope.branch():
            return tree.Block(end, tree.Do([guarded, statements.block(scope, node.orelse)]))

    def final() -> tree.Node:
        scope.finally_depth += 1
        try:
            if scope.finally_depth > _MAX_FINALLY_DEPTH:
                raise scope.error(node, "`finally` blocks are nested too deeply")
            return statements.block(scope, node.finalbody)
        finally:
            scope.finally_depth -= 1

    def on_error(caught: tree.Variable) -> tree.Node:
        return tree.Do([final(), tree.Raise(tree.Local(caught), again=True)])

    return _always(scope, attempt, final, on_error) if node.finalbody else attempt()


def _clauses(scope: Scope, clauses: list[ast.ExceptHandler], caught: tree.Variable) -> tree.Node:
    if not clauses:
        return tree.Raise(tree.Local(caught), again=True)
    clause, error = clauses[0], tree.Local(caught)
    test: tree.Node = tree.Const(True)
    if clause.type is not None:
        test = scope.runtime(
            "isinstance", error, expressions.rewrite(scope, clause.type), at=clause
        )
    steps = [scope.store(clause.name, error, clause)] if clause.name else []
    scope.handling.append(caught)
    steps.append(statements.block(scope, clause.body))
    scope.handling.pop()
    if clause.name:
        steps.append(scope.store(clause.name, tree.Unbound(), clause))
    return tree.If(test, tree.Do(steps), _clauses(scope, clauses[1:], caught))


def _always(
    scope: Scope, body: Make, final: Make, on_error: Callable[[tree.Variable], tree.Node]
) -> tree.Node:
    """Runs `body`, then `final` however it is left, or `on_error` if it raises."""
    outer = scope.exits
    on_break, on_continue, on_return, end = (tree.Target() for _ in range(4))
    result = tree.Variable("", temporary=True)

    def redirected() -> tree.Node:
        scope.exits = scopes.Exits(on_break, on_continue, (on_return, result), outer.taken)
        try:
            return body()
        finally:
            scope.exits = outer

    code = _guard(scope, redirected, lambda caught: tree.Do([on_error(caught), tree.Jump(end)]))
    code = tree.Do([code, final(), tree.Jump(end)])
    onward: list[tuple[tree.Target, Make]] = [
        (on_break, lambda: statements.jump(scope, outer.on_break)),
        (on_continue, lambda: statements.jump(scope, outer.on_continue)),
        (on_return, lambda: statements.leave_with(scope, tree.Local(result))),
    ]
    for target, go_on in onward:
        if target in outer.taken:
            code = tree.Do([tree.Block(target, code), final(), go_on()])
    return tree.Block(end, code)


def with_statement(scope: Scope, node: ast.With, items: list[ast.withitem]) -> tree.Node:
    if not items:
        return statements.block(scope, node.body)
    steps: list[tree.Node] = []
    at = items[0].context_expr
    manager = scope.temporary(expressions.rewrite(scope, at), steps)
    entered: tree.Node = tree.Call(tree.Attribute(manager, "__enter__", at), [], at)
    if items[0].optional_vars is not None:
        entered = statements.assign(scope, items[0].optional_vars, entered)

    def leave(*arguments: tree.Node) -> tree.Node:
        return tree.Call(tree.Attribute(manager, "__exit__", at), list(arguments), at)

    def on_error(caught: tree.Variable) -> tree.Node:
        error = tree.Local(caught)
        handled = leave(scope.runtime("type", error), error, tree.NONE)
        return tree.If(handled, tree.NONE, tree.Raise(error, again=True))

    inner = _always(
        scope,
        lambda: with_statement(scope, node, items[1:]),
        lambda: leave(tree.NONE, tree.NONE, tree.NONE),
        on_error,
    )
    return tree.Do([*steps, entered, inner])
