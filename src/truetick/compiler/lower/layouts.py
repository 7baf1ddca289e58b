"""How each type is held in locals, and how each object is laid out in memory.

| Type | Held as |
| --- | --- |
| A singleton | nothing |
| bool, int, float | an I32, an I64, an F64 |
| A record, or a small frozen object | its parts, side by side |
| Any other object | a REF |
| A union | a REF, to the object or a marker; an I64 if it can be an int; an F64 if a float |

In a union, what would be held as parts is boxed: put in an object of its own. An int is in the F64
as well, so arithmetic that mixes it with a float needs no test.
"""

from __future__ import annotations

import struct
from collections.abc import Hashable
from dataclasses import dataclass, field
from zlib import crc32

from truetick.compiler.infer.lattice import ITEM
from truetick.compiler.infer.outcome import Outcome
from truetick.compiler.infer.types import NEVER, Atom, Cell, Instance, Record, Singleton, Type
from truetick.compiler.ir import F64, I32, I64, REF, Access
from truetick.compiler.lower.statics import Statics
from truetick.compiler.lower.survey import Survey
from truetick.runtime.heap import map

Kinds = tuple[str, ...]
_MAX_INLINE_SLOTS = 12
_SIZES = ("_size", "_used", "_room")  # Fields of the builtin containers.
_TAGS = {REF: map.IS_REFERENCE, F64: map.IS_FLOAT}


class Packer:
    """Gives out aligned offsets. A four-byte slot fills the gap that an earlier one left."""

    def __init__(self, size: int, gap: int | None = None) -> None:
        self.size, self.gap = size, gap

    def take(self, kind: str) -> int:
        is_small = kind in (I32, REF)
        if is_small and self.gap is not None:
            offset, self.gap = self.gap, None
            return offset
        offset, self.size = self.size, self.size + 8
        self.gap = offset + 4 if is_small else self.gap
        return offset


@dataclass(eq=False)
class Layout:
    size: int
    fields: dict[str, list[Access]]  # For an array, its one kind of item.
    has_id: bool = False
    stride: int | None = None
    header: int = 0
    frame: list[Access] = field(default_factory=list)  # A generator's saved variables.

    @property
    def slots(self) -> list[Access]:
        return [access for accesses in self.fields.values() for access in accesses]


class Layouts:
    def __init__(self, outcome: Outcome, survey: Survey, statics: Statics) -> None:
        self.types = types = outcome.types
        self.survey = survey
        self.statics = statics
        self.scalars = {types.bool.only: I32, types.int.only: I64, types.float.only: F64}
        self.counters: dict[int, int] = {}  # The offset of each site's count of ids.
        self._kinds: dict[Type, Kinds] = {}
        self._inline: dict[Atom, bool] = {}
        self._layouts: dict[Atom, Layout] = {}
        self._headers: dict[Hashable, int] = {}
        self._by_header: list[Layout] = []

    def kinds(self, held: Type) -> Kinds:
        if held not in self._kinds:
            latest = self.types.latest(held)
            atom = latest.only
            if latest is NEVER or isinstance(atom, Singleton):
                found: Kinds = ()
            elif atom in self.scalars:
                found = (self.scalars[atom],)
            elif atom is not None and self.is_inline(atom):
                found = tuple(k for part in self.parts(atom).values() for k in self.kinds(part))
            else:
                numbers = {self.scalars.get(atom) for atom in latest.atoms}
                found = (REF,) + (I64,) * bool(numbers & {I32, I64}) + (F64,) * (F64 in numbers)
            self._kinds[held] = found
        return self._kinds[held]

    def is_inline(self, atom: Atom) -> bool:
        if atom not in self._inline:
            self._inline[atom] = isinstance(atom, Record)
            if (
                isinstance(atom, Instance)
                and atom.cls.is_value
                and atom not in self.survey.addressed
            ):
                size = sum(len(self.kinds(part)) for part in self.parts(atom).values())
                self._inline[atom] = size <= _MAX_INLINE_SLOTS
        return self._inline[atom]

    def _cells(self, atom: Instance) -> dict[str, Cell]:
        """Inherited fields come first, so that they have the same offsets in each subclass."""
        bases = () if atom.merges else reversed(atom.cls.mro)
        cells = {n: c for base in bases for n, c in self.types.shared.get(base, {}).items()}
        return {name: cell for name, cell in (cells | atom.cells).items() if cell.type is not NEVER}

    def parts(self, atom: Atom) -> dict[str, Type]:
        if isinstance(atom, Record):
            return {str(position): item for position, item in enumerate(atom.items)}
        assert isinstance(atom, Instance)
        return {name: self.types.latest(cell.type) for name, cell in self._cells(atom).items()}

    def marker(self, atom: Atom) -> int | None:
        """The address that stands for a singleton or a kind of number in a union."""
        if atom.alone in (self.types.unset, self.types.none):
            return map.NONE if atom.alone is self.types.none else 0
        is_marked = isinstance(atom, Singleton) or atom in self.scalars
        return self.statics.marker(atom) if is_marked else None

    def header(self, atom: Atom) -> int:
        if atom.alone in (self.types.str, self.types.bytes):
            return map.STR_HEADER if atom.alone is self.types.str else map.BYTES_HEADER
        return 0 if self.marker(atom) is not None else self.of(atom).header

    def of(self, atom: Atom) -> Layout:
        if atom not in self._layouts:
            is_array = atom.cls is self.types.array_class
            layout = self._layouts[atom] = self._array(atom) if is_array else self._object(atom)
            # Objects that look alike share a header, so that their code is the same too.
            name: Hashable = atom.shape if isinstance(atom, Record) else atom.cls
            if isinstance(atom, Instance) and (atom.function or atom.role):
                name = atom if atom.function else atom.role
            key = name, layout.has_id, tuple((slot.width, slot.offset) for slot in layout.slots)
            if key not in self._headers:
                self._headers[key] = map.FIRST_HEADER + len(self._by_header)
                self._by_header.append(layout)
            layout.header = self._headers[key]
        return self._layouts[atom]

    def _object(self, atom: Atom) -> Layout:
        has_id = isinstance(atom, Instance) and self.survey.has_id(atom)
        packer = Packer(map.OBJECT_ID + 8 * has_id, gap=4)
        cells = self._cells(atom) if isinstance(atom, Instance) else {}
        is_authors = not any(cls.module.is_runtime for cls in atom.cls.mro[:-1] or [atom.cls])
        fields = {}
        for name, part in self.parts(atom).items():
            space = cells.get(name, "box")
            is_fixed = space not in self.survey.changing
            is_size = name in _SIZES and atom.cls.is_builtin and part is self.types.int
            flags = is_fixed, is_size, name in cells and not is_size, is_authors
            fields[name] = [
                Access(kind, packer.take(kind), space, 0, *flags) for kind in self.kinds(part)
            ]
        return Layout(packer.size, fields, has_id)

    def _array(self, atom: Atom) -> Layout:
        assert isinstance(atom, Instance)
        cell = self.types.cell(atom, ITEM)
        kinds, packer = self.kinds(cell.type), Packer(0)
        offsets = [packer.take(kind) for kind in kinds]
        stride = packer.size - 4 * (packer.gap is not None and not {I64, F64} & set(kinds))
        if kinds == (I32,):
            kinds, stride = ("u8",), 1
        item = [
            Access(kind, map.ARRAY_ITEMS + at, cell, stride, is_closed=True)
            for kind, at in zip(kinds, offsets)
        ]
        return Layout(map.ARRAY_ITEMS, {ITEM: item}, stride=stride)

    def site(self, atom: Instance) -> tuple[int, int]:
        """A class's part of its objects' ids, and where it counts them."""
        number = crc32(f"{atom.cls.module.name}.{atom.cls.qualname}".encode()) & map.SITE_MASK
        return number, self.counters.setdefault(number, 4 * len(self.counters))

    def table(self) -> int:
        """Writes what the collector must know of each header, and gives the address."""
        rows = [bytes(map.LAYOUT_SIZE)] * map.FIRST_HEADER
        for layout in self._by_header:
            start = 0 if layout.stride is None else map.ARRAY_ITEMS
            slots = self.slot_list(layout.slots + layout.frame, start)
            flags = layout.has_id * map.HAS_ID | (layout.stride is not None) * map.IS_ARRAY
            size = layout.size if layout.stride is None else layout.stride
            rows.append(struct.pack("<2I", size << 2 | flags, slots))
        return self.statics.add(b"".join(rows))

    def slot_list(self, slots: list[Access], start: int = 0) -> int:
        """The references and floats among some slots: each offset plus its tag, then 0."""
        words = [slot.offset - start | _TAGS[slot.width] for slot in slots if slot.width in _TAGS]
        words.sort(key=lambda word: word & map.IS_FLOAT)
        return self.statics.shared(struct.pack(f"<{len(words) + 1}I", *words, 0))
