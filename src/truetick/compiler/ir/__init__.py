"""The machine-level program that `lower` makes, `optimise` rewrites and `emit` prints.

A function is one flat list of operations in SSA form. Control falls from each to the next, but for
`jump`, `return`, `raise` and `unreachable`. A label is reached only by jumps and branches (so an
operation that does not fall through comes before it), and takes parameters in place of phi nodes.
Jumps go forward, or back to a `loop` label. A loop spans from its label to the last jump back to
it, loops nest, and nothing outside a loop jumps past its label into it.

| Code | Arguments | Detail | Results |
| --- | --- | --- | --- |
| `const` | | the number | it |
| `i64.add`, `f64.lt`, `select`... | as in WebAssembly, and never trapping | | one |
| `add`, `sub`, `mul` | two I64; fails by `Program.overflow` | | I64 |
| `floor_div`, `floor_mod` | two I64, the second not 0; `//` can overflow | | I64 |
| `div_positive`, `mod_positive` | the same, the second above 0 | | I64 |
| `index` | position (from the end if negative), length, the thrower's arguments | thrower | I64 |
| `guard` | an I32 that must not be 0, arguments of the thrower | thrower | |
| `narrow` | a value that a test above has proved safe to read through | | the same |
| `copy` | a value, which the engine is not to know is the same | | the same |
| `load` | base, and an I64 position if the access has a stride | `Access` | one |
| `store` | the same, then the value | `Access` | |
| `allocate` | I32 size, a multiple of 8 below 2**31 | header word | REF to zeroed memory |
| `memory.copy`, `memory.fill` | as in WebAssembly | alias space | |
| `memory.size`, `memory.grow`, `write` | as in WebAssembly; `write` is the import | | |
| `barrier` | none: anything in memory may have changed | | |
| `global.get`, `global.set` | | `HEAP_TOP` or `HEAP_LIMIT` | |
| `get`, `set` | a variable that a `try` body assigns | `Slot` | |
| `call` | | `Function` | its results |
| `label`, `loop` | | | its parameters |
| `jump` | values for the parameters | the label | |
| `branch` | an I32, then the values; taken if it is not 0 | the label | |
| `return` | the results | | |
| `raise` | the exception | True to keep the traceback so far | |
| `catch` | none: follows a handler's label | | the exception, no longer pending |
| `suspend` | none: returns 1, and the next call goes on from here | | |
| `unreachable` | | | |

A thrower is a function that always raises. An operation that can fail adds its `site` to the
traceback, then goes to its `handler` (a later label, with no parameters) or leaves the function.
What throwers and `Program.grow` store is seen only after a `catch` or a `barrier`.
A constant may be used anywhere, whether or not its operation is in the list.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

I32, I64, F64 = "i32", "i64", "f64"
REF = "ref"  # An I32 that the collector follows.

HEAP_TOP, HEAP_LIMIT = "top", "limit"

LABELS = frozenset({"label", "loop"})
JUMPS = frozenset({"jump", "branch"})
ENDS = frozenset({"jump", "return", "raise", "unreachable"})  # Control never falls through these.
FAILING = frozenset({"add", "sub", "mul", "floor_div", "index", "guard", "allocate", "raise"})


class Value:
    __slots__ = ("high", "kind", "low", "op")

    low: int  # The optimiser's bounds: signed for an I64, and unsigned for an I32 or a REF.
    high: int

    def __init__(self, kind: str, op: Op | None = None) -> None:
        self.kind = kind
        self.op = op  # None for a parameter of the function.


@dataclass(eq=False, slots=True)
class Op:
    code: str
    arguments: list[Value]
    detail: Any = None
    results: list[Value] = field(default_factory=list)
    site: int = 0  # An index into `Program.sites`. The library's lines have none.
    handler: Op | None = None
    callers: tuple[int, ...] = ()  # The sites of the calls that it was inlined through.


@dataclass(frozen=True, slots=True)
class Access:
    """Memory at base + offset + position * stride.

    Accesses in different spaces never overlap. With no stride and a REF for its base, a load
    cannot trap anywhere that its base is defined.
    """

    width: str  # "u8", or a kind.
    offset: int
    space: Hashable
    stride: int = 0
    is_fixed: bool = False  # Written once, straight after the object is allocated.
    is_size: bool = False  # The value is in 0 .. 2**31.
    is_closed: bool = False  # Its value comes only from stores, and copies within its space.
    is_set_first: bool = False  # The zero that it starts as is never used.


@dataclass(eq=False, slots=True)
class Slot:
    kind: str


@dataclass(eq=False, slots=True)
class Function:
    name: str  # For people, and not unique.
    parameters: list[Value]
    results: list[str]
    body: list[Op] = field(default_factory=list)
    export: str = ""
    inline: bool = False  # More worth inlining than its size suggests.
    rare: bool = False  # Seldom called, so never inlined.
    hot: bool = False  # The optimiser's guess that its speed matters more than its size.


@dataclass(eq=False, slots=True)
class Program:
    functions: list[Function]
    data: bytes  # Memory from address 0.
    heap_start: int  # Where `HEAP_TOP` and `HEAP_LIMIT` begin.
    sites: list[tuple[str, int, str]]  # File, line and function. The first is unused.
    overflow: Function  # A thrower.
    too_deep: Function  # A thrower, for recursion.
    grow: Function  # Takes an I64 size that does not fit below `HEAP_LIMIT`. Makes room or raises.


def operation(code: str, arguments: list[Value], detail: Any = None, *kinds: str) -> Op:
    """A new operation, with a new result of each kind."""
    op = Op(code, arguments, detail)
    op.results = [Value(kind, op) for kind in kinds]
    return op
