"""Operators: Python's protocol of special methods, `is` and `in`."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress

from truetick.compiler.infer import (
    attributes,
    calls,
    conditions,
    numbers,
    objects,
    outlines,
    raising,
    sequences,
)
from truetick.compiler.infer.flow import Dead, Flow, Label
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, Atom, Instance, Record, Singleton
from truetick.compiler.parse import tree
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.symbols import Function, Marker

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod"}
_ARITHMETIC |= {"**": "pow", "<<": "lshift", ">>": "rshift", "@": "matmul"}
_ARITHMETIC |= {"|": "or", "^": "xor", "&": "and"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_UNARY = {"-": "__neg__", "+": "__pos__", "~": "__invert__"}


def _names(sign: str) -> tuple[str, str]:
    """The method of the left operand, and that of the right."""
    if sign in _MIRRORED:
        return f"__{numbers.COMPARISONS[sign]}__", f"__{numbers.COMPARISONS[_MIRRORED[sign]]}__"
    return f"__{_ARITHMETIC[sign]}__", f"__r{_ARITHMETIC[sign]}__"


def binary(f: Flow, sign: str, a: Value, b: Value, in_place: bool = False) -> Value:
    if (result := numbers.binary(f, sign, a, b)) is not None:
        return result
    if sign == "is":
        return same(f, a, b)
    if sign == "in":
        return _contains(f, b, a)
    if sign in ("==", "!=") and isinstance(a.constant, str) and isinstance(b.constant, str):
        return f.constant((a.constant == b.constant) == (sign == "=="))
    if a.type.only is not None and b.type.only is not None:
        return _by_methods(f, sign, a, b, in_place)
    wanted = (*_names(sign), f"__i{_ARITHMETIC.get(sign)}__", "__eq__", "_plain_")

    def sort(atom: Atom) -> Hashable:
        methods = tuple(atom.cls.find(name) for name in wanted)
        is_alike = isinstance(atom, Singleton) or (
            isinstance(atom, Instance)
            and not any(m and m.module.is_runtime for m in methods if isinstance(m, Function))
        )
        return methods if is_alike and (any(methods) or sign in ("==", "!=")) else atom

    none = f.types.none.only
    widths = [len({sort(x) for x in v.type.atoms if x is not none}) for v in (a, b)]
    if max(widths) > 1 and f.function is not (helper := _helper(f, sign, in_place)):

        def outlined(x: Value, y: Value) -> Value:
            return calls.run(f, helper, [x, y])

        return numbers.mixed(f, sign, a, b, outlined) or outlined(a, b)

    def pair(x: Value, y: Value) -> Value:
        return numbers.binary(f, sign, x, y) or _by_methods(f, sign, x, y, in_place)

    return f.split(a, sort, lambda x, _: f.split(b, sort, lambda y, _: pair(x, y)))


def _helper(f: Flow, sign: str, in_place: bool) -> Function:
    return outlines.function(
        f, (sign, in_place), 2, lambda a, b: tree.Binary(sign, a, b, None, in_place)
    )


def _by_methods(f: Flow, sign: str, a: Value, b: Value, in_place: bool) -> Value:
    left, right = a.type.atoms[0], b.type.atoms[0]
    if sign == "+" and (joined := sequences.concatenate_fixed(f, a, b)):
        return joined
    if sign in ("==", "!=") and all(
        isinstance(x, Record) and x.names == BOUND for x in (left, right)
    ):
        return same(f, a, b) if sign == "==" else conditions.negate(f, same(f, a, b))
    forward, backward = _names(sign)
    tries = [(a, f"__i{_ARITHMETIC[sign]}__", b)] if in_place else []
    tries.append((a, forward, b))
    if sign in _MIRRORED or left.cls is not right.cls:
        overrides = left.cls in right.cls.mro[1:] and left.cls.find(backward) is not right.cls.find(
            backward
        )
        tries.insert(len(tries) - overrides, (b, backward, a))
    end, declined = Label(), f.types.not_implemented.only
    with suppress(Dead):
        for receiver, name, other in tries:
            cls = receiver.type.atoms[0].cls
            negates = name == "__ne__" and _lacks_own_ne(receiver.type.atoms[0])
            if cls.find("__eq__" if negates else name) is None:
                continue
            result = attributes.call_special(f, receiver, "__eq__" if negates else name, other)
            answers = [atom for atom in result.type.atoms if atom is not declined]
            following = Label()
            if answers:
                if declined in result.type.atoms:
                    f.unless(f.is_one_of(result, answers), following)
                result = f.narrow(result, answers)
                f.goto(end, conditions.negate(f, result) if negates else result)
                if not f.place(following):
                    raise Dead
        f.goto(end, _last_resort(f, sign, a, b, in_place))
    return f.result_at(end)


def _lacks_own_ne(atom: Atom) -> bool:
    first = next((c for c in atom.cls.mro if {"__eq__", "__ne__"} & c.members.keys()), None)
    return first is None or "__ne__" not in first.members


def plain(f: Flow, value: Value) -> Value | None:
    """The int, str or tuple that an IntEnum, a StrEnum or a NamedTuple also is."""
    has_plain = value.type.atoms[0].cls.find("_plain_") is not None
    return attributes.call_method(f, value, "_plain_") if has_plain else None


def _names_types(atom: Atom) -> bool:
    if isinstance(atom, Record):
        return bool(atom.items) and all(_names_types(a) for item in atom.items for a in item.atoms)
    return isinstance(atom, Singleton) and isinstance(atom.value, Class | Marker | None)


def _last_resort(f: Flow, sign: str, a: Value, b: Value, in_place: bool) -> Value:
    x, y = plain(f, a), plain(f, b)
    if x or y:
        return binary(f, sign, x or a, y or b)
    if sign in ("==", "!="):
        return same(f, a, b) if sign == "==" else conditions.negate(f, same(f, a, b))
    are_types = all(_names_types(value.type.atoms[0]) for value in (a, b))
    if sign == "|" and are_types and not (a.type is b.type is f.types.none):
        return sequences.new_tuple(f, [a, b])  # `int | None`, which only `isinstance` reads.
    kinds = f"{a.type.atoms[0].cls.name!r} and {b.type.atoms[0].cls.name!r}"
    if sign in _MIRRORED:
        raising.mistake(f, "TypeError", f"{sign!r} not supported between instances of {kinds}")
    shown = f"{sign}=" if in_place else sign.replace("**", "** or pow()")
    raising.mistake(f, "TypeError", f"unsupported operand type(s) for {shown}: {kinds}")


def unary(f: Flow, sign: str, value: Value) -> Value:
    def apply(one: Value, atom: Atom) -> Value:
        if (result := numbers.unary(f, sign, one)) is not None:
            return result
        if atom.cls.find(_UNARY[sign]):
            return attributes.call_special(f, one, _UNARY[sign])
        if (simple := plain(f, one)) is not None:
            return unary(f, sign, simple)
        raising.mistake(f, "TypeError", f"bad operand type for unary {sign}: {atom.cls.name!r}")

    return f.each_atom(value, apply)


def all_of(f: Flow, tests: list[Value]) -> Value:
    result = f.constant(True)
    for test in tests:
        if test.constant is False:
            return test
        if test.constant is None:
            result = test if result.constant else f.compute("i32.and", f.types.bool, result, test)
    return result


def same(f: Flow, a: Value, b: Value) -> Value:
    """`is`. Numbers and short tuples have no identity, so they are the same if they are alike."""
    for x, y in ((a, b), (b, a)):
        if isinstance(x.type.only, Singleton):
            return f.is_one_of(y, [atom for atom in y.type.atoms if atom is x.type.only])
    is_ours = f.function.module.is_runtime or (f.function.at is None and f.function.is_library)

    def sort(atom: Atom) -> Hashable:
        if isinstance(atom, Record):
            return atom.shape
        if atom.alone in (f.types.int, f.types.float, f.types.bool):
            return atom
        return "value" if atom.cls.is_value and is_ours else "address"

    def pair(x: Value, left: Hashable, y: Value, right: Hashable) -> Value:
        if left != right or left == "value":
            return f.constant(False)
        if left == "address":
            classes = {atom.cls for atom in x.type.atoms}
            if not any(atom.cls in classes for atom in y.type.atoms):
                return f.constant(False)
            return f.produce("same_object", [x, y], None, f.types.bool)
        if x.type is f.types.float:
            x, y = (f.compute("i64.reinterpret_f64", f.types.int, z) for z in (x, y))
            return _same_float(f, x, y)
        if isinstance(x.type.only, Record):
            pairs = zip(objects.parts(f, x), objects.parts(f, y), strict=True)
            return all_of(f, [same(f, *items) for items in pairs])
        return binary(f, "==", x, y)

    return f.split(
        a, sort, lambda x, left: f.split(b, sort, lambda y, right: pair(x, left, y, right))
    )


def _same_float(f: Flow, a_bits: Value, b_bits: Value) -> Value:
    """Every NaN is the same one, since its bits differ between machines."""
    types, nans = f.types, []
    for bits in (a_bits, b_bits):
        size = f.compute("i64.and", types.int, bits, f.constant(2**63 - 1))
        nans.append(f.compute("i64.gt_s", types.bool, size, f.constant(0x7FF << 52)))
    return f.compute("i32.or", types.bool, binary(f, "==", a_bits, b_bits), all_of(f, nans))


def _contains(f: Flow, container: Value, item: Value) -> Value:
    def search(one: Value, atom: Atom) -> Value:
        if sequences.is_fixed(f, one):
            return _among(f, objects.parts(f, one), item)
        if atom.cls.find("__contains__"):
            return conditions.truth(f, attributes.call_special(f, one, "__contains__", item))
        if (simple := plain(f, one)) is not None:
            return _contains(f, simple, item)
        if not (atom.cls.find("__iter__") or atom.cls.find("__getitem__")):
            raising.mistake(f, "TypeError", f"argument of type {atom.cls.name!r} is not iterable")
        return calls.call_provided(f, "contains", one, item)

    return f.each_atom(container, search)


def _among(f: Flow, candidates: list[Value], item: Value) -> Value:
    yes, end = Label(), Label()
    with suppress(Dead):
        for candidate in candidates:
            following = Label()
            conditions.branch_on(f, binary(f, "==", item, candidate), yes, following)
            if not f.place(following):
                raise Dead
        f.goto(end, f.constant(False))
    if f.place(yes):
        f.goto(end, f.constant(True))
    return f.result_at(end)
