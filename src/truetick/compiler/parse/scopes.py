"""Resolves names while a function is rewritten, and decides how closures capture them.

A captured variable is copied into the closure when it cannot change afterwards. Otherwise it is
boxed: both sides share a heap cell, which gives Python's late binding.
"""

from __future__ import annotations

import ast
import builtins
import difflib
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from truetick.compiler.errors import CompileError
from truetick.compiler.parse import names, records, tree
from truetick.compiler.parse.symbols import Global, Lacking, Marker, Property, Symbol

if TYPE_CHECKING:
    from truetick.compiler.parse.classes import Class
    from truetick.compiler.parse.modules import Module

Assigned = dict[tree.Variable, None]


@dataclass
class Exits:
    """Where `break`, `continue` and `return` go. A `finally` puts its own in between."""

    on_break: tree.Target | None = None
    on_continue: tree.Target | None = None
    on_return: tuple[tree.Target, tree.Variable] | None = None
    taken: set[tree.Target] = field(default_factory=set)


class Scope:
    """One function that is being rewritten."""

    def __init__(self, module: Module, cls: Class | None, parent: Scope | None, name: str) -> None:
        self.module = module
        self.cls = cls
        self.parent = parent
        self.name = name
        self.in_class_body = False
        self.class_names: set[str] = set()  # Those that the class body has bound so far.
        self.is_module_level = False
        self.runs_at_once = False  # The closure cannot outlive the call that it is passed to.
        self.receiver: str | None = parent.receiver if parent else None
        self.generator: tree.Variable | None = None
        self.levels: list[dict[str, tree.Variable]] = [{}]  # More inside comprehensions.
        self.statics: dict[str, Symbol] = {}
        self.globals: set[str] = set()
        self.captures: Assigned = {}
        self.exits: Exits = Exits()
        self.handling: list[tree.Variable] = []
        self.expected: set[str] = set()  # The exceptions that each `try` around here names.
        self.sites: dict[ast.AST, Hashable] = {}
        self.branch_depth = 0
        self.finally_depth = 0
        self._regions: list[Assigned] = []
        self._captures_by_region: list[Assigned] = []
        self._seen: set[tree.Variable] = set()
        self._captured: set[tree.Variable] = set()

    def error(self, at: ast.AST, reason: str, advice: str = "") -> CompileError:
        return self.module.error(at, reason, advice)

    def runtime(self, name: str, *arguments: tree.Node, at: ast.AST | None = None) -> tree.Call:
        return tree.Call(tree.Named(self.module.program.provided(name)), list(arguments), at)

    def raising(self, kind: str, text: str, at: ast.AST) -> tree.Node:
        return tree.Raise(self.runtime(kind, tree.Const(text), at=at), at)

    def private(self, name: str) -> str:
        return names.mangled(name, self.cls.syntax.name if self.cls else None)

    def temporary(self, value: tree.Node, steps: list[tree.Node]) -> tree.Node:
        """Evaluates `value` once, in `steps`, and gives a node that reads it."""
        if isinstance(value, tree.Const):
            return value
        variable = tree.Variable("", temporary=True)
        steps.append(tree.SetLocal(variable, value))
        return tree.Local(variable)

    def assign(self, variable: tree.Variable, value: tree.Node) -> tree.Node:
        if variable not in self._seen:
            variable.set_before_use |= self.branch_depth == 0
            self._seen.add(variable)
        variable.boxed |= variable in self._captured or variable in self.captures
        for region in self._regions:
            region[variable] = None
        return tree.SetLocal(variable, value)

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Code that may not run."""
        self.branch_depth += 1
        try:
            yield
        finally:
            self.branch_depth -= 1

    @contextmanager
    def region(self, repeats: bool) -> Iterator[Assigned]:
        """Gathers the variables that a loop or a `try` assigns."""
        assigned: Assigned = {}
        captured: Assigned = {}
        self._regions.append(assigned)
        self._captures_by_region.append(captured)
        try:
            with self.branch():
                yield assigned
        finally:
            self._regions.pop()
            self._captures_by_region.pop()
        for variable in captured if repeats else ():
            variable.boxed |= variable in assigned

    def variable(self, name: str, lasting: bool | None = None) -> tree.Variable | None:
        """`lasting` is set when a closure asks, and says whether it may be called later."""
        for level in reversed(self.levels):
            if name in level:
                found: tree.Variable | None = level[name]
                break
        else:
            if self.parent is None or name in self.globals or name in self.statics:
                return None
            found = self.parent.variable(name, lasting or not self.runs_at_once)
            if found is not None:
                self.captures[found] = None
        if found is not None:
            self._seen.add(found)
            if lasting:
                self._captured.add(found)
                for captured in self._captures_by_region:
                    captured[found] = None
        return found

    def symbol(self, name: str) -> Symbol | None:
        """What a name that is no variable means."""
        scope: Scope | None = self
        while scope is not None:
            if name in scope.statics:
                return scope.statics[name]
            scope = scope.parent
        if self.cls is not None and self.in_class_body:
            member = self.cls.members.get(self.private(name))
            if member is not None and not isinstance(member, Property) and name in self.class_names:
                return member
        return self.module.visible(name)

    def is_variable(self, name: str) -> bool:
        if any(name in level for level in self.levels):
            return True
        return self.parent is not None and self.parent.is_variable(name)

    def static(self, node: ast.expr) -> Symbol | None:
        """As `Module.static`, but mindful of what this function's names hide."""
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name) or self.is_variable(root.id):
            return None
        return self.symbol(root.id) if root is node else self.module.static(node)

    def is_builtin(self, node: ast.expr, *wanted: str) -> bool:
        if not isinstance(node, ast.Name) or node.id not in wanted:
            return False
        return self.static(node) is self.module.program.provided(node.id)

    def load(self, name: str, at: ast.AST) -> tree.Node:
        if name.startswith("__rt_"):
            return self._generated_name(name.removeprefix("__rt_"))
        if variable := self.variable(name):
            return tree.Local(variable, at)
        if name == "__name__":
            return tree.Const(self.module.name)
        symbol = self.symbol(name)
        if symbol is None:
            if "NameError" in self.expected and not hasattr(builtins, name):
                return self.raising("NameError", f"name {name!r} is not defined", at)
            return tree.Refuse(self._undefined(name, at))
        if isinstance(symbol, Lacking):
            return tree.Refuse(self.error(at, symbol.reason, symbol.advice))
        return named(symbol, at)

    def store(self, name: str, value: tree.Node, at: ast.AST) -> tree.Node:
        if self.cls is not None and self.in_class_body and len(self.levels) == 1:
            symbol: object = self.cls.members.get(self.private(name))
            self.class_names.add(name)
        elif name not in self.globals and self.is_variable(name):
            own = next((level[name] for level in self.levels[::-1] if name in level), None)
            variable = own or self.variable(name)
            assert variable is not None
            return self.assign(variable, value)
        else:
            symbol = self.module.lookup(name, False)
        if not isinstance(symbol, Global) or symbol.constant is not None:
            return tree.NONE  # Its one value is known already.
        return tree.SetGlobal(symbol, value, self.is_module_level and self.branch_depth == 0)

    def _generated_name(self, name: str) -> tree.Node:
        if name == "cls" or name.startswith("default_"):
            assert self.cls is not None
            if name == "cls":
                return tree.Named(self.cls)
            return records.default_of(self.cls, name.removeprefix("default_"))
        return tree.Named(self.module.program.provided(name))

    def _undefined(self, name: str, at: ast.AST) -> CompileError:
        if hasattr(builtins, name):
            reason = f"the builtin {name!r} is not available in compiled code"
            return self.error(at, reason, "docs/python.md lists the builtins that compile.")
        if self.cls is not None and self.cls.syntax not in self.module.syntax.body:
            advice = "A class cannot see the variables of a function around it. Pass them in."
            return self.error(at, f"name {name!r} is not defined here", advice)
        known = [*self.levels[0], *self.module.bindings]
        near = difflib.get_close_matches(name, known, 1)
        advice = f"Did you mean {near[0]!r}?" if near else "Define it or import it."
        return self.error(at, f"name {name!r} is not defined", advice)


def named(symbol: Symbol, at: ast.AST | None) -> tree.Node:
    if isinstance(symbol, Global) and symbol.constant is not None:
        value = symbol.constant.value
        if not isinstance(value, int) or -(2**63) <= value < 2**63:
            return symbol.constant
        return tree.Refuse(too_large(symbol.module, at))
    if symbol == Marker("TYPE_CHECKING"):
        return tree.Const(False)
    return tree.Named(symbol, at)


def too_large(module: Module, at: ast.AST | None) -> CompileError:
    advice = "Ints are 64-bit and signed. For hashes, use the helpers in `truetick.wrapping`."
    return module.error(at, "this int does not fit in 64 bits", advice)
