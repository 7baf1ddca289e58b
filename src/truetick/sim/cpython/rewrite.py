"""Rewrites source so that CPython shows the differences of compiled code.

The calls that are put in, each named `__truetick_…__`, are defined in `differences`.
"""

import ast
import copy
from functools import lru_cache
from types import CodeType
from typing import Any

from truetick.compiler.parse.names import is_float

_OVERFLOWING = (ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift)
_IN_PLACE = {ast.Add: "iadd", ast.Sub: "isub", ast.Mult: "imul", ast.LShift: "ilshift"}


@lru_cache(maxsize=1024)
def compile_source(source: str, file: str, rewritten: bool) -> CodeType:
    tree = ast.parse(source, file)
    if rewritten:
        tree = ast.fix_missing_locations(_Rewriter().visit(tree))
    return compile(tree, file, "exec", dont_inherit=True)


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(f"__truetick_{name}__", ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[0])


def _widened(value: ast.expr, to_float: bool = True) -> ast.expr:
    return _call("widen", value) if to_float else value


def _assign(target: ast.expr, value: ast.expr, place: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Assign([target], value), place)


def _is_no_int(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (float, str, bytes))


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._floats: set[str] = set()  # of the scope that is being read
        self._fields: set[str] = set()  # of the class that is being read
        self._returns = False

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return _call("power", node.left, node.right)
        if isinstance(node.op, _OVERFLOWING) and not any(map(_is_no_int, (node.left, node.right))):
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
        to_float = is_float(node.annotation)
        if to_float and isinstance(node.target, ast.Name):
            self._floats.add(node.target.id)
        elif to_float and isinstance(node.target, ast.Attribute):
            self._fields.add(node.target.attr)
        if node.value is not None:
            node.value = _widened(self.visit(node.value), to_float)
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
        self._floats = {argument.arg for argument in arguments if is_float(argument.annotation)}
        self._returns = is_float(node.returns)
        start = int(ast.get_docstring(node) is not None)
        place = node.body[min(start, len(node.body) - 1)]
        entering = [self._widen(name, place) for name in sorted(self._floats)]
        self.generic_visit(node)
        node.body[start:start] = entering
        self._floats, self._returns = outer
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        outer = self._floats, self._fields
        self._floats, self._fields = set(), set()
        self.generic_visit(node)
        fields = ast.copy_location(ast.Constant(" ".join(self._floats | self._fields)), node)
        node.decorator_list.insert(0, _call("class", fields))
        self._floats, self._fields = outer
        return node

    def _widen(self, name: str, place: ast.AST) -> ast.stmt:
        value = ast.copy_location(ast.Name(name, ast.Load()), place)
        return _assign(ast.Name(name, ast.Store()), _widened(value), place)
