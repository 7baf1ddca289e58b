"""The builtins that ask about types and names. Most have their answer when compiling."""

from __future__ import annotations

from collections.abc import Callable

from truetick.compiler.infer import attributes, objects, operators, raising, sequences, statics
from truetick.compiler.infer.flow import Flow
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import BOUND, Atom, Record, Singleton
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.symbols import Function, Marker

_ALSO = {"NamedTuple": "tuple", "IntMixin": "int", "IntEnum": "int", "IntFlag": "int"}
_ALSO |= {"StrMixin": "str", "StrEnum": "str"}

_TOO_OPEN = "these classes are known only at run time"
# The abstract classes: a method that they need, or the classes that they stand for.
_BY_METHOD = {"Iterable": "__iter__", "Iterator": "__next__", "Sized": "__len__"}
_BY_METHOD |= {"Container": "__contains__", "Collection": "__contains__", "Callable": "__call__"}
_BY_CLASS = {
    "Sequence": "list tuple str range bytes deque AbstractSequence",
    "MutableSequence": "list deque AbstractMutableSequence",
    "Mapping": "dict AbstractMapping",
    "MutableMapping": "dict AbstractMutableMapping",
    "Set": "set frozenset",
    "Generator": "generator",
    "Number": "int float",
    "Real": "int float",
    "Integral": "int",
    "List": "list",
    "Dict": "dict",
    "Tuple": "tuple",
}


def _derives(f: Flow, cls: Class, wanted: Class | Marker) -> bool:
    if isinstance(wanted, Marker):
        if wanted.name == "Hashable":
            return _hashes(f, cls)
        if wanted.name in _BY_METHOD:
            return cls.find(_BY_METHOD[wanted.name]) is not None or (
                wanted.name == "Callable"
                and cls.is_builtin
                and cls.name in ("function", "method", "type")
            )
        if wanted.name not in _BY_CLASS:
            f.refuse(f"{wanted.name} cannot be tested for", "Test for a class.")
        return any(_is_builtin(cls, name) for name in _BY_CLASS[wanted.name].split())
    if wanted in cls.mro or (wanted.is_builtin and _is_builtin(cls, wanted.name)):
        return True
    if "Protocol" not in wanted.markers:
        return False
    has = {name for base in cls.mro for name in (*base.members, *base.declared)}
    return {*wanted.members, *wanted.declared} <= has


def _hashes(f: Flow, cls: Class) -> bool:
    """What cannot be hashed has `unhashable` or None in place of the method."""
    method = cls.find("__hash__")
    return isinstance(method, Function) and method is not f.program.provided("unhashable")


def _is_builtin(cls: Class, name: str) -> bool:
    return any(c.module.is_runtime and name in (c.name, _ALSO.get(c.name)) for c in cls.mro)


def _with_classes(
    f: Flow,
    given: list[Value],
    found: list[Class | Marker],
    then: Callable[[list[Class | Marker]], Value],
) -> Value:
    """Goes on with the classes that these values name, alone or in tuples."""
    if not given:
        return then(found)

    def first(value: Value, atom: Atom) -> Value:
        if sequences.is_fixed(f, value):
            return _with_classes(f, objects.parts(f, value) + given[1:], found, then)
        if value in f.literals:
            return _with_classes(f, f.literals[value] + given[1:], found, then)
        named = atom.value if isinstance(atom, Singleton) else 0
        if sequences.has_array(f, value):
            f.refuse(_TOO_OPEN, "Write the tuple in the call.")
        if named is None:
            named = atom.cls
        if not isinstance(named, Class | Marker):
            text = "isinstance() arg 2 must be a type, a tuple of types, or a union"
            raising.mistake(f, "TypeError", text)
        return _with_classes(f, given[1:], [*found, named], then)

    if given[0].type.only is None and sum(value.type.only is None for value in given) > 2:
        f.refuse(_TOO_OPEN, "Test for each in turn.")
    return f.each_atom(given[0], first)


def _isinstance(f: Flow, value: Value, classes: Value) -> Value:
    def test(wanted: list[Class | Marker]) -> Value:
        atoms = value.type.atoms
        return f.is_one_of(value, [a for a in atoms if any(_derives(f, a.cls, w) for w in wanted)])

    return _with_classes(f, [classes], [], test)


def _issubclass(f: Flow, value: Value, classes: Value) -> Value:
    named = {a: cls for a in value.type.atoms if (cls := statics.class_named(a))}
    value = raising.require(
        f, value, list(named), "TypeError", "issubclass() arg 1 must be a class"
    )

    def test(wanted: list[Class | Marker]) -> Value:
        return f.is_one_of(
            value, [a for a in named if any(_derives(f, named[a], w) for w in wanted)]
        )

    return _with_classes(f, [classes], [], test)


def _name(f: Flow, name: Value) -> str:
    if not isinstance(name.constant, str):
        reason = "the name of an attribute must be a literal"
        f.refuse(reason, "Keep the values in a dict, or the methods in a dict of functions.")
    return name.constant


def _getattr(f: Flow, owner: Value, name: Value, default: Value | None = None) -> Value:
    text = _name(f, name)
    if default is None:
        return attributes.get(f, owner, text)
    return f.split(
        owner,
        lambda atom: attributes.locate(f, atom, text),
        lambda one, _: f.choose(
            attributes.has(f, one, text), lambda: attributes.get(f, one, text), lambda: default
        ),
    )


def _callable(f: Flow, value: Value) -> Value:
    def can_call(atom: Atom) -> bool:
        is_method = isinstance(atom, Record) and atom.names == BOUND
        known = statics.function_of(atom) or statics.class_named(atom)
        return bool(is_method or known or isinstance(atom.cls.find("__call__"), Function))

    return f.is_one_of(value, [atom for atom in value.type.atoms if can_call(atom)])


def not_a_number(f: Flow, value: Value, convert: Callable[[Value], Value]) -> Value:
    if (simple := operators.plain(f, value)) is not None:
        return convert(simple)
    raising.fail(f, "TypeError", f"must be real number, not {value.type.atoms[0].cls.name}")


BUILTINS: dict[str, Callable[..., Value]] = {
    "isinstance": _isinstance,
    "issubclass": _issubclass,
    "hasattr": lambda f, owner, name: attributes.has(f, owner, _name(f, name)),
    "getattr": _getattr,
    "setattr": lambda f, owner, name, value: attributes.assign(f, owner, _name(f, name), value),
    "callable": _callable,
    "len": lambda f, value: sequences.length(f, value),
}
