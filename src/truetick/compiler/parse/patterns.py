"""Rewrites `match`: each pattern becomes a test that binds its names as it goes."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from truetick.compiler.parse import classes, expressions, statements, tree

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope

_TRUE = tree.Const(True)


def match_statement(scope: Scope, node: ast.Match) -> tree.Node:
    steps: list[tree.Node] = []
    subject = expressions.rewrite(scope, node.subject)
    # Testing the variable itself narrows its type inside each case.
    patterns = [inner for case in node.cases for inner in ast.walk(case.pattern)]
    bound = {getattr(inner, "name", None) for inner in patterns}
    if not (isinstance(subject, tree.Local) and subject.variable.name not in bound):
        subject = scope.temporary(subject, steps)
    end = tree.Target()
    with scope.branch():
        for case in node.cases:
            tests = [_test(scope, case.pattern, subject)]
            tests += [expressions.rewrite(scope, case.guard)] if case.guard else []
            body = tree.Do([statements.block(scope, case.body), tree.Jump(end)])
            steps.append(tree.If(tree.Logical(True, tests), body, tree.NONE))
    return tree.Block(end, tree.Do(steps))


def _part(scope: Scope, pattern: ast.pattern, value: tree.Node) -> tree.Node:
    steps: list[tree.Node] = []
    subject = scope.temporary(value, steps)
    return tree.Do([*steps, _test(scope, pattern, subject)])


def _bind(scope: Scope, name: str | None, value: tree.Node, at: ast.AST) -> tree.Node:
    return tree.Do([scope.store(name, value, at), _TRUE]) if name else _TRUE


def _test(scope: Scope, node: ast.pattern, subject: tree.Node) -> tree.Node:
    match node:
        case ast.MatchValue():
            return tree.Binary("==", subject, expressions.rewrite(scope, node.value), node)
        case ast.MatchSingleton():
            return tree.Binary("is", subject, tree.Const(node.value), node)
        case ast.MatchOr():
            return tree.Logical(False, [_test(scope, p, subject) for p in node.patterns])
        case ast.MatchAs():
            inner = _test(scope, node.pattern, subject) if node.pattern else _TRUE
            return tree.Logical(True, [inner, _bind(scope, node.name, subject, node)])
        case ast.MatchSequence():
            return _sequence(scope, node, subject)
        case ast.MatchMapping():
            return _mapping(scope, node, subject)
    assert isinstance(node, ast.MatchClass)
    return _instance(scope, node, subject)


def _is_a(scope: Scope, subject: tree.Node, *kinds: str) -> tree.Node:
    named: list[tree.Node] = [tree.Named(scope.module.program.provided(kind)) for kind in kinds]
    return scope.runtime("isinstance", subject, tree.Display("tuple", named))


def _sequence(scope: Scope, node: ast.MatchSequence, subject: tree.Node) -> tree.Node:
    count = len(node.patterns)
    star = next((i for i, p in enumerate(node.patterns) if isinstance(p, ast.MatchStar)), None)
    length = scope.runtime("len", subject, at=node)
    wanted = ("==", count) if star is None else (">=", count - 1)
    steps: list[tree.Node] = []
    items = scope.temporary(tree.Unpack(subject, count, star, node), steps)
    tests = [
        _is_a(scope, subject, "list", "tuple", "range"),
        tree.Binary(wanted[0], length, tree.Const(wanted[1]), node),
        tree.Do([*steps, _TRUE]),
    ]
    for position, pattern in enumerate(node.patterns):
        item = tree.Index(items, tree.Const(position), node)
        if isinstance(pattern, ast.MatchStar):
            tests.append(_bind(scope, pattern.name, item, node))
        else:
            tests.append(_part(scope, pattern, item))
    return tree.Logical(True, tests)


def _mapping(scope: Scope, node: ast.MatchMapping, subject: tree.Node) -> tree.Node:
    keys = [expressions.rewrite(scope, key) for key in node.keys]
    tests = [_is_a(scope, subject, "dict")]
    for key, pattern in zip(keys, node.patterns, strict=True):
        tests.append(tree.Binary("in", key, subject, node))
        tests.append(_part(scope, pattern, tree.Index(subject, key, node)))
    rest = scope.runtime("without_keys", subject, tree.Display("tuple", keys), at=node)
    return tree.Logical(True, [*tests, _bind(scope, node.rest, rest, node)])


def _instance(scope: Scope, node: ast.MatchClass, subject: tree.Node) -> tree.Node:
    tests: list[tree.Node] = [
        scope.runtime("isinstance", subject, expressions.rewrite(scope, node.cls), at=node)
    ]
    cls = scope.static(node.cls)
    if isinstance(cls, classes.Class) and cls.is_builtin and len(node.patterns) == 1:
        return tree.Logical(True, [*tests, _test(scope, node.patterns[0], subject)])
    positional = _match_args(cls) if isinstance(cls, classes.Class) else []
    if len(node.patterns) > len(positional):
        reason = f"this class takes {len(positional)} positional patterns"
        raise scope.error(node, reason, "Name the attributes: `Point(x=0)`.")
    attributes = [*positional[: len(node.patterns)], *node.kwd_attrs]
    for name, pattern in zip(attributes, [*node.patterns, *node.kwd_patterns], strict=True):
        tests.append(scope.runtime("hasattr", subject, tree.Const(name), at=node))
        tests.append(_part(scope, pattern, tree.Attribute(subject, name, node)))
    return tree.Logical(True, tests)


def _match_args(cls: classes.Class) -> list[str]:
    for owner in cls.mro:
        for node in owner.syntax.body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__match_args__":
                return [getattr(item, "value", "") for item in getattr(node.value, "elts", [])]
        if owner.record is not None:
            return [f.name for f in owner.record.fields if f.in_init and not f.keyword_only]
    return []
