"""What is known at a point in a function: which expressions are at hand, and each value's bounds.

Knowledge belongs to a scope, and scopes form the dominator tree. Those from the root to the current
one are active. Moving to another undoes and redoes the bounds that they tightened.
"""

from __future__ import annotations

from collections.abc import Hashable

from truetick.compiler.ir import F64, I32, I64, REF, Op, Value

MIN, MAX = -(1 << 63), (1 << 63) - 1
MAX32 = (1 << 32) - 1
BOUNDS = {I64: (MIN, MAX), I32: (0, MAX32), REF: (0, MAX32), F64: (MIN, MAX)}


class Scope:
    __slots__ = ("changes", "depth", "is_active", "parent")

    def __init__(self, parent: Scope | None) -> None:
        self.parent = parent or self
        self.depth: int = parent.depth + 1 if parent else 0
        self.is_active = True
        self.changes: list[tuple[Value, int, int, int, int]] = []  # Bounds before, and after.


def common_scope(a: Scope, b: Scope) -> Scope:
    while a is not b:
        if a.depth > b.depth:
            a = a.parent
        else:
            b = b.parent
    return a


class Constants:
    """One value for each number, so that equal constants are the same object."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}

    def get(self, kind: str, number: float) -> Value:
        key = float(number).hex() if kind == F64 else (kind == I64, number)
        if key not in self._values:
            if kind != F64 and number != (wrapped := wrap(kind, int(number))):
                return self.get(kind, wrapped)
            op = Op("const", [], float(number) if kind == F64 else int(number))
            value = self._values[key] = Value(I32 if kind == REF else kind, op)
            value.low, value.high = (
                (0 if number >= 0 else MIN, MAX) if kind == F64 else (op.detail, op.detail)
            )
            op.results = [value]
        return self._values[key]


def wrap(kind: str, number: int) -> int:
    return (number - MIN) % (1 << 64) + MIN if kind == I64 else number & MAX32


def is_constant(value: Value) -> bool:
    return value.op is not None and value.op.code == "const"


class Facts:
    def __init__(self) -> None:
        self.scope = Scope(None)
        self.expressions: dict[Hashable, tuple[Value, Scope]] = {}

    def recall(self, key: Hashable) -> Value | None:
        found = self.expressions.get(key)
        return found[0] if found is not None and found[1].is_active else None

    def remember(self, key: Hashable, value: Value) -> None:
        self.expressions[key] = value, self.scope

    def fork(self) -> Scope:
        """Gives the scope so far. What is learnt from now on is no part of it."""
        before = self.scope
        self.scope = Scope(before)
        return before

    def resume(self, target: Scope) -> None:
        """Goes on with what was known in `target`."""
        path = []
        shared = target
        while not shared.is_active:
            path.append(shared)
            shared = shared.parent
        scope = self.scope
        while scope is not shared:
            scope.is_active = False
            for value, low, high, _, _ in reversed(scope.changes):
                value.low, value.high = low, high
            scope = scope.parent
        for scope in reversed(path):
            scope.is_active = True
            for value, _, _, low, high in scope.changes:
                value.low, value.high = low, high
        self.scope = Scope(target)

    def limit(self, value: Value, low: int, high: int) -> None:
        low, high = max(low, value.low), min(high, value.high)
        if low <= high and (low != value.low or high != value.high):
            self.scope.changes.append((value, value.low, value.high, low, high))
            value.low, value.high = low, high
            if value.op is not None and value.op.code == "i64.extend_i32_u":
                self.limit(value.op.arguments[0], low, high)

    def assume(self, condition: Value, is_true: bool) -> None:
        self.limit(condition, is_true, MAX32 if is_true else 0)
        op = condition.op
        if op is None:
            return
        code = op.code
        if code == "i32.eqz":
            self.assume(op.arguments[0], not is_true)
        elif code == ("i32.and" if is_true else "i32.or"):
            for part in op.arguments:
                self.assume(part, is_true)
        elif code in ("i64.eq", "i32.eq"):
            a, b = op.arguments
            if is_true:
                self.limit(a, b.low, b.high)
                self.limit(b, a.low, a.high)
            elif b.low == b.high:
                self.limit(a, a.low + (a.low == b.low), a.high - (a.high == b.low))
        elif code in ("i64.lt_s", "i32.lt_u"):
            a, b = op.arguments if is_true else reversed(op.arguments)
            self.limit(a, MIN, b.high - is_true)
            self.limit(b, a.low + is_true, MAX)
        elif code == "i64.lt_u" and is_true and op.arguments[1].low >= 0:
            a, b = op.arguments
            self.limit(a, 0, b.high - 1)
            self.limit(b, 1, MAX)
