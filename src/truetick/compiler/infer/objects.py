"""Making objects and records, and reading and writing their fields with no checks."""

from __future__ import annotations

from collections.abc import Sequence

from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.lattice import ITEM
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, Instance, Record
from truetick.compiler.parse.classes import Class


def atom_of(value: Value) -> Instance:
    """The first of a value's atoms, which share the field that is wanted."""
    atom = value.type.atoms[0]
    assert isinstance(atom, Instance), atom
    return atom


def new(f: Flow, atom: Instance, fields: dict[str, Value]) -> Value:
    for name, value in fields.items():
        f.types.widen(f.types.cell(atom, name), value.type)
    if not (atom.merges or atom.cls.module.is_runtime or atom.cls.is_value):
        f.types.widen(f.solver.instances, atom.alone)
    return f.produce("new", list(fields.values()), list(fields), atom.alone)


def field(f: Flow, owner: Value, name: str) -> Value:
    if owner.type.only is None and not _shares(f, owner, name):
        return f.each_atom(owner, lambda one, _: field(f, one, name))
    return f.produce("get_field", [owner], name, f.read(f.types.cell(atom_of(owner), name)))


def set_field(f: Flow, owner: Value, name: str, value: Value) -> Value:
    if owner.type.only is None and not _shares(f, owner, name):
        return f.each_atom(owner, lambda one, _: set_field(f, one, name, value))
    f.types.widen(f.types.cell(atom_of(owner), name), value.type)
    f.emit("set_field", [owner, value], name)
    return f.none


def _shares(f: Flow, owner: Value, name: str) -> bool:
    first = f.types.cell(atom_of(owner), name)
    return all(isinstance(a, Instance) and f.types.cell(a, name) is first for a in owner.type.atoms)


def new_array(f: Flow, items: Sequence[Value]) -> Value:
    atom = f.instance(f.types.array_class)
    f.types.widen(f.types.cell(atom, ITEM), f.union_of(items))
    return f.produce("new_array", list(items), None, atom.alone)


def get_item(f: Flow, array: Value, position: Value) -> Value:
    known = f.read(f.types.cell(atom_of(array), ITEM))
    return f.produce("get_item", [array, position], None, known)


def put_item(f: Flow, array: Value, position: Value, item: Value) -> Value:
    f.types.widen(f.types.cell(atom_of(array), ITEM), item.type)
    f.emit("put_item", [array, position, item])
    return f.none


def record(f: Flow, cls: Class, names: tuple[str, ...], items: Sequence[Value]) -> Value:
    atom = f.types.record(cls, names, [item.type for item in items])
    return Value(atom.alone, items=tuple(items))


def part(f: Flow, whole: Value, position: int) -> Value:
    if whole.items is not None:
        return whole.items[position]
    atom = whole.type.only
    assert isinstance(atom, Record)
    return f.produce("part", [whole], position, atom.items[position])


def parts(f: Flow, whole: Value) -> list[Value]:
    atom = whole.type.only
    assert isinstance(atom, Record)
    return [part(f, whole, position) for position in range(len(atom.items))]


def bound(f: Flow, function: Value, receiver: Value) -> Value:
    return record(f, f.program.provided_class("method"), BOUND, [function, receiver])
