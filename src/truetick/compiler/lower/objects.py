"""Allocates objects and arrays, and fills them."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING

from truetick.compiler.infer.lattice import ITEM
from truetick.compiler.infer.types import Atom, Instance
from truetick.compiler.ir import F64, I32, I64, REF, Access, Value
from truetick.compiler.lower.builder import Builder, constant, number_in
from truetick.compiler.lower.layouts import Layout
from truetick.runtime.heap import map

if TYPE_CHECKING:
    from truetick.compiler.lower.linker import Linker

CAPACITY = Access(I32, map.ARRAY_CAPACITY, "capacity", is_fixed=True, is_size=True)
ID = Access(I64, map.OBJECT_ID, "id", is_fixed=True)
_FORMATS = {"u8": "<B", I32: "<i", REF: "<i", I64: "<q", F64: "<d"}
_COPIED_FROM = 6  # So many constant items are smaller as data than as code.


class Objects:
    def __init__(self, builder: Builder, linker: Linker) -> None:
        self.out = builder
        self.linker = linker
        self.layouts = linker.layouts

    def new(self, atom: Atom, fields: dict[str, list[Value]]) -> Value:
        layout = self.layouts.of(atom)
        number = self._next_id(atom) if layout.has_id else None
        made = self.out.allocate(self.linker.size_of(atom), layout.header)
        if number is not None:
            self.out.store(ID, made, number)
        for name, values in fields.items():
            for access, value in zip(layout.fields[name], values, strict=True):
                self.out.store(access, made, value)
        return made

    def _next_id(self, atom: Atom) -> Value:
        assert isinstance(atom, Instance)
        out, (site, offset) = self.out, self.layouts.site(atom)
        counter, base = Access(I32, offset, "counter"), self.linker.counters_start
        ordinal = out.load(counter, base, kind=I64)
        out.store(counter, base, out.compute("i64.add", ordinal, 1))
        tick = out.load(Access(I64, map.TICK, "counter"), constant(I32, 0))
        return out.compute("i64.add", out.compute("i64.add", tick, site << map.SITE_SHIFT), ordinal)

    def blank(self, atom: Atom, room: Value) -> Value:
        layout = self.layouts.of(atom)
        made = self.out.allocate_many(room, layout.stride or 0, map.ARRAY_ITEMS, layout.header)
        self.out.store(CAPACITY, made, room)
        return made

    def array(self, atom: Atom, items: list[list[Value]]) -> Value:
        if not items:
            return constant(REF, self.layouts.statics.marker("no items"))
        layout, out = self.layouts.of(atom), self.out
        size = len(items) * (layout.stride or 0)
        made = out.allocate(map.ARRAY_ITEMS + size + -size % 8, layout.header)
        out.store(CAPACITY, made, constant(I32, len(items)))
        slots = [value for item in items for value in item]
        if len(slots) >= _COPIED_FROM and all(number_in(value) is not None for value in slots):
            source = constant(I32, self.layouts.statics.shared(_packed(layout, items)))
            target = out.compute("i32.add", made, map.ARRAY_ITEMS)
            out.emit("memory.copy", [target, source, constant(I32, size)], layout.slots[0].space)
            return made
        for position, item in enumerate(items):
            for access, value in zip(layout.fields[ITEM], item, strict=True):
                out.store(access, made, constant(I64, position), value)
        return made


def _packed(layout: Layout, items: list[list[Value]]) -> bytes:
    stride = layout.stride or 0
    data = bytearray(len(items) * stride)
    for position, item in enumerate(items):
        for access, value in zip(layout.fields[ITEM], item, strict=True):
            offset = position * stride + access.offset - map.ARRAY_ITEMS
            struct.pack_into(_FORMATS[access.width], data, offset, number_in(value))
    return bytes(data)
