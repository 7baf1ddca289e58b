"""Moves a value between types: into a union, out of one, and from one to another."""

from __future__ import annotations

from truetick.compiler.infer.lattice import ITEM
from truetick.compiler.infer.types import NEVER, Atom, Instance, Record, Singleton, Type
from truetick.compiler.ir import F64, I32, I64, REF, Access, Value
from truetick.compiler.lower.builder import Builder, constant, number_in, zeros
from truetick.compiler.lower.layouts import Layouts
from truetick.compiler.lower.objects import Objects

HEADER = Access(I32, 0, "header", is_fixed=True)


class Unions:
    def __init__(self, builder: Builder, layouts: Layouts, objects: Objects) -> None:
        self.out = builder
        self.layouts = layouts
        self.objects = objects
        self.latest = layouts.types.latest

    def convert(self, values: list[Value], source: Type, target: Type) -> list[Value]:
        """Atoms that the target lacks are known not to be there."""
        source, target = self.latest(source), self.latest(target)
        if source is target:
            return values
        pairs = [(a, b) for a in source.atoms if (b := self._counterpart(a, target))]
        if not pairs:
            return zeros(self.layouts.kinds(target))
        if source.only is not None or len(pairs) == 1:
            return self._one(values, source, *pairs[0], target)
        changing = [(a, b) for a, b in pairs if not self._is_kept(a, b, target)]
        kinds = self.layouts.kinds(target)
        if not changing:
            return self._resized(values, kinds, len(pairs) < len(source.atoms))
        end = self.out.label(kinds)
        last = changing.pop() if len(changing) == len(pairs) else None
        for a, b in changing:
            following = self.out.label()
            is_other = self.out.compute("i32.eqz", self.test(values, source, a.alone))
            self.out.emit("branch", [is_other], following)
            self.out.emit("jump", self._one(values, source, a, b, target), end)
            self.out.place(following)
        rest = (
            self._one(values, source, *last, target) if last else self._resized(values, kinds, True)
        )
        self.out.emit("jump", rest, end)
        return self.out.place(end)

    def _counterpart(self, atom: Atom, target: Type) -> Atom | None:
        if atom in target.atoms:
            return atom
        for other in target.atoms if isinstance(atom, Record) else ():
            assert isinstance(atom, Record)
            if isinstance(other, Record):
                if other.shape == atom.shape:
                    return other
            elif other.cls is atom.cls is self.layouts.types.tuple_class:
                return other
        return None

    def _is_kept(self, atom: Atom, other: Atom, target: Type) -> bool:
        return atom is other and target.only is None

    def _resized(self, values: list[Value], kinds: tuple[str, ...], narrows: bool) -> list[Value]:
        reference = self.out.emit("narrow", values[:1], None, REF) if narrows else values[:1]
        numbers = {value.kind: value for value in values[1:]}
        if F64 in kinds and F64 not in numbers and I64 in numbers:
            whole = number_in(numbers[I64])
            numbers[F64] = (
                self.out.compute("f64.convert_i64_s", numbers[I64])
                if whole is None
                else constant(F64, float(whole))
            )
        return [*reference, *(numbers.get(kind) or zeros((kind,))[0] for kind in kinds[1:])]

    def _one(
        self, values: list[Value], source: Type, atom: Atom, other: Atom, target: Type
    ) -> list[Value]:
        kinds = self.layouts.kinds(target)
        if source.only is None:
            if self._is_kept(atom, other, target):
                return self._resized(values, kinds, True)
            values = self._unwrap(values, atom)
        if atom is not other:
            values = self._reshape(values, atom, other)
        if target.only is not None:
            return values
        return self._resized(self._wrap(values, other), kinds, False)

    def split(self, values: list[Value], atom: Atom) -> dict[str, list[Value]]:
        """The parts of something that is held in locals."""
        found, start = {}, 0
        for name, part in self.layouts.parts(atom).items():
            count = len(self.layouts.kinds(part))
            found[name], start = values[start : start + count], start + count
        return found

    def _reshape(self, values: list[Value], atom: Atom, other: Atom) -> list[Value]:
        assert isinstance(atom, Record)
        items = list(zip(self.split(values, atom).values(), atom.items, strict=True))
        if isinstance(other, Record):
            pairs = zip(items, other.items, strict=True)
            return [slot for (held, was), now in pairs for slot in self.convert(held, was, now)]
        assert isinstance(other, Instance)
        array = self.layouts.parts(other)["_items"].only
        assert isinstance(array, Instance)
        wanted = self.layouts.parts(array).get(ITEM, NEVER)
        made = self.objects.array(array, [self.convert(held, was, wanted) for held, was in items])
        return [self.objects.new(other, {"_items": [made], "_size": [constant(I64, len(items))]})]

    def _wrap(self, values: list[Value], atom: Atom) -> list[Value]:
        marker = self.layouts.marker(atom)
        if marker is not None:
            return [
                constant(REF, marker),
                *(self.out.to_i64(v) if v.kind == I32 else v for v in values),
            ]
        if isinstance(atom, Record) and not values:  # Such as `()`, whose box is a constant.
            header = self.layouts.header(atom).to_bytes(8, "little")
            return [constant(REF, self.layouts.statics.shared(header))]
        if self.layouts.is_inline(atom):
            return [self.objects.new(atom, self.split(values, atom))]
        return values

    def _unwrap(self, values: list[Value], atom: Atom) -> list[Value]:
        if isinstance(atom, Singleton):
            return []
        if (kind := self.layouts.scalars.get(atom)) is not None:
            if kind == F64:
                return values[-1:]
            return [values[1] if kind == I64 else self.out.to_i32(values[1])]
        [reference] = self.out.emit("narrow", values[:1], None, REF)
        if self.layouts.is_inline(atom):
            return [self.out.load(slot, reference) for slot in self.layouts.of(atom).slots]
        return [reference]

    def test(self, values: list[Value], whole: Type, wanted: Type) -> Value:
        """Whether a union's value is one of some of its atoms."""
        atoms, chosen = self.latest(whole).atoms, self.latest(wanted).atoms
        others = [atom for atom in atoms if atom not in chosen]

        def cost(some: tuple[Atom, ...] | list[Atom]) -> int:
            headers = sum(self.layouts.marker(atom) is None for atom in some)
            return len(some) - headers + min(headers, 2) * 2

        if cost(others) < cost(chosen):
            return self.out.compute("i32.eqz", self._is_any(values[0], others, atoms))
        return self._is_any(values[0], list(chosen), atoms)

    def _is_any(self, reference: Value, chosen: list[Atom], possible: tuple[Atom, ...]) -> Value:
        out, layouts = self.out, self.layouts
        markers = [marker for atom in chosen if (marker := layouts.marker(atom)) is not None]
        tests = [out.compute("i32.eq", reference, marker) for marker in markers]
        if headers := [layouts.header(atom) for atom in chosen if layouts.marker(atom) is None]:
            header = out.load(HEADER, reference)
            bits = {number % 64 for number in headers}
            clashes = any(layouts.header(a) % 64 in bits for a in possible if a not in chosen)
            if len(headers) > 2 and not clashes:
                mask = sum(1 << bit for bit in bits)
                shifted = out.compute("i64.shr_u", mask - (mask >> 63 << 64), out.to_i64(header))
                tests.append(out.compute("i32.and", out.to_i32(shifted), 1))
            else:
                tests += [out.compute("i32.eq", header, number) for number in headers]
        result = tests[0] if tests else constant(I32, 0)
        for test in tests[1:]:
            result = out.compute("i32.or", result, test)
        return result
