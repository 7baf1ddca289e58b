"""Lowers the operations that touch memory: fields, items, globals and the raw intrinsics."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from truetick.compiler import ir
from truetick.compiler.infer import typed
from truetick.compiler.infer.lattice import ITEM
from truetick.compiler.infer.types import NEVER, Atom, Singleton, Type
from truetick.compiler.ir import I32, I64, REF, Access, Value
from truetick.compiler.ir.resume import FINISHED
from truetick.compiler.lower.builder import constant
from truetick.compiler.lower.objects import CAPACITY, ID
from truetick.compiler.lower.statics import LATIN_SIZE
from truetick.runtime.heap import map

if TYPE_CHECKING:
    from truetick.compiler.lower.function import Lowering

Rule = Callable[["Lowering", typed.Op], list[Value] | None]
_RAW = "raw"


def reference(low: Lowering, value: typed.Value) -> Value:
    only = low.atoms(value)[0]
    if isinstance(only, Singleton) and not low.kinds(value.type):
        return constant(REF, low.layouts.marker(only) or 0)
    return low.one(value)


def _new(low: Lowering, op: typed.Op) -> list[Value]:
    [atom] = low.atoms(op.results[0])
    parts = low.layouts.parts(atom)
    given = {name: low.converted(v, parts[name]) for name, v in zip(op.detail, op.arguments)}
    if not low.layouts.is_inline(atom):
        return [low.objects.new(atom, given)]
    blank = {name: [constant(k, 0) for k in low.kinds(part)] for name, part in parts.items()}
    return [slot for values in (blank | given).values() for slot in values]


def _by_offset(
    low: Lowering, owner: typed.Value, name: str, act: Callable[[list[Access], Value], list[Value]]
) -> list[Value]:
    """Classes with several bases may keep an inherited field at different offsets."""
    groups: dict[tuple[Access, ...], list[Atom]] = {}
    for atom in low.atoms(owner):
        groups.setdefault(tuple(low.layouts.of(atom).fields[name]), []).append(atom)
    base, out = low.one(owner), low.out
    if len(groups) == 1:
        return act(list(next(iter(groups))), base)
    end: ir.Op | None = None
    for number, (accesses, atoms) in enumerate(groups.items(), 1):
        following = out.label()
        if number < len(groups):
            is_it = low.unions.test([base], owner.type, low.layouts.types.subset(atoms))
            out.emit("branch", [out.compute("i32.eqz", is_it)], following)
        values = act(list(accesses), out.emit("narrow", [base], None, REF)[0])
        end = end or out.label(tuple(value.kind for value in values))
        out.emit("jump", values, end)
        if number < len(groups):
            out.place(following)
    assert end is not None
    return out.place(end)


def _get_field(low: Lowering, op: typed.Op) -> list[Value]:
    owner, name = op.arguments[0], op.detail
    atoms = low.atoms(owner)
    if not op.results:
        return []
    if len(atoms) == 1 and low.layouts.is_inline(atoms[0]):
        values = low.unions.split(low.slots(owner), atoms[0])[name]
    else:
        values = _by_offset(
            low, owner, name, lambda field, at: [low.out.load(a, at) for a in field]
        )
    return low.as_result(op, values, low.layouts.parts(atoms[0])[name])


def _set_field(low: Lowering, op: typed.Op) -> None:
    owner, value = op.arguments
    values = low.converted(value, low.layouts.parts(low.atoms(owner)[0])[op.detail])

    def store(field: list[Access], base: Value) -> list[Value]:
        for access, slot in zip(field, values, strict=True):
            low.out.store(access, base, slot)
        return []

    _by_offset(low, owner, op.detail, store)


def _item(low: Lowering, array: typed.Value) -> tuple[list[Access], Type]:
    [atom] = low.atoms(array)
    return low.layouts.of(atom).fields[ITEM], low.layouts.parts(atom).get(ITEM, NEVER)


def _new_array(low: Lowering, op: typed.Op) -> list[Value]:
    _, held = _item(low, op.results[0])
    items = [low.converted(item, held) for item in op.arguments]
    return [low.objects.array(low.atoms(op.results[0])[0], items)]


def _get_item(low: Lowering, op: typed.Op) -> list[Value]:
    item, held = _item(low, op.arguments[0])
    place = [low.one(argument) for argument in op.arguments]
    return low.as_result(op, [low.out.load(access, *place) for access in item], held)


def _put_item(low: Lowering, op: typed.Op) -> None:
    array, position, value = op.arguments
    item, held = _item(low, array)
    for access, slot in zip(item, low.converted(value, held), strict=True):
        low.out.store(access, low.one(array), low.one(position), slot)


def _span(low: Lowering, count: typed.Value, item: list[Access]) -> Value:
    return low.out.compute("i32.mul", low.out.to_i32(low.one(count)), item[0].stride)


def _item_address(
    low: Lowering, array: typed.Value, position: typed.Value, item: list[Access]
) -> Value:
    start = low.out.compute("i32.add", low.one(array), map.ARRAY_ITEMS)
    return low.out.compute("i32.add", start, _span(low, position, item))


def _move(low: Lowering, op: typed.Op) -> None:
    target, to, source, start, count = op.arguments
    if item := _item(low, target)[0]:
        places = [_item_address(low, *pair, item) for pair in ((target, to), (source, start))]
        low.out.emit("memory.copy", [*places, _span(low, count, item)], item[0].space)


def _erase(low: Lowering, op: typed.Op) -> None:
    array, start, count = op.arguments
    item = _item(low, array)[0]
    if count.constant == 1:
        for access in item:
            zero = constant(I32 if access.width == "u8" else access.width, 0)
            low.out.store(access, low.one(array), low.one(start), zero)
    elif item:
        place = _item_address(low, array, start, item)
        low.out.emit(
            "memory.fill", [place, constant(I32, 0), _span(low, count, item)], item[0].space
        )


def _get_global(low: Lowering, op: typed.Op) -> list[Value]:
    home = low.linker.globals
    values = [low.out.load(access, home.start) for access in home.slots[op.detail]]
    return low.as_result(op, values, home.type_of(op.detail))


def _set_global(low: Lowering, op: typed.Op) -> None:
    symbol, home = op.detail[0], low.linker.globals
    for access, slot in zip(
        home.slots[symbol], low.converted(op.arguments[0], home.type_of(symbol))
    ):
        low.out.store(access, home.start, slot)
    if symbol in home.flags:
        low.out.store(home.flags[symbol], home.start, constant(I32, 1))


def _require_global(low: Lowering, op: typed.Op) -> None:
    (symbol, thrower), home = op.detail, low.linker.globals
    if symbol in home.flags and thrower in low.linker.outcome.specs:
        is_set = low.out.load(home.flags[symbol], home.start)
        arguments = low.all_converted(op.arguments, thrower.parameters)
        low.out.fallible("guard", [is_set, *arguments], low.linker.function(thrower))


def _instance_at(low: Lowering, op: typed.Op) -> list[Value]:
    if not low.kinds(op.results[0].type):
        return []
    [found] = _at_address(low, op)
    header = low.out.load(Access(I32, 0, _RAW), low.one(op.arguments[0]))
    result = constant(REF, map.NONE)
    for atom in low.atoms(op.results[0])[1:]:
        is_it = low.out.compute("i32.eq", header, low.layouts.header(atom))
        result = low.out.select(is_it, found, result)
    return [result]


def _at_address(low: Lowering, op: typed.Op) -> list[Value]:
    return low.out.emit("narrow", [low.out.to_i32(low.one(op.arguments[0]))], None, REF)


def _latin_character(low: Lowering, op: typed.Op) -> list[Value]:
    offset = low.out.compute("i32.mul", low.out.to_i32(low.one(op.arguments[0])), LATIN_SIZE)
    table = constant(I32, low.layouts.statics.latin_characters())
    return low.out.emit("i32.add", [offset, table], None, REF)


def _finish(low: Lowering, op: typed.Op) -> None:
    [atom] = low.atoms(op.arguments[0])
    state = Access(I32, low.linker.frame_start(atom), "frame")
    low.out.store(state, low.one(op.arguments[0]), constant(I32, FINISHED))


def _load(width: str) -> Rule:
    return lambda low, op: [
        low.out.load(Access(width, 0, _RAW), low.one(op.arguments[0]), kind=I64)
    ]


def _store(width: str) -> Rule:
    return lambda low, op: low.out.store(
        Access(width, 0, _RAW), *(low.one(a) for a in op.arguments)
    )


def _on_addresses(code: str, detail: object = None, gives: str = "") -> Rule:
    def rule(low: Lowering, op: typed.Op) -> list[Value]:
        arguments = [low.out.to_i32(low.one(argument)) for argument in op.arguments]
        results = low.out.emit(code, arguments, detail, *([I32] if gives else []))
        return [low.out.compute(gives, result) for result in results]

    return rule


RULES: dict[str, Rule] = {
    "new": _new,
    "get_field": _get_field,
    "set_field": _set_field,
    "identity": lambda low, op: [low.out.load(ID, low.one(op.arguments[0]))],
    "new_array": _new_array,
    "blank": lambda low, op: [
        low.objects.blank(low.atoms(op.results[0])[0], low.one(op.arguments[0]))
    ],
    "capacity": lambda low, op: [low.out.load(CAPACITY, low.one(op.arguments[0]), kind=I64)],
    "get_item": _get_item,
    "put_item": _put_item,
    "move": _move,
    "erase": _erase,
    "get_global": _get_global,
    "set_global": _set_global,
    "require_global": _require_global,
    "instance_at": _instance_at,
    "at_address": _at_address,
    "address_of": lambda low, op: [low.out.to_i64(reference(low, op.arguments[0]))],
    "allocate": lambda low, op: [
        low.out.to_i64(
            low.out.allocate_many(low.one(op.arguments[0]), 1, 0, op.arguments[1].constant)
        )
    ],
    "latin_character": _latin_character,
    "finish": _finish,
    "load8": _load("u8"),
    "load32": _load(I32),
    "load64": _load(I64),
    "store8": _store("u8"),
    "store32": _store(I32),
    "store64": _store(I64),
    "copy_memory": _on_addresses("memory.copy", _RAW),
    "fill_memory": _on_addresses("memory.fill", _RAW),
    "write": _on_addresses("write"),
    "heap_top": _on_addresses("global.get", ir.HEAP_TOP, "i64.extend_i32_u"),
    "set_heap_top": _on_addresses("global.set", ir.HEAP_TOP),
    "set_heap_limit": _on_addresses("global.set", ir.HEAP_LIMIT),
    "memory_pages": _on_addresses("memory.size", None, "i64.extend_i32_u"),
    "grow_memory": _on_addresses("memory.grow", None, "i64.extend_i32_s"),
}
