"""Stage 3: lays each type out in locals and in memory, and turns typed operations into `ir`."""

from typing import Any

from truetick.compiler import ir
from truetick.compiler.infer.outcome import Outcome
from truetick.compiler.lower.linker import Linker
from truetick.compiler.lower.table import Table


def lower(outcome: Outcome) -> tuple[ir.Program, dict[str, Any]]:
    """The program, and its type table."""
    linker = Linker(outcome)
    return linker.link(), Table(linker).describe()
