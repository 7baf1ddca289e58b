"""Rewrites statements."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from truetick.compiler.errors import CompileError
from truetick.compiler.parse import (
    classes,
    comprehensions,
    expressions,
    factories,
    functions,
    handlers,
    names,
    patterns,
    scopes,
    tree,
)
from truetick.compiler.parse.symbols import Function, Global

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope


def block(scope: Scope, body: list[ast.stmt]) -> tree.Node:
    return tree.Do([rewrite(scope, node) for node in body])


def rewrite(scope: Scope, node: ast.stmt) -> tree.Node:
    rule = _RULES.get(type(node))
    try:
        if rule is None:
            raise scope.error(node, "this kind of statement is not supported")
        return rule(scope, node)
    except CompileError as error:
        return tree.Refuse(error)


def assign(scope: Scope, target: ast.expr, value: tree.Node) -> tree.Node:
    if isinstance(target, ast.Name):
        return scope.store(target.id, value, target)
    if isinstance(target, ast.Attribute):
        owner = expressions.rewrite(scope, target.value)
        return tree.SetAttribute(owner, scope.private(target.attr), value, target)
    steps: list[tree.Node] = []
    if isinstance(target, ast.Subscript):
        value = scope.temporary(value, steps)
        owner, index = (expressions.rewrite(scope, part) for part in (target.value, target.slice))
        return tree.Do([*steps, _method(owner, "__setitem__", [index, value], target)])
    assert isinstance(target, ast.Tuple | ast.List)
    star = next((i for i, t in enumerate(target.elts) if isinstance(t, ast.Starred)), None)
    items = scope.temporary(tree.Unpack(value, len(target.elts), star, target), steps)
    for position, item in enumerate(target.elts):
        inner = item.value if isinstance(item, ast.Starred) else item
        steps.append(assign(scope, inner, tree.Index(items, tree.Const(position), target)))
    return tree.Do(steps)


def _method(owner: tree.Node, name: str, arguments: list[tree.Node], at: ast.AST) -> tree.Node:
    return tree.Call(tree.Attribute(owner, name, at), arguments, at)


def _assign(scope: Scope, node: ast.Assign | ast.AnnAssign) -> tree.Node:
    if node.value is None:
        return tree.NONE
    if factories.makes_class(scope.module, node.value):
        return _made_class(scope, node)
    if isinstance(node, ast.AnnAssign) and names.last_name(node.annotation) == "TypeAlias":
        return tree.NONE
    value = expressions.rewrite(scope, node.value)
    if isinstance(node, ast.AnnAssign):
        return assign(scope, node.target, value)
    if len(node.targets) == 1:
        return assign(scope, node.targets[0], value)
    steps: list[tree.Node] = []
    value = scope.temporary(value, steps)
    return tree.Do([*steps, *(assign(scope, target, value) for target in node.targets)])


def _made_class(scope: Scope, node: ast.Assign | ast.AnnAssign) -> tree.Node:
    """`Point = namedtuple(...)` and its kin."""
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    known = scope.static(target) if scope.is_module_level else None
    assert node.value is not None
    cls = (
        known if isinstance(known, classes.Class) else factories.class_of(scope.module, node.value)
    )
    return tree.Do([_run_body(scope, cls), assign(scope, target, tree.Named(cls))])


def _augmented(scope: Scope, node: ast.AugAssign) -> tree.Node:
    def combined(old: tree.Node) -> tree.Node:
        operator = expressions.OPERATORS[type(node.op)]
        return tree.Binary(operator, old, expressions.rewrite(scope, node.value), node, True)

    target = node.target
    if isinstance(target, ast.Name):
        return scope.store(target.id, combined(scope.load(target.id, target)), target)
    steps: list[tree.Node] = []
    owner = scope.temporary(expressions.rewrite(scope, target.value), steps)
    if isinstance(target, ast.Attribute):
        name = scope.private(target.attr)
        value = combined(tree.Attribute(owner, name, target))
        return tree.Do([*steps, tree.SetAttribute(owner, name, value, target)])
    index = scope.temporary(expressions.rewrite(scope, target.slice), steps)
    value = scope.temporary(combined(tree.Index(owner, index, target)), steps)
    return tree.Do([*steps, _method(owner, "__setitem__", [index, value], target)])


def _delete(scope: Scope, target: ast.expr) -> tree.Node:
    if isinstance(target, ast.Tuple | ast.List):
        return tree.Do([_delete(scope, item) for item in target.elts])
    if isinstance(target, ast.Subscript):
        owner, index = (expressions.rewrite(scope, part) for part in (target.value, target.slice))
        return _method(owner, "__delitem__", [index], target)
    if isinstance(target, ast.Attribute):
        return assign(scope, target, tree.Unbound())
    return tree.Do([expressions.rewrite(scope, target), assign(scope, target, tree.Unbound())])


def _if(scope: Scope, node: ast.If) -> tree.Node:
    test = expressions.rewrite(scope, node.test)
    with scope.branch():
        return tree.If(test, block(scope, node.body), block(scope, node.orelse))


def _loop_body(scope: Scope, body: list[ast.stmt], end: tree.Target) -> tree.Node:
    outer, again = scope.exits, tree.Target()
    scope.exits = replace(outer, on_break=end, on_continue=again)
    try:
        return tree.Block(again, block(scope, body))
    finally:
        scope.exits = outer


def _with_else(
    scope: Scope, loop: tree.Node, orelse: list[ast.stmt], end: tree.Target
) -> tree.Node:
    with scope.branch():
        return tree.Block(end, tree.Do([loop, block(scope, orelse)]))


def _while(scope: Scope, node: ast.While) -> tree.Node:
    end, done = tree.Target(), tree.Target()
    with scope.region(repeats=True) as assigned:
        test = tree.If(expressions.rewrite(scope, node.test), tree.NONE, tree.Jump(done))
        body = tree.Do([test, _loop_body(scope, node.body, end)])
    return _with_else(scope, tree.Block(done, tree.Loop(body, list(assigned))), node.orelse, end)


def _for(scope: Scope, node: ast.For) -> tree.Node:
    end = tree.Target()
    walked = comprehensions.sources(scope, node.iter)
    size = comprehensions.weight(node.body)
    loop = comprehensions.loop(
        scope, node.target, walked, lambda: _loop_body(scope, node.body, end), node.iter, size
    )
    return _with_else(scope, loop, node.orelse, end)


def jump(scope: Scope, target: tree.Target | None) -> tree.Node:
    assert target is not None
    scope.exits.taken.add(target)
    return tree.Jump(target)


def leave_with(scope: Scope, value: tree.Node) -> tree.Node:
    if scope.exits.on_return is not None:
        target, variable = scope.exits.on_return
        return tree.Do([tree.SetLocal(variable, value), jump(scope, target)])
    if scope.generator is None:
        return tree.Return(value)
    keep = tree.SetAttribute(tree.Local(scope.generator), "_result", value)
    return tree.Do([keep, tree.Return(tree.Const(False))])


def _return(scope: Scope, node: ast.Return) -> tree.Node:
    return leave_with(scope, expressions.rewrite(scope, node.value) if node.value else tree.NONE)


def _assert(scope: Scope, node: ast.Assert) -> tree.Node:
    test = expressions.rewrite(scope, node.test)
    message = [expressions.rewrite(scope, node.msg)] if node.msg else []
    fail = tree.Raise(scope.runtime("AssertionError", *message, at=node), node)
    return tree.If(test, tree.NONE, fail)


def _import(scope: Scope, node: ast.Import | ast.ImportFrom) -> tree.Node:
    module = scope.module
    if scope.expected & {"ImportError", "ModuleNotFoundError"} and len(node.names) == 1:
        wanted = module.imported_by(node)[0][1].module
        # An optional package is simply not installed. CPython's own modules always are.
        if wanted.partition(".")[0] not in sys.stdlib_module_names and not module.find(wanted):
            return scope.raising("ModuleNotFoundError", f"No module named {wanted!r}", node)
    steps: list[tree.Node] = [
        tree.Call(tree.Named(loaded.body), [], node)
        for loaded in module.modules_run_by(node)
        if not loaded.is_library and loaded is not module.program.entry
    ]
    for name, source in module.imported_by(node):
        if name == "*":
            continue
        symbol = module.follow(source)
        if not scope.is_module_level:
            scope.statics[name] = symbol
        elif module.lookup(name) is not symbol and isinstance(module.lookup(name), Global):
            steps.append(scope.store(name, scopes.named(symbol, node), node))
    return tree.Do(steps)


def _decorated(scope: Scope, node: names.Definition, value: Callable[[], tree.Node]) -> tree.Node:
    decorators = functions.decorators_of(scope.module, node)
    calls = [tree.Call(expressions.rewrite(scope, d), [], d) for d in decorators]
    result = value()
    for call in reversed(calls):
        call.arguments.append(result)
        result = call
    return result


def _def(scope: Scope, node: functions.Def) -> tree.Node:
    if functions.is_overload(node):
        return tree.NONE
    if not scope.is_module_level:
        value = _decorated(scope, node, lambda: functions.nested(scope, node))
        return scope.store(node.name, value, node)
    in_class = scope.cls if scope.in_class_body else None
    function = in_class.definitions[node] if in_class else scope.module.define(node)
    assert isinstance(function, Function)
    steps = functions.evaluate_defaults(scope, function, node)
    value = _decorated(scope, node, lambda: tree.Named(function))
    return tree.Do([*steps, scope.store(node.name, value, node)])


def _class(scope: Scope, node: ast.ClassDef) -> tree.Node:
    in_class = scope.cls if scope.in_class_body else None
    cls = in_class.members[node.name] if in_class else scope.module.define(node)
    assert isinstance(cls, classes.Class)
    steps = [_run_body(scope, cls)]
    if functions.decorators_of(scope.module, node):
        decorated = _decorated(scope, node, lambda: tree.Named(cls))
        steps.append(scope.runtime("same_class", decorated, tree.Named(cls), at=node))
    if scope.is_module_level:
        steps.append(scope.store(node.name, tree.Named(cls), node))
    return tree.Do(steps)


def _run_body(scope: Scope, cls: classes.Class) -> tree.Node:
    inner = scopes.Scope(scope.module, cls, None, "<module>")
    inner.is_module_level = inner.in_class_body = True
    inner.branch_depth = scope.branch_depth if scope.is_module_level else 1
    return class_body(inner, cls)


def class_body(scope: Scope, cls: classes.Class) -> tree.Node:
    scope.class_names = set()
    steps: list[tree.Node] = []
    if isinstance(members := cls.members.get("_members_"), Global):
        steps.append(tree.SetGlobal(members, tree.Display("list", []), scope.branch_depth == 0))
    return tree.Do([*steps, *(in_class(scope, cls, node) for node in cls.syntax.body)])


def in_class(scope: Scope, cls: classes.Class, node: ast.stmt) -> tree.Node:
    """A statement of a class body, where assignments may declare fields or enum members."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return rewrite(scope, node)
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    if not isinstance(target, ast.Name):
        return rewrite(scope, node)
    marker = scope.module.marker(node.value)
    if marker == "property":
        return tree.NONE
    if cls.record is not None and marker == "field":
        field = next(f for f in cls.record.fields if f.name == cls.private(target.id))
        if field.default is None:
            return tree.NONE
        return scope.store(target.id, expressions.rewrite(scope, field.default), node)
    if not cls.is_enum or target.id.startswith("_"):
        return rewrite(scope, node)
    name = tree.Const(target.id)
    if marker == "auto" or names.last_name(node.value) == "__rt_auto":
        value = _method(tree.Named(cls), "_next_value_", [name], node)
    else:
        value = expressions.rewrite(scope, node.value)
    return scope.store(target.id, _method(tree.Named(cls), "_add_", [name, value], node), node)


def _expression(scope: Scope, node: ast.Expr) -> tree.Node:
    return (
        tree.NONE
        if isinstance(node.value, ast.Constant)
        else expressions.rewrite(scope, node.value)
    )


_RULES: dict[type, Callable[[Scope, Any], tree.Node]] = {
    ast.Expr: _expression,
    ast.Assign: _assign,
    ast.AnnAssign: _assign,
    ast.AugAssign: _augmented,
    ast.Delete: lambda scope, node: tree.Do([_delete(scope, t) for t in node.targets]),
    ast.If: _if,
    ast.While: _while,
    ast.For: _for,
    ast.Break: lambda scope, _: jump(scope, scope.exits.on_break),
    ast.Continue: lambda scope, _: jump(scope, scope.exits.on_continue),
    ast.Return: _return,
    ast.Assert: _assert,
    ast.Raise: lambda scope, node: handlers.raise_statement(scope, node),
    ast.Try: lambda scope, node: handlers.try_statement(scope, node),
    ast.With: lambda scope, node: handlers.with_statement(scope, node, node.items),
    ast.Match: lambda scope, node: patterns.match_statement(scope, node),
    ast.Import: _import,
    ast.ImportFrom: _import,
    ast.FunctionDef: _def,
    ast.AsyncFunctionDef: _def,
    ast.ClassDef: _class,
    ast.Pass: lambda *_: tree.NONE,
    ast.Global: lambda *_: tree.NONE,
    ast.Nonlocal: lambda *_: tree.NONE,
}
