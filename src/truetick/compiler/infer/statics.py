"""Attributes of what is known when compiling: modules, classes, functions and records."""

from __future__ import annotations

import ast

from truetick.compiler.infer import attributes, objects, raising, variables
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, NEVER, Atom, Instance, Record, Singleton
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.symbols import Function, Global, Marker, Property

_NAMES = ("__name__", "__qualname__", "__module__", "__doc__")


def class_named(atom: Atom | None) -> Class | None:
    return atom.value if isinstance(atom, Singleton) and isinstance(atom.value, Class) else None


def function_of(atom: Atom | None) -> Function | None:
    if isinstance(atom, Singleton):
        return atom.value if isinstance(atom.value, Function) else None
    if isinstance(atom, Instance) and atom.function and not atom.function.is_resumable:
        return atom.function
    return None


def title(atom: Atom) -> str:
    """As an error names the owner of an attribute."""
    if isinstance(atom, Singleton) and isinstance(atom.value, Module):
        return f"module {atom.value.public_name!r}"
    cls = class_named(atom)
    return f"type object {cls.name!r}" if cls else f"{atom.cls.name!r} object"


def has(f: Flow, atom: Atom, name: str) -> bool:
    if isinstance(atom, Record):
        return name in atom.names or (atom.names == BOUND and name in _NAMES)
    if isinstance(atom, Instance):
        return name in _NAMES and atom.function is not None
    if not isinstance(atom, Singleton):
        return False
    owner = atom.value
    if isinstance(owner, Module):
        return name == "__name__" or owner.is_runtime or owner.lookup(name) is not None
    if isinstance(owner, Class):
        return name in _NAMES or owner.find(name) is not None or is_late(f, owner, name)
    if isinstance(owner, Function):
        return name in _NAMES or _late(f, owner, name) is not None
    return isinstance(owner, Marker) and owner.name != "unset" and not name.startswith("__")


def get(f: Flow, value: Value, name: str) -> Value:
    atom = value.type.atoms[0]
    if isinstance(atom, Record):
        if name in atom.names:
            return objects.part(f, value, atom.names.index(name))
        return attributes.get(f, objects.part(f, value, 0), name)
    owner = atom.function if isinstance(atom, Instance) else getattr(atom, "value")  # noqa: B009
    if isinstance(owner, Marker):
        return value
    if isinstance(owner, Module):
        if name == "__name__":
            return f.constant(owner.public_name)
        if (symbol := owner.lookup(name)) is None:
            reason = f"{owner.public_name}.{name} is not available in compiled code"
            f.refuse(reason, "docs/python.md lists what compiles.")
        return variables.named(f, symbol)
    assert isinstance(owner, Class | Function)
    if name in _NAMES:
        given = f.constant(_name(owner, name))
        if attributes.field_cell(f, atom, name) is None:
            return given
        return f.split(  # A closure that `functools.wraps` may have renamed.
            objects.field(f, value, name),
            lambda found: found is f.types.unset.only,
            lambda one, unset: given if unset else one,
        )
    if isinstance(owner, Function):
        late = _late(f, owner, name)
        assert late is not None
        text = f"'function' object has no attribute {name!r}"
        return raising.require_set(f, _read_late(f, late), "AttributeError", text)
    member = owner.find(name)
    if isinstance(member, Property):
        f.refuse("a property can be read only from an instance")
    found = of_class(f, owner, name, title(atom))
    is_class_method = isinstance(member, Function | Global) and member.binding == "class"
    return objects.bound(f, found, value) if is_class_method else found


def _name(owner: Class | Function, name: str) -> str | None:
    if name == "__doc__":
        node = owner.syntax if isinstance(owner, Class) else owner.at
        documented = isinstance(node, ast.FunctionDef | ast.ClassDef)
        return ast.get_docstring(node, clean=False) if documented else None  # type: ignore[arg-type]
    if name == "__module__":
        is_builtin = owner.module.is_runtime and owner.module.name == owner.module.public_name
        return "builtins" if is_builtin else owner.module.public_name
    is_renamed = isinstance(owner, Class) and owner.is_builtin
    return owner.qualname if name == "__qualname__" and not is_renamed else owner.name


def _late(f: Flow, owner: Class | Function, name: str) -> Global | None:
    """An attribute that the class body or the `def` does not make, but later code sets."""
    if name not in f.program.rebound_attributes or owner.module.is_runtime:
        return None
    symbol = _late_symbol(f, owner, name)
    return None if f.read(f.solver.global_cell(symbol)) is NEVER else symbol


def _late_symbol(f: Flow, owner: Class | Function, name: str) -> Global:
    known = f.solver.late_attributes
    return known.setdefault((owner, name), Global(owner.module, f"{owner.qualname}.{name}"))


def _read_late(f: Flow, symbol: Global) -> Value:
    return f.produce("get_global", [], symbol, f.solver.global_cell(symbol).type)


def is_late(f: Flow, cls: Class, name: str) -> bool:
    return name in f.program.rebound_attributes and any(_late(f, c, name) for c in cls.mro)


def of_class(f: Flow, cls: Class, name: str, owner_title: str, start: int = 0) -> Value:
    """A class attribute, from the first class in the order that has it now."""
    for position, base in enumerate(cls.mro[start:], start + 1):
        member = base.members.get(name)
        if member is not None and not isinstance(member, Property):
            return variables.named(f, member)
        if late := _late(f, base, name):
            return f.split(
                _read_late(f, late),
                lambda atom: atom is f.types.unset.only,
                lambda one, unset, rest=position: (  # type: ignore[misc]
                    of_class(f, cls, name, owner_title, rest) if unset else one
                ),
            )
    raising.fail(f, "AttributeError", f"{owner_title} has no attribute {name!r}")


def assign(f: Flow, atom: Atom, name: str, value: Value) -> bool:
    """Sets an attribute of a module, a class or a function. False if the atom is none of them."""
    owner = atom.value if isinstance(atom, Singleton) else None
    target: object
    if isinstance(owner, Module):
        target = owner.lookup(name)
    elif isinstance(owner, Class) and name in owner.members:
        target = owner.members[name]
    elif isinstance(owner, Class | Function) and name not in _NAMES and not owner.module.is_library:
        hides = owner.find(name) if isinstance(owner, Class) else None
        target = (
            _late_symbol(f, owner, name) if hides is None or isinstance(hides, Global) else None
        )
        if isinstance(target, Global):
            f.types.widen(f.solver.global_cell(target), f.types.unset)
    elif owner is None:
        return False
    else:
        target = None
    if not isinstance(target, Global) or target.constant is not None:
        reason = f"{name!r} of {title(atom)} is fixed when compiling, and cannot be replaced"
        f.refuse(reason, "Keep what changes in a variable or a field.")
    variables.store_global(f, target, value)
    return True
