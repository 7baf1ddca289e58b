"""Finds the fields that `__init__` surely sets before anything can read them.

Those need no check when read. Any other field may be missing, and reading it then raises
AttributeError, as in CPython.
"""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from truetick.compiler.parse import names
from truetick.compiler.parse.symbols import Function, Property

if TYPE_CHECKING:
    from truetick.compiler.parse.classes import Class

_MAX_METHODS_FOLLOWED = 64


def fields_of(cls: Class) -> set[str]:
    if not (cls.is_value or cls.module.is_library) and cls.module.program.mentions_new:
        return set()  # An object may then exist that `__init__` has not seen.
    walk = _Walk(cls)
    assigned: set[str] = set()
    init = cls.find("__init__")
    record = next((c.record for c in cls.mro if c.record is not None), None)
    if record is not None and (record.frozen or not isinstance(init, Function) or init.at is None):
        assigned = {f.name for f in record.fields if f.is_stored and (f.in_init or f.has_default)}
        init = cls.find("__post_init__")
    if isinstance(init, Function):
        assigned = walk.method(init, assigned)
    if walk.when_escaped is not None:
        assigned &= walk.when_escaped
    return assigned - walk.read_early


class _Walk:
    def __init__(self, cls: Class) -> None:
        self.cls = cls
        self.read_early: set[str] = set()
        self.when_escaped: set[str] | None = None
        self.budget = _MAX_METHODS_FOLLOWED
        self.owner = cls
        self.receiver = "self"
        self.exits: list[set[str]] = []

    def escape(self, assigned: set[str]) -> None:
        known = self.when_escaped
        self.when_escaped = set(assigned) if known is None else known & assigned

    def method(self, function: Function, assigned: set[str]) -> set[str]:
        node = function.at
        self.budget -= 1
        owner = next((c for c in self.cls.mro if node in c.definitions), None)
        if function.binding != "method":
            return assigned
        if owner is not None and owner.record is not None and node is None:
            return assigned
        if not isinstance(node, ast.FunctionDef) or owner is None or self.budget < 0:
            self.escape(assigned)
            return assigned
        parameters = node.args.posonlyargs + node.args.args
        lazy = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in names.walk_scope(node.body))
        if lazy or not parameters:
            self.escape(assigned)
            return assigned
        outer = self.owner, self.receiver, self.exits
        self.owner, self.receiver, self.exits = owner, parameters[0].arg, []
        end = self.block(node.body, set(assigned))
        exits = self.exits + ([] if end is None else [end])
        self.owner, self.receiver, self.exits = outer
        return set.intersection(*exits) if exits else assigned

    def block(self, body: list[ast.stmt], assigned: set[str]) -> set[str] | None:
        """What is set at the end, or None if the end is not reached."""
        for node in body:
            if isinstance(node, ast.If):
                self.reads(node.test, assigned)
                ends = [self.block(arm, set(assigned)) for arm in (node.body, node.orelse)]
                reached = [end for end in ends if end is not None]
                if not reached:
                    return None
                assigned = set.intersection(*reached)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
                self.reads(node.value, assigned)
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self.store(target, assigned)
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                assigned = self.call(node.value, assigned)
            elif not isinstance(node, ast.AnnAssign):
                self.reads(node, assigned)
                if any(isinstance(inner, ast.Return) for inner in names.walk_scope([node])):
                    self.exits.append(set(assigned))
                if isinstance(node, ast.Return | ast.Raise):
                    return None
        return assigned

    def store(self, target: ast.expr, assigned: set[str]) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for item in target.elts:
                self.store(item, assigned)
        elif isinstance(target, ast.Attribute) and names.is_self_attribute(target, self.receiver):
            member = self.cls.find(target.attr)
            if isinstance(member, Property) and member.setter is not None:
                assigned |= self.method(member.setter, assigned)
            else:
                assigned.add(self.owner.private(target.attr))
        else:
            self.reads(target, assigned)

    def call(self, node: ast.Call, assigned: set[str]) -> set[str]:
        target, arguments, member = node.func, node.args, None
        if isinstance(target, ast.Attribute):
            order = self.cls.mro
            if names.is_self_attribute(target, self.receiver):
                member = self.cls.find(self.owner.private(target.attr))
            elif isinstance(target.value, ast.Call) and names.last_name(target.value) == "super":
                member = self.cls.find_in(order[order.index(self.owner) + 1 :], target.attr)
            elif arguments and getattr(arguments[0], "id", None) == self.receiver:
                base = self.owner.module.static(target.value)
                member = next((c.find(target.attr) for c in order if c is base), None)
                arguments = arguments[1:] if isinstance(member, Function) else arguments
        for part in (*arguments, *node.keywords):
            self.reads(part, assigned)
        if isinstance(member, Function):
            return self.method(member, assigned)
        self.reads(target, assigned)
        return assigned

    def reads(self, node: ast.AST, assigned: set[str]) -> None:
        if isinstance(node, ast.Name):
            if node.id in (self.receiver, "super"):
                self.escape(assigned)
        elif isinstance(node, ast.Attribute) and names.is_self_attribute(node, self.receiver):
            name = self.owner.private(node.attr)
            member = self.cls.find(name)
            if isinstance(member, Property):
                self.method(member.getter, assigned)
            elif isinstance(member, Function):
                self.escape(assigned)
            elif name not in assigned:
                self.read_early.add(name)
        elif isinstance(node, ast.Call):
            self.call(node, set(assigned))
        else:
            for child in ast.iter_child_nodes(node):
                self.reads(child, assigned)
