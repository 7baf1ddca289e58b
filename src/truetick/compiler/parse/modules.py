"""A module: its source, and what each of its top-level names means."""

from __future__ import annotations

import ast
import builtins
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from truetick.compiler.errors import CompileError
from truetick.compiler.parse import classes, factories, functions, names, standard, tree
from truetick.compiler.parse.symbols import Function, Global, Lacking, Marker, Symbol

if TYPE_CHECKING:
    from truetick.compiler.parse.program import Program

_FOLDED: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.LShift: lambda a, b: a << min(b, 200),
    ast.Pow: lambda a, b: a ** min(b, 200) if type(a) is type(b) is int and b >= 0 else None,
}


@dataclass(eq=False)
class Import:
    """`name` from `module`, or the module itself."""

    module: str
    name: str | None
    at: ast.AST


class Module:
    def __init__(
        self,
        program: Program,
        name: str,
        file: str,
        text: str,
        syntax: ast.Module,
        is_library: bool,
    ) -> None:
        self.program = program
        self.name = name
        self.public_name = name.removeprefix(f"{standard.STDLIB}.")
        self.file = file
        self.text = text
        self.syntax = syntax
        self.is_library = is_library
        self.is_runtime = name.startswith(standard.RUNTIME)
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self._symbols: dict[str, Symbol | None] = {}
        self._definitions: dict[ast.AST, Function | classes.Class] = {}
        self.defaults: dict[ast.expr, Global] = {}
        self._stars: list[Import] = []
        self._assignments: dict[ast.AST, ast.Assign | ast.AnnAssign] = {}
        self._paired: dict[ast.AST | Import, ast.expr] = {}  # The values in `W, H = 80, 60`.
        self._imports_loaded = False

    def error(self, at: ast.AST | None, reason: str, advice: str = "") -> CompileError:
        line = getattr(at, "lineno", 0)
        if not line:
            return CompileError(reason, advice, file=self.file)
        raw = "".join(self.text.split("\n")[line - 1 : line]).encode()
        start = getattr(at, "col_offset", 0)
        end = getattr(at, "end_col_offset", 0) if getattr(at, "end_lineno", 0) == line else None
        return CompileError(
            reason,
            advice,
            file=self.file,
            line=line,
            column=len(raw[:start].decode(errors="replace")),
            width=len(raw[start:end].decode(errors="replace")),
            text=raw.decode(),
        )

    @cached_property
    def body(self) -> Function:
        return functions.module_body(self)

    @cached_property
    def bindings(self) -> dict[str, list[ast.AST | Import]]:
        """Everything that binds each top-level name."""
        found: dict[str, list[ast.AST | Import]] = {}
        for node in names.walk_scope(self.syntax.body):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name, source in self.imported_by(node):
                    if name == "*":
                        self._stars.append(source)
                    else:
                        found.setdefault(name, []).append(source)
            elif isinstance(node, ast.AnnAssign):
                self._assignments[node.target] = node
            elif isinstance(node, ast.Assign):
                self._assignments.update(dict.fromkeys(node.targets, node))
                if node in self._top_statements:
                    self._paired.update(_pairs(node.targets[0], node.value))
            elif (name_bound := names.bound_by(node)) and not functions.is_overload(node):
                found.setdefault(name_bound, []).append(node)
        if "global " in self.text:
            for node in names.walk_statements(self.syntax.body):
                if isinstance(node, ast.Global):
                    for name in node.names:
                        found.setdefault(name, []).append(node)
        return found

    @cached_property
    def hidden_builtins(self) -> dict[str, Symbol]:
        """Those that it uses before it gives their names to something else: `sum = sum(xs)`."""
        found: dict[str, Symbol] = {}
        unbound = set() if self.is_library else self.bindings.keys() & vars(builtins).keys()
        for statement in self.syntax.body if unbound else ():
            nodes = list(names.walk_scope([statement]))
            read = {n.id for n in nodes if isinstance(n, ast.Name) and not names.bound_by(n)}
            for name in sorted(read & unbound):
                is_imported = any(isinstance(b, Import) for b in self.bindings[name])
                if not is_imported and (symbol := self._builtins.lookup(name, False)):
                    found[name] = symbol
            unbound -= set(map(names.bound_by, nodes))
        return found

    @cached_property
    def _builtins(self) -> Module:
        module = self.program.find(standard.BUILTINS)
        assert module is not None
        return module

    def imported_by(self, node: ast.Import | ast.ImportFrom) -> list[tuple[str, Import]]:
        if isinstance(node, ast.Import):
            paths = [a.name if a.asname else a.name.partition(".")[0] for a in node.names]
            pairs = zip(node.names, paths, strict=True)
            return [(a.asname or path, Import(path, None, node)) for a, path in pairs]
        source = self.source_of(node)
        return [(a.asname or a.name, Import(source, a.name, a)) for a in node.names]

    def source_of(self, node: ast.ImportFrom) -> str:
        parts = self.name.split(".") + [""] * self.file.endswith("__init__.py")
        package = parts[: -node.level] if node.level else []
        return ".".join([*package, node.module] if node.module else package)

    def modules_run_by(self, node: ast.Import | ast.ImportFrom) -> list[Module]:
        """The modules that an import statement loads, packages first."""
        if isinstance(node, ast.Import):
            paths = [alias.name for alias in node.names if not self._lacks(alias.name)]
        elif self._lacks(source := self.source_of(node)) and node.names[0].name != "*":
            return []
        else:
            paths = [source] if source else []
            for alias in node.names:
                path = f"{source}.{alias.name}".lstrip(".")
                if not (source and self.require(source, node).lookup(alias.name, False)):
                    paths += [path] if self.find(path) else []
        steps = [path.rsplit(".", n)[0] for path in paths for n in range(path.count("."), -1, -1)]
        return [self.require(step, node) for step in steps]

    def load_imports(self) -> None:
        """Reads the author's modules that this one imports, and refuses what is missing."""
        if self._imports_loaded:
            return
        self._imports_loaded = True
        for node in self.imports:
            try:
                for module in self.modules_run_by(node):
                    module.load_imports()
            except CompileError as error:
                if node in self.syntax.body or error.file != self.file:
                    raise

    def find(self, name: str) -> Module | None:
        sees_author = not self.is_library or self.name in self.program.generated
        return self.program.find(name) if sees_author else self.program.find_standard(name)

    def require(self, name: str, at: ast.AST) -> Module:
        module = self.find(name) if name else None
        if module is None:
            raise self.error(at, *self.program.why_missing(name))
        return module

    def _lacks(self, name: str) -> bool:
        return standard.may_go_unused(name) and self.find(name) is None

    def follow(self, source: Import) -> Symbol:
        if self._lacks(source.module):
            return Lacking("", *self.program.why_missing(source.module))
        if source.name is None or not source.module:
            return self.require(source.name or source.module, source.at)
        module = self.require(source.module, source.at)
        symbol = module.lookup(source.name)
        if symbol is None and module.is_runtime and standard.has(source.module, source.name):
            reason = f"{source.module}.{source.name} is not available in compiled code"
            return Lacking("", reason, "docs/python.md lists what compiles.")
        if symbol is None:
            reason = f"cannot import {source.name!r} from {source.module!r}"
            advice = "docs/python.md lists what compiles." if module.is_runtime else ""
            raise self.error(source.at, reason, advice)
        return symbol

    def lookup(self, name: str, submodules: bool = True) -> Symbol | None:
        if name not in self._symbols:
            self._symbols[name] = None  # Ends a circle of imports.
            try:
                self._symbols[name] = self._resolve(name)
            except CompileError:
                del self._symbols[name]
                raise
        symbol = self._symbols[name]
        if symbol is None and submodules:
            if self.file.endswith("__init__.py"):
                symbol = self.program.find(f"{self.name}.{name}")
            if symbol is None and f"{self.public_name}.{name}" in standard.MARKER_MODULES:
                symbol = self.find(f"{self.public_name}.{name}")
        return symbol

    def visible(self, name: str) -> Symbol | None:
        """A name as code in this module sees it: its own, or a builtin."""
        return self.lookup(name, False) or self._builtins.lookup(name, False)

    def static(self, node: ast.expr) -> Symbol | None:
        """What a dotted name means, if that is known without running anything."""
        if isinstance(node, ast.Subscript):
            owner = self.static(node.value)
            return None if isinstance(owner, Global) else owner
        if isinstance(node, ast.Name):
            return self.visible(node.id)
        if isinstance(node, ast.Attribute):
            owner = self.static(node.value)
            if isinstance(owner, Module):
                return owner.lookup(node.attr)
            if isinstance(owner, classes.Class):
                member = owner.members.get(node.attr)
                return member if isinstance(member, classes.Class) else None
        return None

    def marker(self, node: ast.expr | None) -> str:
        """The marker that a decorator, a base or a call names, or ""."""
        target = node.func if isinstance(node, ast.Call) else node
        symbol = self.static(target) if target else None
        return symbol.name if isinstance(symbol, Marker) else ""

    def define(self, node: names.Definition) -> Function | classes.Class:
        """The function or class of a top-level definition, before its decorators."""
        if node not in self._definitions:
            if isinstance(node, ast.ClassDef):
                self._definitions[node] = classes.Class(self, node.name, node)
            else:
                self._definitions[node] = functions.top_level(self, None, node)
        return self._definitions[node]

    def constant(self, node: ast.expr) -> tree.Const | None:
        """The value of a literal, or of arithmetic on constants."""
        value: object = None
        if isinstance(node, ast.Constant):
            value = node.value
            if value is None or isinstance(value, str | bytes):
                return tree.Const(value)
        elif isinstance(node, ast.Name | ast.Attribute):
            symbol = self.static(node)
            return symbol.constant if isinstance(symbol, Global) else None
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            operand = self._number(node.operand)
            value = None if operand is None else -operand
        elif isinstance(node, ast.BinOp) and type(node.op) in _FOLDED:
            left = self._number(node.left)
            if left is not None and (right := self._number(node.right)) is not None:
                try:
                    value = _FOLDED[type(node.op)](left, right)
                except (ArithmeticError, TypeError, ValueError):
                    return None
        elif (
            isinstance(node, ast.Call)
            and self.static(node.func) is self.program.provided("float")
            and [getattr(a, "value", None) for a in node.args] in (["inf"], ["-inf"], ["nan"])
        ):
            value = float(ast.literal_eval(node.args[0]))
        return tree.Const(value) if isinstance(value, int | float) else None

    def _number(self, node: ast.expr) -> int | float | None:
        found = self.constant(node)
        value = found.value if found else None
        return value if isinstance(value, int | float) and not abs(value) >= 2**190 else None

    def _resolve(self, name: str) -> Symbol | None:
        short = "builtins" if self.name == standard.BUILTINS else self.public_name
        if self.is_library and (
            short in standard.MARKER_MODULES or name in standard.MARKERS.get(short, ())
        ):
            return Marker(name)
        found = self.bindings.get(name)
        if found is None:
            for star in reversed(self._stars):
                source = self.require(star.module, star.at)
                is_standard = source.name.startswith(standard.STDLIB)
                if is_standard and not standard.is_offered(star.module, name):
                    continue
                symbol = source.lookup(name, False)
                if symbol is not None and not name.startswith("_"):
                    return symbol
            return None
        first = found[0]
        if isinstance(first, Import):
            sources = [(b.module, b.name) if isinstance(b, Import) else None for b in found]
            if self.is_library or len(set(sources)) == 1:
                symbol = self.follow(first)
                # `from m import x` copies x, so it must not follow m's later assignments.
                if self.is_library or not (isinstance(symbol, Global) and symbol.is_rebound):
                    return symbol
        rebound = not self.is_library and name in self.program.rebound_attributes
        once = len(found) == 1 and name not in self.hidden_builtins
        if once and isinstance(first, names.Definition):
            if isinstance(first, ast.ClassDef) or not functions.decorators_of(self, first):
                return self.define(first)
            if self.is_library:
                result = Global(self, name)
                result.initialiser = functions.initialiser(self, None, [first])
                return result
        return self._variable(name, found, once and not rebound)

    def _variable(self, name: str, found: list[ast.AST | Import], fixed: bool) -> Symbol:
        statements = [self._assignments.get(b) for b in found if not isinstance(b, Import)]
        annotations = [s.annotation for s in statements if isinstance(s, ast.AnnAssign)]
        result = Global(self, name, any(map(names.is_float, annotations)))
        result.transient = any(names.last_name(a) == "Transient" for a in annotations)
        result.is_rebound = not fixed
        first = statements[0] if statements else None
        if fixed and first is not None and first.value is not None:
            if factories.makes_class(self, first.value):
                return factories.class_of(self, first.value)
            alias = self.static(first.value)
            if isinstance(first.value, ast.Subscript) and getattr(alias, "is_enum", False):
                alias = None
            if alias is not None and not isinstance(alias, Global):
                return alias
            if first in self._top_statements and not result.transient:
                result.constant = self.constant(first.value)
            if result.is_float and result.constant and isinstance(result.constant.value, int):
                result.constant = tree.Const(float(result.constant.value))
        elif fixed and found[0] in self._paired:
            result.constant = self.constant(self._paired[found[0]])
        if self.is_library and result.constant is None:
            own = [s for s in self.syntax.body if self._binds(s, found)]
            result.initialiser = functions.initialiser(self, None, own)
        return result

    @cached_property
    def _top_statements(self) -> set[ast.stmt]:
        return set(self.syntax.body)

    @staticmethod
    def _binds(statement: ast.stmt, bindings: list[ast.AST | Import]) -> bool:
        last = statement.end_lineno or 0
        return any(
            isinstance(b, ast.Name) and statement.lineno <= b.lineno <= last for b in bindings
        )


def _pairs(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """Each name of an unpacking, with its value, if both sides are written out in full."""
    if not (isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)):
        return []
    has_star = any(isinstance(item, ast.Starred) for item in target.elts + value.elts)
    is_even = len(target.elts) == len(value.elts) and not has_star
    return list(zip(target.elts, value.elts)) if is_even else []
