"""The small language that Python is rewritten into.

There are no statements apart from expressions: every node has a value, which is mostly None.
Nodes that can fail carry `at`, the syntax that an error or a traceback points to.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from truetick.compiler.errors import CompileError
    from truetick.compiler.parse.symbols import Function, Global, Symbol


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    is_float: bool = False
    temporary: bool = False
    boxed: bool = False  # It changes after a closure captures it, so both share a heap cell.
    set_before_use: bool = False


class Target:
    """Where a `Jump` goes."""

    __slots__ = ()


class Node:
    __slots__ = ()


@dataclass(eq=False, slots=True)
class Const(Node):
    value: object


@dataclass(eq=False, slots=True)
class Unbound(Node):
    """What a deleted variable holds."""


@dataclass(eq=False, slots=True)
class Local(Node):
    variable: Variable
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Named(Node):
    symbol: Symbol
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Attribute(Node):
    owner: Node
    name: str
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Super(Node):
    """`super().name`."""

    receiver: Node
    after: Node
    name: str
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Starred(Node):
    value: Node


@dataclass(eq=False, slots=True)
class Call(Node):
    function: Node
    arguments: list[Node]
    at: ast.AST | None = None
    keywords: list[tuple[str | None, Node]] = field(default_factory=list)
    site: Hashable = None  # Containers made at one site have one type.


@dataclass(eq=False, slots=True)
class Binary(Node):
    """Arithmetic, a comparison, `is` or `in`."""

    operator: str
    left: Node
    right: Node
    at: ast.AST | None = None
    in_place: bool = False


@dataclass(eq=False, slots=True)
class Unary(Node):
    operator: str
    operand: Node
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Not(Node):
    operand: Node


@dataclass(eq=False, slots=True)
class Logical(Node):
    is_and: bool
    operands: list[Node]


@dataclass(eq=False, slots=True)
class Index(Node):
    owner: Node
    index: Node
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Display(Node):
    """A "tuple", "list" or "slice" of these items."""

    kind: str
    items: list[Node]
    at: ast.AST | None = None
    site: Hashable = None


@dataclass(eq=False, slots=True)
class Unpack(Node):
    """A tuple of exactly `count` items of an iterable. The one at `star` is a list of the rest."""

    value: Node
    count: int
    star: int | None
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Closure(Node):
    function: Function
    defaults: list[tuple[str, Node]] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Do(Node):
    """Runs its steps in order, and has the value of the last."""

    steps: list[Node]


@dataclass(eq=False, slots=True)
class Declare(Node):
    """Starts the life of variables: gives a cell to those that need one."""

    variables: list[Variable]


@dataclass(eq=False, slots=True)
class SetLocal(Node):
    variable: Variable
    value: Node


@dataclass(eq=False, slots=True)
class SetGlobal(Node):
    target: Global
    value: Node
    always_runs: bool = False


@dataclass(eq=False, slots=True)
class SetAttribute(Node):
    """The value is evaluated first, as in Python."""

    owner: Node
    name: str
    value: Node
    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class If(Node):
    test: Node
    then: Node
    otherwise: Node
    has_value: bool = False


@dataclass(eq=False, slots=True)
class Block(Node):
    """A jump to `end` leaves the block."""

    end: Target
    body: Node


@dataclass(eq=False, slots=True)
class Loop(Node):
    """Repeats until a jump leaves it."""

    body: Node
    assigned: list[Variable]


@dataclass(eq=False, slots=True)
class For(Node):
    """Gives each variable the next item of its iterable, until the first runs out."""

    variables: list[Variable]
    iterables: list[Node]
    body: Node
    assigned: list[Variable]
    at: ast.AST | None = None
    size: int = 0  # Of the body, in syntax nodes.


@dataclass(eq=False, slots=True)
class Jump(Node):
    target: Target


@dataclass(eq=False, slots=True)
class Return(Node):
    value: Node


@dataclass(eq=False, slots=True)
class Raise(Node):
    value: Node
    at: ast.AST | None = None
    again: bool = False  # The traceback so far is kept.


@dataclass(eq=False, slots=True)
class Try(Node):
    body: Node
    caught: Variable
    handler: Node
    assigned: list[Variable]


@dataclass(eq=False, slots=True)
class Suspend(Node):
    """Leaves a generator, which goes on from here."""

    at: ast.AST | None = None


@dataclass(eq=False, slots=True)
class Refuse(Node):
    """An error that counts only if the program can reach it."""

    error: CompileError


NONE = Const(None)
