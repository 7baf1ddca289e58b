"""The type table: what `sim.decode` needs in order to read a heap as Python values."""

from __future__ import annotations

from typing import Any

from truetick.compiler.infer.types import Atom, Instance, Primitive, Record, Singleton, Type
from truetick.compiler.lower.builder import number_in
from truetick.compiler.lower.linker import Linker
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.symbols import Function


class Table:
    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self.layouts = linker.layouts
        self._types: dict[Type, int] = {}
        self._atoms: dict[Atom, int] = {}
        self._pending: list[Atom] = []

    def describe(self) -> dict[str, Any]:
        home = self.linker.globals
        start = number_in(home.start)
        variables = {
            f"{symbol.module.name}:{symbol.name}": {
                "type": self._type(home.type_of(symbol)),
                "offsets": [start + access.offset for access in accesses],
                "transient": symbol.transient,
            }
            for symbol, accesses in home.slots.items()
        }
        atoms = [self._describe(atom) for atom in self._pending]
        types = [
            {"atoms": [self._atoms[atom] for atom in held.atoms], "kinds": self.layouts.kinds(held)}
            for held in self._types
        ]
        return {"globals": variables, "types": types, "atoms": atoms, "exports": self._results()}

    def _type(self, held: Type) -> int:
        held = self.layouts.types.latest(held)
        for atom in held.atoms:
            if atom not in self._atoms:
                self._atoms[atom] = len(self._atoms)
                self._pending.append(atom)
        return self._types.setdefault(held, len(self._types))

    def _describe(self, atom: Atom) -> dict[str, Any]:
        layouts, cls = self.layouts, atom.cls
        found: dict[str, Any] = {"class": cls.name if cls.is_builtin else _path(cls)}
        found |= {"marker": layouts.marker(atom), "header": layouts.header(atom)}
        if isinstance(atom, Singleton):
            owner = atom.value
            return found | {
                "name": _path(owner) if isinstance(owner, Class | Function | Module) else ""
            }
        if isinstance(atom, Primitive):
            return found
        layout = layouts.of(atom)
        found["parts"] = {
            name: {"type": self._type(part), "offsets": [a.offset for a in layout.fields[name]]}
            for name, part in layouts.parts(atom).items()
        }
        found["frozen"] = cls.is_value
        found["bases"] = [base.name for base in cls.mro if base.module.is_runtime]
        if isinstance(atom, Instance) and atom.function is not None:
            found["name"] = _path(atom.function)
        if isinstance(atom, Record):
            found["names"] = atom.names
        return found | {
            "inline": layouts.is_inline(atom),
            "stride": layout.stride,
            "id": layout.has_id,
        }

    def _results(self) -> dict[str, str]:
        """Each export's entry passes its function's result to `give`."""
        found = {}
        for name, spec in self.linker.outcome.exports.items():
            for op in spec.ops:
                if op.code == "call" and op.detail.function.name == "give":
                    kinds = [atom.cls.name for atom in op.arguments[0].type.atoms]
                    kind = "float" if len(kinds) > 1 else kinds[0]
                    found[name] = {"NoneType": "None", "list": "list[float]"}.get(kind, kind)
        return found


def _path(owner: Class | Function | Module) -> str:
    if isinstance(owner, Module):
        return owner.public_name
    return f"{owner.module.public_name}.{owner.qualname}"
