"""Tuples and lists: making, indexing and unpacking them."""

from __future__ import annotations

from collections.abc import Sequence

from truetick.compiler.infer import attributes, calls, checker, numbers, objects, operators, raising
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import SLICE, Atom, Instance, Record
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class

MAX_FIXED_ITEMS = 8
_MAX_FIXED_DEPTH = 4
_MAX_LEAVES = 32  # Of a tuple and those inside it.


def is_fixed(f: Flow, value: Value) -> bool:
    return isinstance(value.type.only, Record) and value.type.only.cls is f.types.tuple_class


def has_array(f: Flow, value: Value) -> bool:
    """Whether it is exactly a list, or a tuple whose length is known only at run time."""
    atom = value.type.only
    return isinstance(atom, Instance) and atom.cls in (f.types.list_class, f.types.tuple_class)


def _with_array(f: Flow, cls: Class, items: Sequence[Value]) -> Value:
    node, f.node = f.node, (f.node, cls)
    fields = {"_items": objects.new_array(f, items), "_size": f.constant(len(items))}
    made = objects.new(f, f.instance(cls), fields)
    f.node = node
    return made


def new_list(f: Flow, items: Sequence[Value]) -> Value:
    return _with_array(f, f.types.list_class, items)


def new_tuple(f: Flow, items: Sequence[Value]) -> Value:
    fixed = len(items) <= MAX_FIXED_ITEMS and objects.record(f, f.types.tuple_class, (), items)
    atom = fixed.type.only if fixed else None
    if not isinstance(atom, Record) or atom.depth > _MAX_FIXED_DEPTH or atom.leaves > _MAX_LEAVES:
        made = _with_array(f, f.types.tuple_class, items)
        f.literals[made] = list(items)
        return made
    return Value(atom.alone, items=tuple(items))


def new_slice(f: Flow, start: Value, stop: Value, step: Value | None = None) -> Value:
    return objects.record(
        f, f.program.provided_class("slice"), SLICE, [start, stop, step or f.none]
    )


def concatenate_fixed(f: Flow, a: Value, b: Value) -> Value | None:
    if is_fixed(f, a) and is_fixed(f, b):
        return new_tuple(f, objects.parts(f, a) + objects.parts(f, b))
    return None


def spread(f: Flow, nodes: list[tree.Node], whole: tree.Node) -> tuple[list[Value], Value | None]:
    """The values of some expressions, and a list of those from the first `*` of unknown size."""
    values: list[Value] = []
    more: Value | None = None
    for node in nodes:
        value = checker.evaluate(f, node.value if isinstance(node, tree.Starred) else node)
        if isinstance(node, tree.Starred):
            f.node = whole, "*"
            if value.type.only is not None:
                value = operators.plain(f, value) or value
            if more is None and is_fixed(f, value):
                values += objects.parts(f, value)
            else:
                more = more or new_list(f, [])
                attributes.call_method(f, more, "extend", value)
        elif more is None:
            values.append(value)
        else:
            attributes.call_method(f, more, "append", value)
    return values, more


def display(f: Flow, node: tree.Display) -> Value:
    items, more = spread(f, node.items, node)
    f.here(node.site or node, node.at)
    if node.kind == "slice":
        return new_slice(f, *items)
    if node.kind == "list":
        return new_list(f, items)
    if more is None:
        return new_tuple(f, items)
    whole = new_list(f, items)
    attributes.call_method(f, whole, "extend", more)
    return calls.call_provided(f, "tuple", whole)


def length(f: Flow, value: Value) -> Value:
    def measure(one: Value, atom: Atom) -> Value:
        if isinstance(one.constant, str | bytes):
            return f.constant(len(one.constant))
        if isinstance(atom, Record) and is_fixed(f, one):
            return f.constant(len(atom.items))
        if has_array(f, one):
            return objects.field(f, one, "_size")
        if atom.cls.find("__len__"):
            return attributes.call_special(f, one, "__len__")
        if (simple := operators.plain(f, one)) is not None:
            return length(f, simple)
        raising.mistake(f, "TypeError", f"object of type {atom.cls.name!r} has no len()")

    return f.each_atom(value, measure)


def checked_index(f: Flow, position: Value, size: Value, message: str | Value) -> Value:
    thrower, arguments = raising.thrower(f, "IndexError", message)
    position = numbers.to_int(f, position)
    return f.produce("index", [position, size, *arguments], thrower, f.types.int)


def item_at(f: Flow, sequence: Value, position: Value) -> Value:
    """Of a list or any tuple, at a position that is known to be inside it."""
    if not is_fixed(f, sequence):
        return objects.get_item(f, objects.field(f, sequence, "_items"), position)
    if position.constant is not None:
        return objects.part(f, sequence, position.constant)
    items = objects.parts(f, sequence)
    if not items:
        f.end("unreachable", [])
    return f.produce("pick", [position, *items], None, f.union_of(items))


def index(f: Flow, owner: Value, key: Value) -> Value:
    def read(one: Value, atom: Atom) -> Value:
        if is_fixed(f, one) or has_array(f, one):
            return f.each_atom(key, lambda position, _: _from_sequence(f, one, position))
        if atom.cls.find("__getitem__"):
            return attributes.call_special(f, one, "__getitem__", key)
        if (simple := operators.plain(f, one)) is not None:
            return index(f, simple, key)
        raising.mistake(f, "TypeError", f"{atom.cls.name!r} object is not subscriptable")

    return f.each_atom(owner, read)


def _from_sequence(f: Flow, owner: Value, key: Value) -> Value:
    key = operators.plain(f, key) or key
    size = length(f, owner)
    if numbers.is_integer(f, key):
        known = key.constant is not None and size.constant is not None
        if not (known and -size.constant <= key.constant < size.constant):
            text = f"{owner.type.atoms[0].cls.name} index out of range"
            key = checked_index(f, key, size, text)
        else:
            key = f.constant(key.constant % size.constant)
        return item_at(f, owner, key)
    if is_fixed(f, owner) and key.items and getattr(key.type.only, "names", ()) == SLICE:
        bounds = [bound.constant for bound in key.items]
        known = all(b.type is f.types.none or type(b.constant) is int for b in key.items)
        if known and bounds[2] != 0:
            return new_tuple(f, objects.parts(f, owner)[slice(*bounds)])
    return attributes.call_special(f, owner, "__getitem__", key)


def stores_directly(f: Flow, owner: Value, given: calls.Arguments) -> bool:
    is_list = owner.type.atoms[0].cls is f.types.list_class
    return is_list and len(given.positional) == 2 and numbers.is_integer(f, given.positional[0])


def store(f: Flow, owner: Value, key: Value, item: Value) -> Value:
    position = checked_index(f, key, length(f, owner), "list assignment index out of range")
    return objects.put_item(f, objects.field(f, owner, "_items"), position, item)


def unpack(f: Flow, value: Value, count: int, star: int | None) -> Value:
    """A record of `count` items, however many that is, since it is taken apart at once."""

    def items_of(one: Value, _: Atom) -> Value:
        one = operators.plain(f, one) or one
        size = length(f, one).constant if is_fixed(f, one) else None
        if star is None and size == count:
            return one
        if star is None and size is not None:
            few = f"not enough values to unpack (expected {count}, got {size})"
            many = f"too many values to unpack (expected {count})"
            raising.fail(f, "ValueError", few if size < count else many)
        if star is None:
            items = _exactly(f, one, count)
        elif size is not None and size >= count - 1:
            items = objects.parts(f, one)
            stop = size - (count - 1 - star)
            items[star:stop] = [new_list(f, items[star:stop])]
        else:
            items = _around_star(f, one, count, star)
        return objects.record(f, f.types.tuple_class, (), items)

    return f.each_atom(value, items_of)


def _exactly(f: Flow, value: Value, count: int) -> list[Value]:
    wanted = f.constant(count)
    if has_array(f, value):
        f.choose(
            operators.binary(f, "==", length(f, value), wanted),
            lambda: f.none,
            lambda: calls.call_provided(f, "unpack", value, wanted) and f.end("unreachable", []),
        )
    else:
        value = calls.call_provided(f, "unpack", value, wanted)
    return [item_at(f, value, f.constant(position)) for position in range(count)]


def _around_star(f: Flow, value: Value, count: int, star: int) -> list[Value]:
    whole = calls.call_provided(f, "unpack_at_least", value, f.constant(count - 1))
    after = count - 1 - star
    middle = new_slice(f, f.constant(star), f.constant(-after) if after else f.none)
    keys = [*map(f.constant, range(star)), middle, *map(f.constant, range(-after, 0))]
    return [index(f, whole, key) for key in keys]
