"""One look at the whole program, for the facts that decide how objects are laid out."""

from __future__ import annotations

from truetick.compiler.infer.outcome import Outcome
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import Cell, Instance
from truetick.compiler.parse.symbols import Global


class Survey:
    def __init__(self, outcome: Outcome) -> None:
        self.globals: dict[Global, None] = {}
        self.changing: set[Cell] = set()  # Fields that are set after their object is made.
        self.addressed: set[Instance] = set()  # These cannot travel in locals.
        self.identified: set[Instance] = set()
        self.finds_by_id = False
        for spec in outcome.specs:
            self.finds_by_id |= spec.function.name == "adopt" and spec.function.module.is_runtime
            for op in spec.ops:
                code = op.code
                if code == "set_field":
                    owners = _instances(op.arguments[0])
                    self.addressed.update(owners)
                    self.changing.update(atom.cells[op.detail] for atom in owners)
                elif code == "get_global":
                    self.globals[op.detail] = None
                elif code in ("set_global", "require_global"):
                    self.globals[op.detail[0]] = None
                elif code in ("same_object", "address_of", "identity"):
                    for value in op.arguments:
                        self.addressed.update(_instances(value))
                        self.identified.update(_instances(value) if code == "identity" else ())
                elif code == "instance_at":
                    self.finds_by_id = True

    def has_id(self, atom: Instance) -> bool:
        cls = atom.cls
        is_findable = self.finds_by_id and not (cls.module.is_runtime or cls.is_value)
        return is_findable or atom in self.identified


def _instances(value: Value) -> list[Instance]:
    return [atom.current for atom in value.type.atoms if isinstance(atom, Instance)]
