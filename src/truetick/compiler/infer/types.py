"""A type is a set of atoms, and an atom is one kind of value that the machine can tell apart."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.symbols import Function

if TYPE_CHECKING:
    from truetick.compiler.infer.typed import Spec

# How many times each function has had a hand in making an atom.
Lineage = dict[Function, int]


class Atom:
    __slots__ = ("alone", "cls", "number")
    alone: Type
    number: int

    def __init__(self, cls: Class) -> None:
        self.cls = cls  # Where its methods are.

    def __repr__(self) -> str:
        return self.cls.name


class Primitive(Atom):
    """A bool, an int, a float, a str or a bytes."""

    __slots__ = ()


class Singleton(Atom):
    """A type with one value: None, a class, a module, a function that captures nothing."""

    __slots__ = ("value",)

    def __init__(self, cls: Class, value: object) -> None:
        super().__init__(cls)
        self.value = value

    def __repr__(self) -> str:
        return repr(self.value)


class Record(Atom):
    """A fixed number of values side by side: a short tuple, a slice, a bound method, keywords."""

    __slots__ = ("depth", "items", "leaves", "names")

    def __init__(self, cls: Class, names: tuple[str, ...], items: tuple[Type, ...]) -> None:
        super().__init__(cls)
        self.names = names  # Empty for a tuple.
        self.items = items
        inner = [a.depth for item in items for a in item.atoms if isinstance(a, Record)]
        self.depth: int = 1 + max(inner, default=0)
        self.leaves: int = sum(
            max((a.leaves for a in item.atoms if isinstance(a, Record)), default=1)
            for item in items
        )

    @property
    def shape(self) -> Hashable:
        """Records of one shape become one when they meet."""
        return self.cls, self.names, len(self.items), self.names[:1] == BOUND[:1] and self.items[0]

    def __repr__(self) -> str:
        return f"{self.cls.name}{list(self.items)}"


BOUND = ("__func__", "__self__")
SLICE = ("start", "stop", "step")


class Instance(Atom):
    """Objects with fields: those of a class, or those that one place makes."""

    __slots__ = ("cells", "function", "lineage", "merged_into", "merges", "role", "specs")

    def __init__(self, cls: Class, merges: bool, lineage: Lineage) -> None:
        super().__init__(cls)
        self.cells: dict[str, Cell] = {}
        self.merges = merges  # With any other of its class that it meets.
        self.lineage = lineage
        self.function: Function | None = None  # Of a closure or a generator.
        self.role = ""  # "box" for the cell of a captured variable.
        self.merged_into: Instance | None = None
        self.specs: list[Spec] = []  # Those that take it as an argument.

    @property
    def current(self) -> Instance:
        atom = self
        while atom.merged_into is not None:
            atom = atom.merged_into
        return atom

    def __repr__(self) -> str:
        return f"{self.function or self.cls.name}#{self.number}"


class Type:
    """Interned, so `is` compares two that are up to date."""

    __slots__ = ("atoms", "checked", "instances", "latest", "only")

    def __init__(self, atoms: tuple[Atom, ...]) -> None:
        self.atoms = atoms
        self.only = atoms[0] if len(atoms) == 1 else None
        found: list[Instance] = []
        for atom in atoms:
            if isinstance(atom, Record):
                found += [inner for item in atom.items for inner in item.instances]
            elif isinstance(atom, Instance):
                found.append(atom)
        self.instances: tuple[Instance, ...] = tuple(dict.fromkeys(found))
        self.latest = self  # What merges have made of it,
        self.checked = -1  # as of this many merges.

    def __repr__(self) -> str:
        return " | ".join(map(repr, self.atoms)) or "Never"


NEVER = Type(())


class Cell:
    """The type of a place, which only grows, and the code that depends on it."""

    __slots__ = ("readers", "type")

    def __init__(self) -> None:
        self.type = NEVER
        self.readers: dict[Spec, None] = {}
