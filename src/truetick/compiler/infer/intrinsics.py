"""The functions of `runtime.intrinsics` and `runtime.bits`, which have no body to compile."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from truetick.compiler.infer import (
    attributes,
    calls,
    conditions,
    numbers,
    objects,
    raising,
    reflection,
    sequences,
    statics,
)
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.lattice import ANY_FIELD
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import NEVER, Atom, Instance, Singleton
from truetick.compiler.parse.symbols import Function

Intrinsic = Callable[..., Value]
_HOMES = ("truetick.runtime.intrinsics", "truetick.runtime.bits")

_MACHINE_MADE = ("bool", "int", "float", "str", "bytes")
# Each is an instruction, the type of its operands and that of its result.
_INSTRUCTIONS = {
    "wrapping_add": ("i64.add", "int", "int"),
    "wrapping_sub": ("i64.sub", "int", "int"),
    "wrapping_mul": ("i64.mul", "int", "int"),
    "wrapping_shl": ("i64.shl", "int", "int"),
    "shift_right": ("i64.shr_s", "int", "int"),
    "shift_right_unsigned": ("i64.shr_u", "int", "int"),
    "less_unsigned": ("i64.lt_u", "int", "bool"),
    "leading_zeros": ("i64.clz", "int", "int"),
    "trailing_zeros": ("i64.ctz", "int", "int"),
    "count_ones": ("i64.popcnt", "int", "int"),
    "float_to_bits": ("i64.reinterpret_f64", "float", "int"),
    "bits_to_float": ("f64.reinterpret_i64", "int", "float"),
    "float_abs": ("f64.abs", "float", "float"),
    **{
        name: (f"f64.{name}", "float", "float")
        for name in ("sqrt", "floor", "ceil", "trunc", "nearest", "copysign")
    },
}

# These go to the next stage as they are. Each has the type of its result.
_RAW = {
    **dict.fromkeys(("load8", "load32", "load64", "address_of", "allocate", "capacity"), "int"),
    **dict.fromkeys(("heap_top", "memory_pages", "grow_memory"), "int"),
    **dict.fromkeys(("store8", "store32", "store64", "copy_memory", "fill_memory"), "none"),
    **dict.fromkeys(("write", "barrier", "set_heap_top", "set_heap_limit"), "none"),
    **dict.fromkeys(("erase", "finish", "initialise_library"), "none"),
    "latin_character": "str",
}


def find(function: Function) -> Intrinsic | None:
    name = function.qualname
    if function.module.name not in _HOMES:
        is_builtin = (
            name in reflection.BUILTINS and function.module.program.provided(name) is function
        )
        return reflection.BUILTINS[name] if is_builtin else None
    if name in _INSTRUCTIONS:
        return lambda f, *given: _instruction(f, name, given)
    if name in _RAW:
        return lambda f, *given: _raw(f, name, given)
    return _OTHERS.get(name)


def _instruction(f: Flow, name: str, given: tuple[Value, ...]) -> Value:
    instruction, takes, gives = _INSTRUCTIONS[name]
    convert = _to_int if takes == "int" else _to_float
    return f.compute(instruction, getattr(f.types, gives), *(convert(f, value) for value in given))


def _raw(f: Flow, name: str, given: tuple[Value, ...]) -> Value:
    takes_object = name in ("address_of", "capacity", "erase", "finish")
    values = [*given[:takes_object], *(_to_int(f, value) for value in given[takes_object:])]
    return f.produce(name, values, None, getattr(f.types, _RAW[name]))


def _number(f: Flow, value: Value, convert: Callable[[Flow, Value], Value]) -> Value:
    def one(number: Value, atom: Atom) -> Value:
        if numbers.is_integer(f, number) or number.type is f.types.float:
            return convert(f, number)
        return reflection.not_a_number(f, number, lambda simple: _number(f, simple, convert))

    return f.each_atom(value, one)


def _to_int(f: Flow, value: Value) -> Value:
    return _number(f, value, numbers.to_int)


def _to_float(f: Flow, value: Value) -> Value:
    if numbers.is_mixed(f, value):
        return numbers.to_float(f, value)
    return _number(f, value, numbers.to_float)


def _construct(f: Flow, cls: Value, /, **fields: Value) -> Value:
    def make(_: Value, atom: Atom) -> Value:
        named = statics.class_named(atom)
        if named is None:
            raising.fail(f, "TypeError", "__new__(X): X is not a type object")
        if named.is_builtin and named.name in _MACHINE_MADE:
            raising.fail(f, "TypeError", f"object.__new__({named.name}) is not safe")
        return objects.new(f, f.instance(named), fields)

    return f.each_atom(cls, make)


def _clone(f: Flow, source: Value, each: Value, seen: Value) -> Value:
    def copied(value: Value) -> Value:
        return f.split(
            value,
            lambda atom: atom is f.types.unset.only,
            lambda one, unset: one if unset else calls.call(f, each, calls.Arguments([one])),
        )

    def one(model: Value, atom: Atom) -> Value:
        if not isinstance(atom, Instance) or atom.function is not None:
            return model
        f.read(f.types.cell(atom, ANY_FIELD))
        cells = {name: attributes.field_cell(f, atom, name) for name in list(atom.current.cells)}
        names = [name for name, cell in cells.items() if cell and cell.type is not NEVER]
        if atom.cls.is_value:
            return objects.new(f, atom, {n: copied(objects.field(f, model, n)) for n in names})
        result = objects.new(f, atom, {})
        calls.call(f, seen, calls.Arguments([result]))
        for name in names:
            objects.set_field(f, result, name, copied(objects.field(f, model, name)))
        return result

    return f.each_atom(source, one)


def _fields_of(f: Flow, value: Value) -> Value:
    def names(_: Value, atom: Atom) -> Value:
        order = (statics.class_named(atom) or atom.cls).mro
        fields = next((cls.record.fields for cls in order if cls.record), [])
        items = [f.constant(field.name) for field in fields if field.is_stored]
        return objects.record(f, f.types.tuple_class, (), items)

    return f.each_atom(value, names)


def _identity(f: Flow, value: Value) -> Value:
    def one(known: Value, atom: Atom | None) -> Value:
        if atom is None:
            return f.produce("identity", [known], None, f.types.int)
        if not isinstance(atom, Singleton):
            advice = "Use the value itself as the key."
            f.refuse(f"a {atom.cls.name} has no identity in compiled code", advice)
        return f.constant(atom.number * 16)

    return f.split(value, lambda atom: None if isinstance(atom, Instance) else atom, one)


def _resume(f: Flow, generator: Value) -> Value:
    def one(running: Value, atom: Atom) -> Value:
        assert isinstance(atom, Instance) and atom.function is not None
        spec = f.solver.spec(atom.function, [running.type], f.spec)
        return f.produce("call", [running], spec, f.types.bool)

    return f.each_atom(generator, one)


def _move(f: Flow, target: Value, to: Value, source: Value, start: Value, count: Value) -> Value:
    f.types.union(target.type, source.type)
    f.emit("move", [target, _to_int(f, to), source, _to_int(f, start), _to_int(f, count)])
    return f.none


def _instance_at(f: Flow, cls: Value, address: Value) -> Value:
    def one(_: Value, atom: Atom) -> Value:
        named = statics.class_named(atom)
        made = f.read(f.solver.instances).atoms
        wanted = f.types.subset(a for a in made if named in a.cls.mro)
        return f.produce("instance_at", [address], None, f.types.union(f.types.none, wanted))

    return f.each_atom(cls, one)


def _refuse(f: Flow, reason: Any, advice: Any) -> Value:
    f.refuse(reason.constant, advice.constant)


_OTHERS: dict[str, Intrinsic] = {
    "construct": _construct,
    "like": lambda f, model: f.each_atom(
        model, lambda m, _: objects.new(f, objects.atom_of(m), {})
    ),
    "clone": _clone,
    "fields_of": _fields_of,
    "class_of": lambda f, value: attributes.class_of(f, value),
    "identity": _identity,
    "author_defines_hash": lambda f: f.constant(f.program.mentions_hash),
    "resume": _resume,
    "refuse": _refuse,
    "get": lambda f, array, position: objects.get_item(f, array, _to_int(f, position)),
    "put": lambda f, array, position, item: objects.put_item(f, array, _to_int(f, position), item),
    "blank": lambda f, model, room: f.produce("blank", [_to_int(f, room)], None, model.type),
    "move": _move,
    "is_fixed": lambda f, value: f.is_one_of(
        value, [a for a in value.type.atoms if sequences.is_fixed(f, Value(a.alone))]
    ),
    "to_int": _to_int,
    "to_float": _to_float,
    "to_bool": lambda f, value: conditions.truth(f, value),
    "checked_index": lambda f, position, size, text: sequences.checked_index(
        f, _to_int(f, position), size, text
    ),
    "as_str": lambda f, address: f.produce("at_address", [address], None, f.types.str),
    "as_bytes": lambda f, address: f.produce("at_address", [address], None, f.types.bytes),
    "at_address": lambda f, model, address: f.produce("at_address", [address], None, model.type),
    "instance_at": _instance_at,
}
