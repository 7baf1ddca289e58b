"""A class: its bases, its members, and the fields that its source mentions."""

from __future__ import annotations

import ast
from functools import cached_property
from typing import TYPE_CHECKING

from truetick.compiler.parse import functions, initialised, names, records
from truetick.compiler.parse.symbols import Function, Global, Lacking, Marker, Member, Property

if TYPE_CHECKING:
    from truetick.compiler.parse.modules import Module

_UNSUPPORTED_METHODS = {
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__delattr__",
    "__init_subclass__",
    "__set_name__",
    "__get__",
    "__set__",
    "__del__",
}
_ABSTRACT = {"Iterator", "Sequence", "MutableSequence", "Mapping", "MutableMapping"}
_WITH_METHODS = {"Set", "AbstractSet", "MutableSet", "FrozenSet", "Deque", "DefaultDict"}
_SEALED = {"int", "float", "bool", "str", "bytes", "tuple", "range", "type"}


class Class:
    def __init__(self, module: Module, qualname: str, syntax: ast.ClassDef) -> None:
        self.module = module
        self.qualname = qualname
        self.syntax = syntax
        self.name = syntax.name
        self.is_builtin = False
        for decorator in syntax.decorator_list:
            if module.is_runtime and names.last_name(decorator) == "builtin":
                assert isinstance(decorator, ast.Call)
                self.name = ast.literal_eval(decorator.args[0])
                self.is_builtin = True
        self.definitions: dict[ast.AST, Function] = {}
        self._found: dict[str, Member | None] = {}
        self._resolving = False

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def markers(self) -> set[str]:
        """The markers among its bases and decorators."""
        return {self.module.marker(n) for n in (*self.syntax.bases, *self.syntax.decorator_list)}

    @cached_property
    def bases(self) -> list[Class]:
        program = self.module.program
        for keyword in self.syntax.keywords:
            if self.module.marker(keyword.value) != "ABCMeta" and keyword.arg != "total":
                reason = "metaclasses and class keywords are not supported"
                raise self.module.error(keyword, reason, "Use a base class or a class attribute.")
        found = []
        for node in self.syntax.bases:
            base = self.module.static(node)
            home = self.module.static(node.value) if isinstance(node, ast.Attribute) else base
            if isinstance(home, Lacking):
                raise self.module.error(node, home.reason, home.advice)
            if isinstance(base, Class):
                found.append(base)
            elif isinstance(base, Marker):
                if base.name in _ABSTRACT:
                    found.append(program.provided_class(f"Abstract{base.name}"))
                elif base.name in ("List", "Dict", "Tuple"):
                    found.append(program.provided_class(base.name.lower()))
                elif base.name in _WITH_METHODS:
                    reason = f"a class cannot derive from {base.name}"
                    raise self.module.error(node, reason, "Derive from the builtin class.")
            else:
                reason = "a base class must be the name of a class"
                raise self.module.error(node, reason, "Define the base with a `class` statement.")
        if "NamedTuple" in self.markers:
            found.append(program.provided_class("NamedTuple"))
        sealed = [base for base in found if base.is_builtin and base.name in _SEALED]
        if sealed and not self.module.is_runtime:
            mixed = {"int": "IntMixin", "str": "StrMixin"}.get(sealed[0].name)
            if mixed is None or not found[-1].is_enum:
                reason = f"a class cannot derive from {sealed[0].name}"
                raise self.module.error(self.syntax, reason, "Keep the value in a field.")
            found = [program.provided_class(mixed), *found[1:]]
        if not found and not (self.is_builtin and self.name == "object"):
            found.append(program.provided_class("object"))
        return found

    @cached_property
    def mro(self) -> list[Class]:
        """The C3 order, as CPython's."""
        if self._resolving:
            raise self.module.error(self.syntax, f"{self.name} derives from itself")
        self._resolving = True
        try:
            chains = [*(list(base.mro) for base in self.bases), list(self.bases)]
        finally:
            self._resolving = False
        order = [self]
        while chains := [chain for chain in chains if chain]:
            free = [c[0] for c in chains if not any(c[0] in other[1:] for other in chains)]
            if not free:
                reason = f"the bases of {self.name} have no consistent order"
                raise self.module.error(self.syntax, reason, "List subclasses before their bases.")
            order.append(free[0])
            chains = [chain[1:] if chain[0] is free[0] else chain for chain in chains]
        self._keep_clear_of(order[1:])
        return order

    def _keep_clear_of(self, ancestors: list[Class]) -> None:
        """The runtime's classes keep their state in fields, which CPython's do not have."""
        ours = [c for c in ancestors if c.module.is_runtime and c.name != "NamedTuple"]
        if self.module.is_library or len(ours) < 2:
            return
        used = {name for c in ours for name in (*c.members, *c.declared)}
        for cls in (self, *(c for c in ancestors if not c.module.is_runtime)):
            methods = [n.name for n in cls.syntax.body if isinstance(n, ast.FunctionDef)]
            assigned = [getattr(t, "id", "") for n in cls.syntax.body for t in _targets(n)]
            for name in (*methods, *assigned, *cls.declared):
                if name in used and names.is_private(name):
                    reason = f"{ours[0].name} uses the name {name!r} itself in compiled code"
                    raise cls.module.error(cls.syntax, reason, f"Rename it in {cls.name}.")

    def derives_from(self, name: str) -> bool:
        """Whether the runtime's class of this name is among its ancestors."""
        return name in self._runtime_ancestors

    @cached_property
    def _runtime_ancestors(self) -> set[str]:
        return {c.name for c in self.mro if c.module.is_runtime}

    @cached_property
    def runtime_fields(self) -> set[str]:
        return {
            n for c in self.mro if c.module.is_runtime for n in c.declared if names.is_private(n)
        }

    @cached_property
    def slots(self) -> set[str] | None:
        """The only fields that it may have, if it and all its bases list them."""
        found: set[str] = set()
        for cls in self.mro[:-1]:
            given = [n.value for n in cls.syntax.body if isinstance(n, ast.Assign) and _is_slots(n)]
            items = getattr(given[0], "elts", given) if given else None
            if items is None or not all(isinstance(item, ast.Constant) for item in items):
                return None
            found |= {cls.private(str(item.value)) for item in items}
        return None if "__dict__" in found else found

    @cached_property
    def is_enum(self) -> bool:
        return self.derives_from("Enum")

    @cached_property
    def is_generic(self) -> bool:
        """Typed apart for each place that makes one."""
        return any("Generic" in c.markers for c in self.mro)

    @cached_property
    def record(self) -> records.Record | None:
        return records.describe(self)

    @cached_property
    def is_value(self) -> bool:
        """Frozen, so it needs no identity."""
        return any(c.record is not None and c.record.frozen for c in self.mro)

    @cached_property
    def abstract_methods(self) -> list[str]:
        if not any("ABC" in c.markers or c.syntax.keywords for c in self.mro):
            return []
        members = {name: m for c in reversed(self.mro) for name, m in c.members.items()}
        plain = {name: m.getter if isinstance(m, Property) else m for name, m in members.items()}
        return sorted(
            n for n, m in plain.items() if isinstance(m, Function) and "abstractmethod" in m.marks
        )

    @cached_property
    def initialised(self) -> set[str]:
        return initialised.fields_of(self)

    def find(self, name: str) -> Member | None:
        if name not in self._found:
            self._found[name] = self.find_in(self.mro, name)
        return self._found[name]

    @staticmethod
    def find_in(order: list[Class], name: str) -> Member | None:
        for cls in order:
            if name in cls.members:
                return cls.members[name]
        return None

    @cached_property
    def declared(self) -> dict[str, bool]:
        """Fields that it annotates or sets on `self`, and whether each is annotated float."""
        found: dict[str, bool] = {}
        for statement in self.syntax.body:
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                found[self.private(statement.target.id)] = names.is_float(statement.annotation)
            elif isinstance(statement, ast.FunctionDef) and statement.args.args:
                receiver = statement.args.args[0].arg
                for node in names.walk_statements(statement.body):
                    annotation = getattr(node, "annotation", None)
                    for target in _targets(node):
                        if names.is_self_attribute(target, receiver):
                            assert isinstance(target, ast.Attribute)
                            name = self.private(target.attr)
                            found[name] = found.get(name, False) or names.is_float(annotation)
        return found

    def private(self, name: str) -> str:
        return names.mangled(name, self.syntax.name)

    def is_float_field(self, name: str) -> bool:
        return any(cls.declared.get(name) for cls in self.mro)

    @cached_property
    def members(self) -> dict[str, Member]:
        found: dict[str, Member] = {}
        for node in names.walk_scope(self.syntax.body):
            if isinstance(node, ast.ClassDef):
                found[node.name] = Class(self.module, f"{self.qualname}.{node.name}", node)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                if not functions.is_overload(node):
                    self._add_method(found, node)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
                for target in _targets(node):
                    if isinstance(target, ast.Name) and target.id != "__slots__":
                        self._add_attribute(found, self.private(target.id), node)
        records.add_generated(self, found)
        return found

    def attribute(self, name: str, statements: list[ast.stmt]) -> Global:
        result = Global(self.module, f"{self.qualname}.{name}", self.is_float_field(name))
        if self.module.is_library:
            own = self.whole_body if self.is_enum else None
            result.initialiser = own or functions.initialiser(self.module, self, statements)
        return result

    @cached_property
    def whole_body(self) -> Function:
        return functions.initialiser(self.module, self, None)

    def _add_attribute(
        self, found: dict[str, Member], name: str, node: ast.Assign | ast.AnnAssign
    ) -> None:
        source = found.get(node.value.id) if isinstance(node.value, ast.Name) else None
        if isinstance(source, Function):
            found[name] = source
        elif self.module.marker(node.value) == "property":
            found[name] = self._property(found, name, node.value)
        elif not isinstance(found.get(name), Global):
            found[name] = self.attribute(name, [node])

    def _property(self, found: dict[str, Member], name: str, call: ast.expr | None) -> Property:
        def method(given: ast.expr | None) -> Function | None:
            if given is None or isinstance(given, ast.Constant):
                return None
            if isinstance(given, ast.Lambda):
                node = ast.FunctionDef(name, given.args, [ast.Return(given.body)], [], None, None)
                ast.fix_missing_locations(ast.copy_location(node, given))
                return functions.top_level(self.module, self, node)
            known = found.get(self.private(getattr(given, "id", ""))) or self.module.static(given)
            if not isinstance(known, Function):
                reason = "`property(...)` takes the names of methods, or lambdas"
                raise self.module.error(given, reason, "Write `@property` above the method.")
            return known

        roles = ("fget", "fset", "fdel")
        parts = dict(zip(roles, getattr(call, "args", ())))
        parts |= {keyword.arg: keyword.value for keyword in getattr(call, "keywords", ())}
        getter, setter, deleter = (method(parts.get(role)) for role in roles)
        if getter is None:
            raise self.module.error(call, "a property needs a getter")
        return Property(getter, setter, deleter)

    def _add_method(
        self, found: dict[str, Member], node: ast.FunctionDef | ast.AsyncFunctionDef
    ) -> None:
        name = self.private(node.name)
        if name in _UNSUPPORTED_METHODS:
            reason = f"{name} is not supported, since attributes are fixed when compiling"
            raise self.module.error(node, reason, "Use a property, a method or a dict.")
        function = self.definitions[node] = functions.top_level(self.module, self, node)
        decorators = node.decorator_list
        earlier = found.get(name)
        role = names.last_name(decorators[0]) if decorators else ""
        wrapped = functions.decorators_of(self.module, node)
        if role in ("setter", "deleter") and decorators:
            earlier = earlier or self.find_in(self.mro[1:], name)
            if not isinstance(earlier, Property):
                raise self.module.error(decorators[0], f"there is no property {name!r} above")
            found[name] = earlier = Property(earlier.getter, earlier.setter, earlier.deleter)
            setattr(earlier, role, function)
        elif function.marks & {"property", "cached_property"}:
            if wrapped:
                reason = "a property cannot have another decorator"
                raise self.module.error(wrapped[0], reason, "Call the decorated code from it.")
            found[name] = Property(function, cached="cached_property" in function.marks)
        elif wrapped:
            found[name] = attribute = self.attribute(name, [node])
            attribute.binding = function.binding
        else:
            found[name] = function


def _is_slots(node: ast.Assign) -> bool:
    return names.last_name(node.targets[0]) == "__slots__"


def _targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.AnnAssign | ast.AugAssign):
        return [node.target]
    pending = list(node.targets) if isinstance(node, ast.Assign) else []
    for target in pending:
        pending += target.elts if isinstance(target, ast.Tuple | ast.List) else []
    return pending
