"""Rewrites source so that CPython shows the differences of compiled code.

The calls that are put in, each named `__truetick_…__`, are defined in `differences`.
"""

import ast
import copy
from functools import lru_cache
from types import CodeType
from typing import Any

_OVERFLOWING = (ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift)
_IN_PLACE = {ast.Add: "iadd", ast.Sub: "isub", ast.Mult: "imul", ast.LShift: "ilshift"}

Shape = tuple[Any, ...]
"""Where an annotation has floats: ("float",), ("list", item), ("tuple", first, second)..."""


@lru_cache(maxsize=1024)
def compile_source(source: str, file: str, rewritten: bool) -> CodeType:
    tree = ast.parse(source, file)
    if rewritten:
        tree = ast.fix_missing_locations(_Rewriter().visit(tree))
    return compile(tree, file, "exec", dont_inherit=True)


def float_shape(annotation: ast.expr | None) -> Shape | None:
    match annotation:
        case ast.Name("float"):
            return ("float",)
        case ast.Constant(str(text)) if "float" in text:
            try:
                return float_shape(ast.parse(text, mode="eval").body)
            except SyntaxError:
                return None
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return float_shape(inner)
        case ast.Subscript(ast.Name("Optional" | "Final" | "ClassVar"), inner):
            return float_shape(inner)
        case ast.Subscript(ast.Name(kind), inner) if kind.lower() in ("list", "tuple", "dict"):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            shapes = [float_shape(item) for item in items]
            if isinstance(items[-1], ast.Constant) and items[-1].value is Ellipsis:
                return ("each", shapes[0]) if shapes[0] else None
            return (kind.lower(), *shapes) if any(shapes) else None
    return None


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(f"__truetick_{name}__", ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[0])


def _constant(value: Any) -> ast.expr:
    return ast.Constant(value)


def _widened(value: ast.expr, shape: Shape | None) -> ast.expr:
    return _call("widen", value, _constant(shape)) if shape else value


def _assign(target: ast.expr, value: ast.expr, place: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Assign([target], value), place)


def _is_float(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (float, str, bytes))


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._floats: dict[str, Shape] = {}  # of the scope that is being read
        self._fields: dict[str, Shape] = {}  # of the class that is being read
        self._returns: Shape | None = None

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return _call("power", node.left, node.right)
        if isinstance(node.op, _OVERFLOWING) and not any(map(_is_float, (node.left, node.right))):
            return _call("fit", node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if not isinstance(node.op, _OVERFLOWING):
            return node
        target, steps = node.target, []

        def once(part: ast.expr, name: str) -> ast.expr:
            if isinstance(part, (ast.Name, ast.Slice)):
                return part
            steps.append(_assign(ast.Name(name, ast.Store()), part, node))
            return ast.Name(name, ast.Load())

        if not isinstance(target, ast.Name):
            target.value = once(target.value, "__truetick_owner__")
        if isinstance(target, ast.Subscript):
            target.slice = once(target.slice, "__truetick_index__")
        old = copy.copy(target)
        old.ctx = ast.Load()
        value = _call(_IN_PLACE.get(type(node.op), "power"), old, node.value)
        return [*steps, _assign(target, value, node)]

    def visit_Set(self, node: ast.Set) -> ast.expr:
        self.generic_visit(node)
        return _call("set", ast.copy_location(ast.List(node.elts, ast.Load()), node))

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return _call("set", ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        shape = float_shape(node.annotation)
        if shape and isinstance(node.target, ast.Name):
            self._floats[node.target.id] = shape
        elif shape and isinstance(node.target, ast.Attribute):
            self._fields[node.target.attr] = shape
        if node.value is not None:
            node.value = _widened(self.visit(node.value), shape)
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        self.generic_visit(node)
        names = [name for target in node.targets for name in ast.walk(target)]
        stored = [n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        return [node, *(self._widen(name, node) for name in stored if name in self._floats)]

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if node.value is not None:
            node.value = _widened(self.visit(node.value), self._returns)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer = self._floats, self._returns
        arguments = node.args.posonlyargs + node.args.args + node.args.kwonlyargs
        self._floats = {a.arg: shape for a in arguments if (shape := float_shape(a.annotation))}
        self._returns = float_shape(node.returns)
        start = int(ast.get_docstring(node) is not None)
        place = node.body[min(start, len(node.body) - 1)]
        entering = [self._widen(name, place) for name in self._floats]
        self.generic_visit(node)
        node.body[start:start] = entering
        self._floats, self._returns = outer
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        outer = self._floats, self._fields
        self._floats, self._fields = {}, {}
        self.generic_visit(node)
        fields = ast.copy_location(_constant(tuple((self._floats | self._fields).items())), node)
        node.decorator_list.insert(0, _call("class", fields))
        self._floats, self._fields = outer
        return node

    def _widen(self, name: str, place: ast.AST) -> ast.stmt:
        value = ast.copy_location(ast.Name(name, ast.Load()), place)
        return _assign(ast.Name(name, ast.Store()), _widened(value, self._floats[name]), place)
