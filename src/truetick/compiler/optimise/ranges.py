"""Bounds that hold all through the program: of ints in fields, items, globals and parameters.

Each is the hull of all that is ever stored there or passed. Branches are ignored, so this is quick,
and only what hot code depends on is worked out. The rewriter then drops checks and folds constants.
"""

from __future__ import annotations

import struct
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

from truetick.compiler.ir import I64, JUMPS, Access, Function, Op, Program, Value
from truetick.compiler.optimise.bounds import Bounds, bounds_of, exact_bounds
from truetick.compiler.optimise.facts import MAX, MIN, is_constant, wrap
from truetick.compiler.optimise.loops import MOST_TURNS
from truetick.runtime.heap.map import ARRAY_ITEMS

_ANY = MIN, MAX
_EXACT_CHANGES = 3  # Bounds that have grown more often move out to the next of these.
_STEPS = (0, 1 << 8, 1 << 16, 1 << 32, MAX)
_DIVISIONS = ("floor_div", "floor_mod", "div_positive", "mod_positive")


@dataclass(eq=False, slots=True)
class _Node:
    code: str  # An operation, "hull", or "count": a loop counter, from its start and step.
    inputs: list[_Node]
    readers: list[_Node]
    low: int = MAX  # Above `high` while nothing is known to reach it.
    high: int = MIN
    changes: int = 0


class Ranges:
    def __init__(self, program: Program, functions: list[Function]) -> None:
        self._data = program.data
        self._sources: dict[Hashable, list[Value]] = {}
        self._tables: dict[Hashable, list[tuple[int, int]]] = {}  # Constants copied to a space.
        self._nodes: dict[Hashable, _Node] = {}
        self._pending: deque[_Node] = deque()
        unknown = [program.grow, *(function for function in functions if function.export)]
        for function in functions:
            self._index(function, unknown)
        for function in unknown:
            for parameter in function.parameters:
                self._sources.pop(parameter, None)
        for function in functions:
            for op in function.body if function.hot else ():
                for value in op.arguments:
                    if value.kind == I64 and (value.op is None or value.op.code == "load"):
                        self._node(value)
        self._settle()

    def of(self, place: Value | tuple[Hashable, int]) -> Bounds:
        """Of a parameter, or of what is at an offset in a space."""
        node = self._nodes.get(place)
        return (node.low, node.high) if node is not None and node.low <= node.high else _ANY

    def _index(self, function: Function, unknown: list[Function]) -> None:
        sources = self._sources
        for op in function.body:
            code = op.code
            if code == "store" and op.detail.is_closed and op.detail.width == I64:
                sources.setdefault((op.detail.space, op.detail.offset), []).append(op.arguments[-1])
            elif code in JUMPS or code == "call":
                places = op.detail.parameters if code == "call" else op.detail.results
                for place, value in zip(places, op.arguments[code == "branch" :]):
                    if value.kind == I64:
                        sources.setdefault(place, []).append(value)
            elif code == "return":
                for number, value in enumerate(op.arguments):
                    sources.setdefault((function, number), []).append(value)
            elif code in ("guard", "index"):
                unknown.append(op.detail)
            elif code == "memory.copy" and is_constant(op.arguments[1]):
                start, size = (_number(value) for value in op.arguments[1:])
                self._tables.setdefault(op.detail, []).append((start, start + size))

    def _node(self, value: Value) -> _Node:
        if value in self._nodes:
            return self._nodes[value]
        op = value.op
        if op is not None and op.code == "load" and op.detail.is_closed and op.detail.width == I64:
            return self._place(op.detail)
        if op is not None and op.code == "call":
            key = op.detail, op.results.index(value)
            return self._nodes.get(key) or self._add(key, "hull", self._sources.get(key, []))
        if op is not None and op.code == "loop" and (parts := self._as_counter(value)):
            return self._add(value, "count", parts)
        if value in self._sources:
            return self._add(value, "hull", self._sources[value])
        if op is not None and op.code == "select":
            return self._add(value, "hull", op.arguments[:2])
        if op is not None and op.code not in ("load", "index") and len(op.arguments) == 2:
            return self._add(value, op.code, op.arguments)
        return self._add(value, "hull", [], _on_its_own(op))

    def _as_counter(self, parameter: Value) -> list[Value]:
        given = self._sources.get(parameter, [])
        step = given[1].op if len(given) == 2 else None
        if step is None or step.code != "i64.add" or step.arguments[0] is not parameter:
            return []
        return [given[0], step.arguments[1]] if is_constant(step.arguments[1]) else []

    def _place(self, access: Access) -> _Node:
        key = access.space, access.offset
        if key in self._nodes:
            return self._nodes[key]
        numbers = [0] * (not access.is_set_first) + [
            struct.unpack_from("<q", self._data, address)[0]
            for start, end in self._tables.get(access.space, ())
            for address in range(start + access.offset - ARRAY_ITEMS, end, access.stride)
        ]
        bounds = min(numbers, default=MAX), max(numbers, default=MIN)
        return self._add(key, "hull", self._sources.get(key, []), bounds)

    def _add(
        self, key: Hashable, code: str, inputs: list[Value], bounds: Bounds = (MAX, MIN)
    ) -> _Node:
        node = self._nodes[key] = _Node(code, [], [], *bounds)
        node.inputs = [self._node(value) for value in inputs]
        for each in node.inputs:
            each.readers.append(node)
        self._pending.append(node)
        return node

    def _settle(self) -> None:
        pending, queued = self._pending, set(self._pending)
        while pending:
            node = pending.popleft()
            queued.remove(node)
            low, high = _evaluate(node)
            if low > high or (node.low <= low and high <= node.high):
                continue
            node.changes += 1
            if node.changes > _EXACT_CHANGES:
                if low < node.low:
                    low = next((-step for step in _STEPS if -step <= low), MIN)
                if high > node.high:
                    high = next(step for step in _STEPS if step >= high)
            node.low, node.high = min(low, node.low), max(high, node.high)
            pending.extend(fresh := dict.fromkeys(r for r in node.readers if r not in queued))
            queued.update(fresh)


def _number(value: Value) -> int:
    assert value.op is not None
    return int(value.op.detail)


def _on_its_own(op: Op | None) -> Bounds:
    """Of a result that is not worked out from other ints."""
    if op is None:
        return _ANY
    if op.code == "const":
        return wrap(I64, op.detail), wrap(I64, op.detail)
    if op.code == "index" or (op.code == "load" and op.detail.is_size):
        return 0, 1 << 31
    return (0, (1 << 32) - 1) if op.code == "i64.extend_i32_u" else _ANY


def _evaluate(node: _Node) -> Bounds:
    code, inputs = node.code, node.inputs
    if code == "hull":
        lows, highs = [each.low for each in inputs], [each.high for each in inputs]
        return min(lows, default=MAX), max(highs, default=MIN)
    a, b = inputs[0], replace(inputs[1])  # One node may stand for two values, so is no square.
    if a.low > a.high or b.low > b.high:
        return MAX, MIN
    if code == "count":
        low, high = a.low + min(b.low, 0) * MOST_TURNS, a.high + max(b.low, 0) * MOST_TURNS
        return (low, high) if low >= MIN and high <= MAX else _ANY
    if code in ("add", "sub", "mul"):
        low, high = exact_bounds(code, a, b)
        return max(low, MIN), min(high, MAX)
    if code not in _DIVISIONS:
        return bounds_of(code, [a, b]) or _ANY
    if b.low < 0:
        return _ANY
    return (0, max(b.high - 1, 0)) if "mod" in code else (min(a.low, 0), max(a.high, 0))
