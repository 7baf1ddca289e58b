"""What a name can stand for."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from truetick.compiler.parse import tree

if TYPE_CHECKING:
    from truetick.compiler.parse.classes import Class
    from truetick.compiler.parse.modules import Module


@dataclass(frozen=True)
class Marker:
    """A name that only directs the compiler, such as `typing.Generic`."""

    name: str


@dataclass(frozen=True)
class Lacking(Marker):
    """A part of CPython's library that we lack. It may be imported, and is refused where used."""

    reason: str
    advice: str


@dataclass(eq=False)
class Global:
    """A module's variable, or a class attribute."""

    module: Module
    name: str
    is_float: bool = False
    transient: bool = False
    is_rebound: bool = False
    binding: str = "method"  # How a function kept in a class attribute takes its receiver.
    constant: tree.Const | None = None
    initialiser: Function | None = None  # In the library, run only if the global is read.


@dataclass(eq=False, slots=True)
class Parameter:
    variable: tree.Variable
    kind: str = "either"  # Or "positional", "keyword", "star", "double star".
    default: tree.Node | str | None = None  # A str names the closure's field that holds it.
    accepts: frozenset[str] = frozenset()  # Of a builtin, which checks "int", "float" and "str".


@dataclass(eq=False, slots=True)
class Code:
    parameters: list[Parameter]
    body: tree.Node
    returns_float: bool = False
    closure: tree.Variable | None = None  # A hidden first parameter, which holds `captures`.
    captures: list[tree.Variable] = field(default_factory=list)
    forwards_keywords: bool = False  # `**kwargs` is only passed on, so it needs no dict.


class Function:
    """A def, a lambda or a module's body. Its code is made on first use."""

    def __init__(
        self, module: Module, qualname: str, at: ast.AST | None, make: Callable[[], Code]
    ) -> None:
        self.module = module
        self.qualname = qualname
        self.name = qualname.rpartition(".")[2]
        self.at = at
        self.binding = "method"  # Or "static", "class".
        self.marks: set[str] = set()
        self.is_library = module.is_library
        self.is_resumable = False
        self._make = make
        self._code: Code | None = None

    @property
    def code(self) -> Code:
        if self._code is None:
            self._code = self._make()
        return self._code

    def __repr__(self) -> str:
        return self.qualname


@dataclass(eq=False)
class Property:
    getter: Function
    setter: Function | None = None
    deleter: Function | None = None
    cached: bool = False


Symbol: TypeAlias = "Function | Class | Global | Module | Marker"
Member: TypeAlias = "Function | Class | Global | Property"
