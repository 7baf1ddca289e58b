"""Makes types and joins them.

Containers are typed by the place that makes them. Two of one class that meet in a union are merged
for good, so that one machine layout serves wherever either can flow.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from truetick.compiler.infer.typed import Spec
from truetick.compiler.infer.types import (
    NEVER,
    Atom,
    Cell,
    Instance,
    Lineage,
    Primitive,
    Record,
    Singleton,
    Type,
)
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.program import Program
from truetick.compiler.parse.symbols import Function, Marker

A = TypeVar("A", bound=Atom)
ITEM = "<item>"  # The cell of an array's items.
ANY_FIELD = "<any>"  # An empty cell, whose readers depend on which fields there are.
_MAX_TUPLE_LENGTHS = 3  # In one union. More become a tuple whose length is known at run time.


class Lattice:
    def __init__(
        self, program: Program, wake: Callable[[Spec], None], rekey: Callable[[Spec], None]
    ) -> None:
        self.program = program
        self._wake, self._rekey = wake, rekey
        self._count = 0
        self._merges = 0
        self._types: dict[tuple[Atom, ...], Type] = {(): NEVER}
        self._joins: dict[tuple[Type, Type], Type] = {}
        self._atoms: dict[Hashable, Atom] = {}
        self._owed: deque[tuple[Instance, str, Type]] = deque()
        self.shared: dict[Class, dict[str, Cell]] = {}  # Fields that subclasses inherit.
        builtin = program.provided_class
        self.tuple_class, self.list_class = builtin("tuple"), builtin("list")
        intrinsics = program.find("truetick.runtime.intrinsics")
        array = intrinsics and intrinsics.lookup("Array")
        assert isinstance(array, Class)
        self.array_class = array
        self.unset = self._new(Singleton(builtin("object"), Marker("unset"))).alone
        self.none = self._new(Singleton(builtin("NoneType"), None)).alone
        self.bool, self.int, self.float, self.str, self.bytes = (
            self._new(Primitive(builtin(name))).alone
            for name in ("bool", "int", "float", "str", "bytes")
        )
        self.not_implemented = self._new(
            Singleton(builtin("NotImplementedType"), NotImplemented)
        ).alone

    def _new(self, atom: A) -> A:
        atom.number = self._count
        self._count += 1
        atom.alone = self._types[atom,] = Type((atom,))
        return atom

    def atoms(self) -> Iterable[Atom]:
        return self._atoms.values()

    def singleton(self, value: Function | Class | Module | Marker) -> Type:
        if value not in self._atoms:
            kinds = {Function: "function", Class: "type", Module: "module", Marker: "object"}
            cls = self.program.provided_class(kinds[type(value)])
            self._atoms[value] = self._new(Singleton(cls, value))
        return self._atoms[value].alone

    def record(self, cls: Class, names: tuple[str, ...], items: Iterable[Type]) -> Record:
        key = cls, names, tuple(map(self.latest, items))
        if key not in self._atoms:
            self._atoms[key] = self._new(Record(*key))
        atom = self._atoms[key]
        assert isinstance(atom, Record)
        return atom

    def instance(self, cls: Class, site: Hashable, merges: bool, lineage: Lineage) -> Instance:
        key = site, cls
        if key not in self._atoms:
            self._atoms[key] = self._new(Instance(cls, merges, lineage))
        atom = self._atoms[key]
        assert isinstance(atom, Instance)
        return atom.current

    def cell(self, atom: Instance, name: str) -> Cell:
        atom = atom.current
        if name not in atom.cells:
            atom.cells[name] = self._inherited(atom, name) or Cell()
            for reader in atom.cells[ANY_FIELD].readers if ANY_FIELD in atom.cells else ():
                self._wake(reader)
        return atom.cells[name]

    def _inherited(self, atom: Instance, name: str) -> Cell | None:
        """Subclasses share a base's field, so that reading it needs no test of the class."""
        for cls in () if atom.merges else reversed(atom.cls.mro):
            if not cls.module.is_runtime and name in cls.declared:
                return self.shared.setdefault(cls, {}).setdefault(name, Cell())
        return None

    def subset(self, atoms: Iterable[Atom]) -> Type:
        """The type of some of another's atoms, in the same order."""
        key = tuple(atoms)
        if key not in self._types:
            self._types[key] = Type(key)
        return self._types[key]

    def latest(self, old: Type) -> Type:
        if not old.instances:
            return old
        if old.checked != self._merges:
            known = old.latest
            if any(atom.merged_into is not None for atom in known.instances):
                atoms = [self._latest_atom(atom) for atom in known.atoms]
                old.latest = self.subset(sorted(atoms, key=lambda atom: atom.number))
            old.checked = self._merges
        return old.latest

    def _latest_atom(self, atom: Atom) -> Atom:
        if isinstance(atom, Record):
            return self.record(atom.cls, atom.names, atom.items)
        return atom.current if isinstance(atom, Instance) else atom

    def union(self, a: Type, b: Type) -> Type:
        joined = self._join(a, b)
        if self._owed:
            self._settle()
        return self.latest(joined)

    def widen(self, cell: Cell, added: Type) -> None:
        if cell.type is not added:
            self._widen(cell, added)
            self._settle()

    def _widen(self, cell: Cell, added: Type) -> None:
        before = cell.type
        cell.type = self._join(before, added)
        if self.latest(cell.type) is not self.latest(before):
            for reader in cell.readers:
                self._wake(reader)

    def _settle(self) -> None:
        while self._owed:
            atom, name, added = self._owed.popleft()
            self._widen(self.cell(atom, name), added)

    def _join(self, a: Type, b: Type) -> Type:
        if a is b or b is NEVER:
            return a
        if a is NEVER:
            return b
        key = self.latest(a), self.latest(b)
        if key not in self._joins:
            self._joins[key] = self._normal(key[0].atoms + key[1].atoms)
        return self._joins[key]

    def _normal(self, atoms: tuple[Atom, ...]) -> Type:
        kinds: dict[Hashable, Atom] = {}
        for atom in atoms:
            if isinstance(atom, Record):
                other = kinds.setdefault(atom.shape, atom)
                assert isinstance(other, Record)
                if other is not atom:
                    items = [self._join(*pair) for pair in zip(other.items, atom.items)]
                    kinds[atom.shape] = self.record(atom.cls, atom.names, items)
            elif isinstance(atom, Instance) and atom.merges:
                other = kinds.setdefault(atom.cls, atom)
                assert isinstance(other, Instance)
                self._merge(other.current, atom.current)
            else:
                kinds[atom] = atom
        self._absorb_tuples(kinds, atoms)
        found = map(self._latest_atom, kinds.values())
        return self.subset(sorted(found, key=lambda atom: atom.number))

    def _absorb_tuples(self, kinds: dict[Hashable, Atom], site: Hashable) -> None:
        cls = self.tuple_class
        fixed = {k: a for k, a in kinds.items() if isinstance(a, Record) and a.cls is cls}
        if not fixed or (cls not in kinds and len(fixed) <= _MAX_TUPLE_LENGTHS):
            return
        array = self.instance(self.array_class, site, True, {})
        whole = kinds.setdefault(cls, self.instance(cls, site, True, {}))
        assert isinstance(whole, Instance)
        self._owed += [(whole, "_items", array.alone), (whole, "_size", self.int)]
        for key, atom in fixed.items():
            self._owed += [(array, ITEM, item) for item in atom.items]
            del kinds[key]

    def _merge(self, a: Instance, b: Instance) -> None:
        if a is b:
            return
        kept, gone = (a, b) if a.number < b.number else (b, a)
        gone.merged_into = kept
        self._merges += 1
        for name, cell in gone.cells.items():
            target = self.cell(kept, name)
            if target.type is not NEVER and self.latest(target.type) is not self.latest(cell.type):
                for reader in cell.readers:
                    self._wake(reader)
            if target.type is NEVER and not target.readers:
                target.type = cell.type
            target.readers.update(cell.readers)
            self._owed.append((kept, name, cell.type))
        kept.specs += gone.specs
        for spec in gone.specs:
            self._rekey(spec)
