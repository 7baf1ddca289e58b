"""Rewrites expressions."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from truetick.compiler.parse import comprehensions, functions, scopes, tables, templates, tree
from truetick.compiler.parse.symbols import Lacking, Marker

if TYPE_CHECKING:
    from truetick.compiler.parse.scopes import Scope

OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.MatMult: "@",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is",
    ast.In: "in",
    ast.NotIn: "in",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Invert: "~",
}
_SIMPLE_SPEC = re.compile(r"([<>0]?)([1-9][0-9]{0,3})?(?:\.([0-9]{1,2})f|(d))?")
_CONVERSIONS = {ord("r"): "repr", ord("s"): "str", ord("a"): "ascii"}
_MAX_PARTS = 8


def rewrite(scope: Scope, node: ast.expr) -> tree.Node:
    rule = _RULES.get(type(node))
    if rule is None:
        raise scope.error(node, "this kind of expression is not supported here")
    return rule(scope, node)


def _constant(scope: Scope, node: ast.Constant) -> tree.Node:
    if isinstance(node.value, complex):
        raise scope.error(node, "complex numbers are not supported", "Use a pair of floats.")
    if node.value is ...:
        return tree.Named(Marker("Ellipsis"))
    return _fitting(scope, tree.Const(node.value), node)


def _fitting(scope: Scope, constant: tree.Const, at: ast.AST) -> tree.Node:
    if isinstance(constant.value, int) and not -(2**63) <= constant.value < 2**63:
        return tree.Refuse(scopes.too_large(scope.module, at))
    return constant


def _folded(scope: Scope, node: ast.expr) -> tree.Node | None:
    """Constant arithmetic is exact, so `2**63 - 1` fits though `2**63` does not."""
    pending = [node]
    for part in pending:
        if isinstance(part, ast.BinOp):
            pending += [part.left, part.right]
        elif isinstance(part, ast.UnaryOp):
            pending.append(part.operand)
        elif not isinstance(part, ast.Constant) and scope.static(part) is None:
            return None
        if len(pending) > 32 or (scope.in_class_body and isinstance(part, ast.Name)):
            return None
    constant = scope.module.constant(node)
    return constant and _fitting(scope, constant, node)


def _binary(scope: Scope, node: ast.BinOp) -> tree.Node:
    if folded := _folded(scope, node):
        return folded
    left, right = rewrite(scope, node.left), rewrite(scope, node.right)
    # A negative power of an int is a float, so a known exponent gives a better type.
    exponent = right.value if isinstance(right, tree.Const) else None
    if isinstance(node.op, ast.Pow) and type(exponent) is int and exponent >= 0:
        if exponent == 2:
            return scope.runtime("square", left, at=node)
        return scope.runtime("natural_power", left, right, at=node)
    return tree.Binary(OPERATORS[type(node.op)], left, right, node)


def _unary(scope: Scope, node: ast.UnaryOp) -> tree.Node:
    if isinstance(node.op, ast.Not):
        return tree.Not(rewrite(scope, node.operand))
    operator = OPERATORS[type(node.op)]
    return _folded(scope, node) or tree.Unary(operator, rewrite(scope, node.operand), node)


def _logical(scope: Scope, node: ast.BoolOp) -> tree.Node:
    first = rewrite(scope, node.values[0])
    with scope.branch():
        rest = [rewrite(scope, value) for value in node.values[1:]]
    return tree.Logical(isinstance(node.op, ast.And), [first, *rest])


def _compare(scope: Scope, node: ast.Compare) -> tree.Node:
    left = rewrite(scope, node.left)
    tests: list[tree.Node] = []
    for operator, operand in zip(node.ops, node.comparators, strict=True):
        is_search = isinstance(operator, ast.In | ast.NotIn)
        if is_search and isinstance(operand, ast.List | ast.Set):
            operand = ast.copy_location(ast.Tuple(operand.elts, ast.Load()), operand)
        right = following = rewrite(scope, operand)
        if len(tests) < len(node.ops) - 1:
            steps: list[tree.Node] = []
            following = scope.temporary(right, steps)
            right = tree.Do([*steps, following])
        test: tree.Node = tree.Binary(OPERATORS[type(operator)], left, right, node)
        tests.append(tree.Not(test) if isinstance(operator, ast.IsNot | ast.NotIn) else test)
        left = following
    return tests[0] if len(tests) == 1 else tree.Logical(True, tests)


def _choice(scope: Scope, node: ast.IfExp) -> tree.Node:
    test = rewrite(scope, node.test)
    with scope.branch():
        return tree.If(test, rewrite(scope, node.body), rewrite(scope, node.orelse), True)


def _walrus(scope: Scope, node: ast.NamedExpr) -> tree.Node:
    stored = scope.store(node.target.id, rewrite(scope, node.value), node)
    return tree.Do([stored, scope.load(node.target.id, node)])


def _attribute(scope: Scope, node: ast.Attribute) -> tree.Node:
    owner, name = node.value, scope.private(node.attr)
    if isinstance(owner, ast.Call) and scope.static(owner.func) == Marker("super"):
        if len(owner.args) == 2:
            after, receiver = (rewrite(scope, argument) for argument in owner.args)
            return tree.Super(receiver, after, name, node)
        if scope.cls is None or scope.receiver is None:
            raise scope.error(owner, "super() is outside a method")
        return tree.Super(scope.load(scope.receiver, owner), tree.Named(scope.cls), name, node)
    if name == "__members__":
        return tree.Call(tree.Attribute(rewrite(scope, owner), "_by_name_", node), [], node)
    return tree.Attribute(rewrite(scope, owner), name, node)


def _subscript(scope: Scope, node: ast.Subscript) -> tree.Node:
    symbol = scope.static(node.value)
    if isinstance(symbol, Marker) or getattr(symbol, "is_enum", True) is False:
        return rewrite(scope, node.value)  # `list[int]` is `list`.
    return tree.Index(rewrite(scope, node.value), rewrite(scope, node.slice), node)


def _slice(scope: Scope, node: ast.Slice) -> tree.Node:
    parts = (node.lower, node.upper, node.step)
    return tree.Display("slice", [rewrite(scope, p) if p else tree.NONE for p in parts], node)


def _items(scope: Scope, nodes: list[ast.expr]) -> list[tree.Node]:
    return [
        tree.Starred(rewrite(scope, n.value)) if isinstance(n, ast.Starred) else rewrite(scope, n)
        for n in nodes
    ]


def _tuple(scope: Scope, node: ast.Tuple) -> tree.Node:
    tables.share_sites(node, scope.sites)
    return tree.Display("tuple", _items(scope, node.elts), node, scope.sites.get(node))


def _container(scope: Scope, kind: str, node: ast.expr, *items: tree.Node) -> tree.Node:
    made = scope.runtime(kind, *items, at=node)
    made.site = scope.sites.get(node)
    return made


def _list(scope: Scope, node: ast.List | ast.Set) -> tree.Node:
    tables.share_sites(node, scope.sites)
    if isinstance(node, ast.List) and (grid := tables.flattened(node)):
        cells, widths = (tree.Display("list", _items(scope, part), node) for part in grid)
        return scope.runtime("cut_into_rows", cells, widths, at=node)
    items = _items(scope, node.elts)
    plain = next((i for i, item in enumerate(items) if isinstance(item, tree.Starred)), len(items))
    result: tree.Node = tree.Display("list", items[:plain], node, scope.sites.get(node))
    if plain < len(items):
        steps: list[tree.Node] = []
        built = scope.temporary(result, steps)
        for item in items[plain:]:
            name, given = (
                ("extend", item.value) if isinstance(item, tree.Starred) else ("append", item)
            )
            steps.append(tree.Call(tree.Attribute(built, name, node), [given], node))
        result = tree.Do([*steps, built])
    return _container(scope, "set", node, result) if isinstance(node, ast.Set) else result


def _dict(scope: Scope, node: ast.Dict) -> tree.Node:
    tables.share_sites(node, scope.sites)
    site = scope.sites.get(node)
    if len(node.keys) > (0 if site else 4) and all(node.keys):
        pairs = [
            tree.Display("tuple", [rewrite(scope, key), rewrite(scope, value)], node)
            for key, value in zip(node.keys, node.values, strict=True)
            if key
        ]
        return _container(scope, "dict", node, tree.Display("list", list(pairs), node, site))
    steps: list[tree.Node] = []
    built = scope.temporary(_container(scope, "dict", node), steps)
    for key, value in zip(node.keys, node.values, strict=True):
        arguments = [rewrite(scope, part) for part in (key, value) if part]
        method = tree.Attribute(built, "__setitem__" if key else "update", node)
        steps.append(tree.Call(method, arguments, node))
    return tree.Do([*steps, built])


def _joined(scope: Scope, node: ast.JoinedStr) -> tree.Node:
    parts = [rewrite(scope, value) for value in node.values] or [tree.Const("")]
    while len(parts) > 1:
        groups = [parts[i : i + _MAX_PARTS] for i in range(0, len(parts), _MAX_PARTS)]
        parts = [scope.runtime("concatenate", *group, at=node) for group in groups]
    return parts[0]


def _formatted(scope: Scope, node: ast.FormattedValue) -> tree.Node:
    value = rewrite(scope, node.value)
    if node.conversion in _CONVERSIONS:
        value = scope.runtime(_CONVERSIONS[node.conversion], value, at=node.value)
    spec = rewrite(scope, node.format_spec) if node.format_spec else tree.Const("")
    text = spec.value if isinstance(spec, tree.Const) else None
    if text == "":
        return scope.runtime("format_plainly", value, at=node.value)
    # A known spec picks a smaller formatter, so that few games carry the general one.
    if isinstance(text, str) and (simple := _SIMPLE_SPEC.fullmatch(text)):
        align, width, places, kind = simple.groups()
        padding = tree.Const(align), tree.Const(int(width) if width else None if places else 0)
        if places:
            digits = tree.Const(int(places))
            return scope.runtime("format_decimals", value, digits, *padding, spec, at=node.value)
        formatter = "format_digits" if kind or align == "0" else "format_aligned"
        return scope.runtime(formatter, value, *padding, spec, at=node.value)
    if isinstance(text, str) and text[-1] not in "eEfFgG%":
        return scope.runtime("format_as_given", value, spec, at=node.value)
    return scope.runtime("format", value, spec, at=node.value)


def _call(scope: Scope, node: ast.Call) -> tree.Node:
    symbol = scope.static(node.func)
    if isinstance(symbol, Marker) and not isinstance(symbol, Lacking):
        return _marker_call(scope, symbol.name, node)
    if fused := comprehensions.fuse(scope, node) or templates.format_call(scope, node):
        return fused
    if scope.is_builtin(node.func, "float") and (constant := scope.module.constant(node)):
        return constant
    function = rewrite(scope, node.func)
    arguments = _items(scope, node.args)
    sorts = scope.is_builtin(node.func, "sorted", "min", "max")
    keywords = [
        (k.arg, functions.nested(scope, k.value, True))
        if sorts and k.arg == "key" and isinstance(k.value, ast.Lambda)
        else (k.arg, rewrite(scope, k.value))
        for k in node.keywords
    ]
    return tree.Call(function, arguments, node, keywords)


def _marker_call(scope: Scope, name: str, node: ast.Call) -> tree.Node:
    if name == "cast" and len(node.args) == 2:
        return rewrite(scope, node.args[1])
    if name == "NewType":
        return tree.Named(scope.module.program.provided("unchanged"))
    if name in ("TypeVar", "ParamSpec", "TypeVarTuple"):
        return tree.Named(Marker(name))
    if name == "assert_never":
        return tree.Raise(scope.runtime("AssertionError", at=node), node)
    texts = [a.value for a in node.args if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    paths = all(part.isidentifier() for text in texts for part in text.split("."))
    if name in ("attrgetter", "methodcaller") and paths and 0 < len(texts) == len(node.args):
        reads = ", ".join(f"o.{text}" for text in texts)
        if name == "attrgetter" or len(texts) == 1:
            source = f"lambda o: ({reads})" + "()" * (name == "methodcaller")
            syntax = ast.parse(source, mode="eval").body
            for inner in ast.walk(syntax):
                ast.copy_location(inner, node)
            return rewrite(scope, syntax)
    advice = "docs/python.md shows the forms that compile."
    raise scope.error(node, f"{name}() is not supported in this form", advice)


def _yield(scope: Scope, node: ast.Yield) -> tree.Node:
    return _suspend(scope, rewrite(scope, node.value) if node.value else tree.NONE, node)


def _suspend(scope: Scope, value: tree.Node, at: ast.AST, *inner: tree.Node) -> tree.Node:
    """What is sent or thrown meanwhile goes on to `inner`, if there is one."""
    assert scope.generator is not None
    generator = tree.Local(scope.generator)
    hand_over = tree.SetAttribute(generator, "_current", value, at)
    take = scope.runtime("pass_on" if inner else "take_sent", generator, *inner, at=at)
    return tree.Do([hand_over, tree.Suspend(at), take])


def _yield_from(scope: Scope, node: ast.YieldFrom) -> tree.Node:
    steps: list[tree.Node] = []
    inner = scope.temporary(scope.runtime("iterate", rewrite(scope, node.value), at=node), steps)
    end = tree.Target()
    more = tree.Call(tree.Attribute(inner, "_advance", node), [], node)
    passed = _suspend(scope, tree.Attribute(inner, "_current", node), node, inner)
    step = tree.If(more, passed, tree.Jump(end))
    result = scope.runtime("result_of", inner, at=node)
    return tree.Do([*steps, tree.Block(end, tree.Loop(step, [])), result])


def _starred(scope: Scope, node: ast.Starred) -> tree.Node:
    raise scope.error(node, "a starred expression cannot stand here")


_RULES: dict[type, Callable[[Scope, Any], tree.Node]] = {
    ast.Constant: _constant,
    ast.Name: lambda scope, node: scope.load(node.id, node),
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.BoolOp: _logical,
    ast.Compare: _compare,
    ast.IfExp: _choice,
    ast.NamedExpr: _walrus,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.Slice: _slice,
    ast.Tuple: _tuple,
    ast.List: _list,
    ast.Set: _list,
    ast.Dict: _dict,
    ast.ListComp: lambda scope, node: comprehensions.collect(scope, node),
    ast.SetComp: lambda scope, node: comprehensions.collect(scope, node),
    ast.DictComp: lambda scope, node: comprehensions.collect(scope, node),
    ast.GeneratorExp: lambda scope, node: comprehensions.generator(scope, node),
    ast.JoinedStr: _joined,
    ast.FormattedValue: _formatted,
    ast.Call: _call,
    ast.Lambda: lambda scope, node: functions.nested(scope, node),
    ast.Yield: _yield,
    ast.YieldFrom: _yield_from,
    ast.Starred: _starred,
}
