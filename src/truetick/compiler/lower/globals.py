"""Where globals live: the transient ones, then those that are part of a snapshot."""

from __future__ import annotations

from truetick.compiler.infer.outcome import Outcome
from truetick.compiler.infer.types import NEVER, Type
from truetick.compiler.ir import I32, REF, Access
from truetick.compiler.lower.builder import constant
from truetick.compiler.lower.layouts import Layouts, Packer
from truetick.compiler.parse.symbols import Global


class Globals:
    def __init__(self, outcome: Outcome, layouts: Layouts) -> None:
        self._cells = outcome.globals
        self.start = constant(I32, 0)  # Set once the size of the constants is known.
        self.slots: dict[Global, list[Access]] = {}
        self.flags: dict[Global, Access] = {}  # Of those that may be read before they are set.
        self.roots: list[Access] = []
        self.size = self.transient_size = 0
        for is_transient in (True, False):
            packer, self.transient_size = Packer(self.size), self.size
            for symbol in layouts.survey.globals:
                if symbol.transient == is_transient:
                    kinds = layouts.kinds(self.type_of(symbol))
                    self.slots[symbol] = [
                        Access(kind, packer.take(kind), symbol, is_closed=True) for kind in kinds
                    ]
                    if symbol in outcome.maybe_unset:
                        self.flags[symbol] = Access(I32, packer.take(I32), symbol)
            self.size = packer.size

    def add_root(self) -> Access:
        """A further global, in which a script's reference waits during a collection."""
        self.roots.append(Access(REF, self.size, ("root", self.size)))
        self.size += 8
        return self.roots[-1]

    def type_of(self, symbol: Global) -> Type:
        return self._cells[symbol].type if symbol in self._cells else NEVER
