"""Rewrites source so that CPython shows the differences of compiled code.

The calls that are put in, each named `__truetick_…__`, are defined in `differences`.
"""

import ast
import copy
from functools import lru_cache
from types import CodeType
from typing import Any

from truetick.compiler.parse.names import bound_by, is_float, last_name, walk_scope

_OVERFLOWING = (ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift)
_ON_SETS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
# Builtins, and functions of `math` and `operator`, whose result may be too large.
_GROWING = {"int", "abs", "round", "floor", "ceil", "trunc", "factorial", "comb", "perm", "prod"}
_GROWING |= {"lcm", "add", "sub", "mul", "neg", "lshift", "pow", "reduce", "from_bytes"}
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


def _is_arithmetic(node: ast.expr) -> bool:
    """On int literals alone. The compiler works it out exactly, so `2**63 - 1` fits."""
    if isinstance(node, ast.BinOp):
        is_whole = not isinstance(node.op, ast.Pow) or isinstance(node.right, ast.Constant)
        is_whole = is_whole and not isinstance(node.op, ast.Div)
        return is_whole and _is_arithmetic(node.right) and _is_arithmetic(node.left)
    if isinstance(node, ast.UnaryOp):
        return _is_arithmetic(node.operand)
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def _annotated_floats(body: list[ast.stmt]) -> set[str]:
    annotated = [node for node in walk_scope(body) if isinstance(node, ast.AnnAssign)]
    return {bound_by(node.target) or "" for node in annotated if is_float(node.annotation)} - {""}


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._floats: set[str] = set()  # of the scope that is being read
        self._globals: set[str] = set()
        self._fields: set[str] = set()  # of the class that is being read
        self._returns = False

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._floats = self._globals = _annotated_floats(node.body)
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        if _is_arithmetic(node):
            return node
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            is_square = isinstance(node.right, ast.Constant) and repr(node.right.value) == "2"
            return (
                _call("square", node.left) if is_square else _call("power", node.left, node.right)
            )
        is_view = isinstance(node.left, ast.Call) and last_name(node.left) in ("keys", "items")
        if is_view and isinstance(node.op, _ON_SETS):
            node.left = _call("ordered", node.left)
        grows = isinstance(node.op, (*_OVERFLOWING, ast.FloorDiv))
        if grows and not any(map(_is_no_int, (node.left, node.right))):
            return _call("fit", node)
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if _is_arithmetic(node):
            return node
        self.generic_visit(node)
        return _call("fit", node) if isinstance(node.op, ast.USub) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        grows = last_name(node.func) in _GROWING
        self.generic_visit(node)
        return _call("fit", node) if grows else node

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
        if to_float and isinstance(node.target, ast.Attribute):
            self._fields.add(node.target.attr)
        if node.value is not None:
            node.value = _widened(self.visit(node.value), to_float)
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        self.generic_visit(node)
        return [node, *self._after_storing(node.targets, node)]

    def visit_For(self, node: ast.For) -> ast.stmt:
        self.generic_visit(node)
        node.body[:0] = self._after_storing([node.target], node)
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        node.value = _widened(self.visit(node.value), node.target.id in self._floats)
        return node

    def _after_storing(self, targets: list[ast.expr], place: ast.AST) -> list[ast.stmt]:
        stored = map(bound_by, walk_scope(targets))
        return [self._widen(name, place) for name in stored if name and name in self._floats]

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
        self._floats |= _annotated_floats(node.body)
        for inner in walk_scope(node.body):
            if isinstance(inner, ast.Global | ast.Nonlocal):
                home = self._globals if isinstance(inner, ast.Global) else outer[0]
                self._floats |= home.intersection(inner.names)
        self.generic_visit(node)
        node.body[start:start] = entering
        self._floats, self._returns = outer
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        outer = self._floats, self._fields
        self._floats, self._fields = _annotated_floats(node.body), set()
        self.generic_visit(node)
        fields = ast.copy_location(ast.Constant(" ".join(self._floats | self._fields)), node)
        node.decorator_list.insert(0, _call("class", fields))
        self._floats, self._fields = outer
        return node

    def _widen(self, name: str, place: ast.AST) -> ast.stmt:
        value = ast.copy_location(ast.Name(name, ast.Load()), place)
        return _assign(ast.Name(name, ast.Store()), _widened(value), place)
