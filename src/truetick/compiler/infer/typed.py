"""What inference leaves: each function, once for each way that it is called, as typed operations.

Control flow has the shape that `ir` describes. A value that is a constant, a singleton or a record
of other values needs no operation.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from truetick.compiler.errors import CompileError
from truetick.compiler.infer.types import NEVER, Cell, Lineage, Type
from truetick.compiler.parse.symbols import Function

if TYPE_CHECKING:
    from collections.abc import Hashable


class Value:
    __slots__ = ("constant", "items", "origin", "type")

    def __init__(
        self, type: Type, constant: Any = None, items: tuple[Value, ...] | None = None
    ) -> None:
        self.type = type
        self.constant = constant  # A bool, a number, a str or a bytes.
        self.items = items
        self.origin = self  # What it was narrowed from.


@dataclass(eq=False, slots=True)
class Op:
    code: str
    arguments: list[Value]
    detail: Any = None
    results: list[Value] = field(default_factory=list)
    at: ast.AST | None = None
    handler: Op | None = None


@dataclass(eq=False, slots=True)
class Slot:
    """Carries a variable from inside a `try` to its handler. Unused, it has no type."""

    type: Type = NEVER


@dataclass(slots=True)
class Problem:
    """Why the code at `at` cannot be compiled."""

    at: ast.AST | None
    reason: str
    advice: str = ""
    error: CompileError | None = None
    attribute: str = ""  # It is no mistake if the program has this attribute somewhere.
    may_be_meant: bool = True  # So it is no mistake under a `try`.


class Spec:
    """A function, specialised for the types of its arguments."""

    def __init__(self, function: Function, types: tuple[Type, ...], lineage: Lineage) -> None:
        self.function = function
        self.types = types
        self.lineage = lineage
        self.is_shared = False  # By calls with any types, which widen its own.
        self.is_root = False
        self.result = Cell()
        self.callers: dict[Spec, None] = {}
        self.callees: dict[Spec, None] = {}
        self.is_current = False
        self.is_running = False
        self.is_queued = False
        self.loop_types: dict[Hashable, Type] = {}
        self.parameters: list[Value] = []
        self.ops: list[Op] = []
        self.refusals: list[Problem] = []
        self.failures: dict[
            Hashable, Problem
        ] = {}  # Nodes that raise here, but may work elsewhere.
        self.successes: set[Hashable] = set()

    def __repr__(self) -> str:
        return f"{self.function}{list(self.types)}"
