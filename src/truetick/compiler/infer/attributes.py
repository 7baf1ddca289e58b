"""Python's rules for `x.name`: properties, then fields, then the class and its bases."""

from __future__ import annotations

import builtins
import difflib
from typing import NamedTuple, NoReturn

from truetick.compiler.infer import (
    calls,
    numbers,
    objects,
    outlines,
    raising,
    sequences,
    statics,
    variables,
)
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, NEVER, Atom, Cell, Instance, Record, Singleton
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.symbols import Function, Global, Member, Property

_LISTED = "docs/python.md lists what compiles."
# Statements call these methods, and say this when there is none.
_PROTOCOLS = {
    "__setitem__": "{} object does not support item assignment",
    "__delitem__": "{} object doesn't support item deletion",
    "__enter__": "{} object does not support the context manager protocol",
}


class Place(NamedTuple):
    """Where an attribute is found. Atoms with the same place share the code that reads it."""

    cell: Cell | None = None
    member: Member | None = None
    only: Atom | None = None  # Set if it must be handled apart from any other.
    is_special: bool = False

    @property
    def is_missing(self) -> bool:
        return self.cell is None and self.member is None and not self.is_special


def locate(f: Flow, atom: Atom, name: str) -> Place:
    cls = atom.cls
    if name == "__class__" or statics.has(f, atom, name):
        return Place(only=atom, is_special=True)
    member = cls.find(name)
    cell = None
    if isinstance(member, Property):
        cell = field_cell(f, atom, name) if member.cached else None
    elif not isinstance(member, Function) or _may_hide_method(f, cls, name):
        cell = field_cell(f, atom, name)
    if cell is None and member is None and cls.find("_plain_") and not name.startswith("_"):
        return Place(only=atom, is_special=True)
    function = member.getter if isinstance(member, Property) else member
    shared = isinstance(function, Function) and not function.module.is_runtime
    if isinstance(member, Global):
        shared = not member.module.is_runtime and name not in f.program.rebound_attributes
    elif member is None:
        shared = cell is not None and not statics.is_late(f, cls, name)
    return Place(cell, member, None if shared else atom)


def _may_hide_method(f: Flow, cls: Class, name: str) -> bool:
    if cls.module.is_runtime:
        return False
    return name in f.program.assigned_attributes or any(name in c.declared for c in cls.mro)


def field_cell(f: Flow, atom: Atom, name: str) -> Cell | None:
    if not isinstance(atom, Instance):
        return None
    cell = f.types.cell(atom, name)
    is_sure = name in atom.cls.initialised or _is_trusted(atom, name)
    if f.read(cell) is NEVER:
        return cell if is_sure else None
    if not is_sure:
        f.types.widen(cell, f.types.unset)
    return cell


def _is_trusted(atom: Instance, name: str) -> bool:
    """The runtime sets its own fields before it reads them."""
    if atom.function is not None and atom.function.is_resumable:
        return name in ("_current", "_sent", "_result")
    return any(c.module.is_runtime and name in c.declared for c in atom.cls.mro)


def _outlined(f: Flow, owner: Value, name: str, count: int | None) -> Function | None:
    """A function that reads the attribute, or calls it with `count` arguments, if one is due."""

    def make(receiver: tree.Node, *given: tree.Node) -> tree.Node:
        read = tree.Attribute(receiver, name)
        return read if count is None else tree.Call(read, list(given))

    if len(owner.type.atoms) <= outlines.MAX_WAYS:
        return None
    helper = outlines.function(f, (name, count), 1 + (count or 0), make)
    key = owner.type, name
    if key not in f.solver.ways:
        f.solver.ways[key] = len(
            {p for a in owner.type.atoms if not (p := locate(f, a, name)).is_missing}
        )
    return helper if f.solver.ways[key] > outlines.MAX_WAYS and f.function is not helper else None


def get(f: Flow, owner: Value, name: str) -> Value:
    if helper := _outlined(f, owner, name, None):
        return calls.run(f, helper, [owner])
    return f.split(owner, lambda a: locate(f, a, name), lambda one, at: _read(f, one, name, at))


def _read(f: Flow, owner: Value, name: str, place: Place) -> Value:
    atom = owner.type.atoms[0]
    if place.is_special:
        if name == "__class__":
            return Value(f.types.singleton(atom.cls))
        if statics.has(f, atom, name):
            return statics.get(f, owner, name)
        return get(f, call_method(f, owner, "_plain_"), name)
    if place.cell is None:
        return _from_class(f, owner, name, place.member)
    value, unset = objects.field(f, owner, name), f.types.unset.only
    if place.member is None and not statics.is_late(f, atom.cls, name):
        text = f"{_title(owner)} has no attribute {name!r}"
        return raising.require_set(f, value, "AttributeError", text)
    return f.split(
        value,
        lambda found: found is unset,
        lambda one, missing: _from_class(f, owner, name, place.member) if missing else one,
    )


def _from_class(f: Flow, owner: Value, name: str, member: Member | None) -> Value:
    cls = owner.type.atoms[0].cls
    if isinstance(member, Property):
        value = calls.invoke(f, member.getter, calls.Arguments([owner]))
        if member.cached:
            objects.set_field(f, owner, name, value)
        return value
    if isinstance(member, Function):
        return bind(f, Value(f.types.singleton(member)), member.binding, owner)
    if member is None and not statics.is_late(f, cls, name):
        missing(f, owner, name)
    value = statics.of_class(f, cls, name, _title(owner))
    return _bind_stored(f, value, member, owner)


def _bind_stored(f: Flow, value: Value, member: Member | None, owner: Value) -> Value:
    """A function that is kept in a class attribute is a method too, but a builtin is not."""
    binding = member.binding if isinstance(member, Global) else "method"
    in_runtime = isinstance(member, Global) and member.module.is_runtime

    def binds(atom: Atom) -> Atom | None:
        function = statics.function_of(atom)
        is_builtin = isinstance(atom, Singleton) and function and function.module.is_runtime
        return atom if function and (in_runtime or not is_builtin) else None

    return f.split(value, binds, lambda one, key: bind(f, one, binding, owner) if key else one)


def bind(f: Flow, function: Value, binding: str, owner: Value) -> Value:
    if binding == "static":
        return function
    return objects.bound(f, function, class_of(f, owner) if binding == "class" else owner)


def class_of(f: Flow, value: Value) -> Value:
    return f.split(value, lambda atom: atom.cls, lambda _, cls: Value(f.types.singleton(cls)))


def _title(owner: Value) -> str:
    return statics.title(owner.type.atoms[0])


def missing(f: Flow, owner: Value, name: str) -> NoReturn:
    atom = owner.type.atoms[0]
    cls = atom.value if isinstance(atom, Singleton) and isinstance(atom.value, Class) else atom.cls
    _refuse_if_real(f, atom, name)
    if name in _PROTOCOLS:
        raising.mistake(f, "TypeError", _PROTOCOLS[name].format(repr(atom.cls.name)))
    known = [n for c in cls.mro for n in (*c.members, *c.declared) if not n.startswith("_")]
    near = difflib.get_close_matches(name, known, 1) if not f.function.is_library else []
    advice = f"Did you mean {near[0]!r}?" if near else "Set it in `__init__`, or define it."
    raising.mistake(f, "AttributeError", f"{_title(owner)} has no attribute {name!r}", advice, name)


def _refuse_if_real(f: Flow, atom: Atom, name: str) -> None:
    """An attribute that CPython has, and we lack, must not pass for a missing one."""
    named = statics.class_named(atom)
    cls = named or atom.cls
    real = [getattr(builtins, c.name, object) for c in cls.mro if c.module.is_runtime]
    is_reflection = name == "__dict__" and not cls.is_builtin
    if (
        is_reflection
        or any(hasattr(kind, name) for kind in real)
        or (named and hasattr(type, name))
    ):
        advice = "Keep such values in a dict." if is_reflection else _LISTED
        f.refuse(f"{cls.name}.{name} is not available in compiled code", advice)


def has(f: Flow, owner: Value, name: str) -> Value:
    places = {atom: locate(f, atom, name) for atom in owner.type.atoms}
    for atom, place in places.items():
        if place.is_missing and not f.function.is_library:
            _refuse_if_real(f, atom, name)
    unset = f.types.unset.only

    def sort(atom: Atom) -> Cell | bool:
        place = places[atom]
        if place.cell and not place.member and unset in place.cell.type.atoms:
            return place.cell
        if place.is_special:
            return name == "__class__" or statics.has(f, atom, name)
        return not place.is_missing

    def test(one: Value, key: Cell | bool) -> Value:
        if isinstance(key, bool):
            return f.constant(key)
        value = objects.field(f, one, name)
        return f.is_one_of(value, [atom for atom in value.type.atoms if atom is not unset])

    if all(isinstance(sort(atom), bool) for atom in places):
        return f.is_one_of(owner, [atom for atom in places if sort(atom)])
    return f.split(owner, sort, test)


def call_method(f: Flow, owner: Value, name: str, *given: Value) -> Value:
    return call_with(f, owner, name, calls.Arguments(list(given)))


def call_with(f: Flow, owner: Value, name: str, arguments: calls.Arguments) -> Value:
    def call(one: Value, place: Place) -> Value:
        if name == "__setitem__" and sequences.stores_directly(f, one, arguments):
            return sequences.store(f, one, *arguments.positional)
        return calls.call(f, _read(f, one, name, place), arguments)

    is_plain = not (arguments.keywords or arguments.more or arguments.mapping)
    if is_plain and (helper := _outlined(f, owner, name, len(arguments.positional))):
        return calls.run(f, helper, [owner, *arguments.positional])
    return f.split(owner, lambda atom: locate(f, atom, name), call)


def call_special(f: Flow, owner: Value, name: str, *given: Value) -> Value:
    """A method that an operator looks for on the class. The owner's atoms all have the same."""
    method = _from_class(f, owner, name, owner.type.atoms[0].cls.find(name))
    return calls.call(f, method, calls.Arguments(list(given)))


def inherited(f: Flow, receiver: Value, after: Value, name: str) -> Value:
    """`super().name`."""
    start = statics.class_named(after.type.only)
    if start is None:
        f.refuse("the first argument of super() must name a class", "Write `super()`.")

    def find(atom: Atom) -> tuple[Member | None, bool]:
        cls = statics.class_named(atom)
        order = (cls or atom.cls).mro
        rest = order[order.index(start) + 1 :] if start in order else []
        return Class.find_in(rest, name), cls is not None

    def read(one: Value, found: tuple[Member | None, bool]) -> Value:
        member, on_class = found
        if isinstance(member, Function):
            function = Value(f.types.singleton(member))
            if on_class:
                return objects.bound(f, function, one) if member.binding == "class" else function
            return bind(f, function, member.binding, one)
        if isinstance(member, Property):
            return calls.invoke(f, member.getter, calls.Arguments([one]))
        if member is None:
            raising.mistake(f, "AttributeError", f"'super' object has no attribute {name!r}")
        return _bind_stored(f, variables.named(f, member), member, one)

    return f.split(receiver, find, read)


def assign(f: Flow, owner: Value, name: str, value: Value) -> Value:
    def sort(atom: Atom) -> tuple[Property | Cell | Atom, bool]:
        member = atom.cls.find(name)
        if isinstance(member, Property) and not member.cached:
            return member, False
        if isinstance(atom, Instance) and _takes(f, atom, name):
            cell = f.types.cell(atom, name)
            if not (name in atom.cls.initialised or _is_trusted(atom, name)):
                f.types.widen(cell, f.types.unset)
            return cell, atom.cls.is_float_field(name)
        return atom, False

    def write(one: Value, key: tuple[Property | Cell | Atom, bool]) -> Value:
        place, is_float = key
        if isinstance(place, Cell):
            stored = numbers.as_annotated_float(f, value) if is_float else value
            return objects.set_field(f, one, name, stored)
        if isinstance(place, Property):
            return _through_property(f, place, one, name, value)
        if statics.assign(f, place, name, value):
            return f.none
        if place.cls.is_value and not place.cls.derives_from("NamedTuple"):
            raising.mistake(f, "FrozenInstanceError", f"cannot assign to field {name!r}", _FROZEN)
        if isinstance(place, Record) and place.names == BOUND:
            raising.mistake(f, "AttributeError", f"'method' object has no attribute {name!r}")
        raising.mistake(f, "AttributeError", f"{_title(one)} has no attribute {name!r}")

    return f.split(owner, sort, write)


_FROZEN = "The class is frozen. Make a new value, with `dataclasses.replace`."


def _takes(f: Flow, atom: Instance, name: str) -> bool:
    cls = atom.cls
    if f.function.module.is_runtime or atom.function is not None:
        return True
    if name in cls.runtime_fields and not f.function.is_library:
        f.refuse(f"{cls.name} uses the name {name!r} itself in compiled code", "Rename it.")
    if cls.slots is not None and name not in cls.slots:
        return False
    return not cls.is_value and (not cls.is_builtin or cls.derives_from("BaseException"))


def _through_property(f: Flow, place: Property, owner: Value, name: str, value: Value) -> Value:
    deletes = value is f.unset
    function = place.deleter if deletes else place.setter
    if function is None:
        lacks = "deleter" if deletes else "setter"
        raising.mistake(f, "AttributeError", f"property {name!r} of {_title(owner)} has no {lacks}")
    calls.invoke(f, function, calls.Arguments([owner] if deletes else [owner, value]))
    return f.none
