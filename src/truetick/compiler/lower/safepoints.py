"""Lets a script collect its garbage, though it has no ticks.

A script's outermost loops play the part of ticks: those of its modules, and of the functions that
are only ever called from there. Such a function is never active twice, so the references that it
holds across a collection can wait in globals, where the collector finds them.

Each of those loops is wrapped in another, which collects. So the loop itself has no barrier in it,
and is optimised as it would have been.
"""

from __future__ import annotations

from collections import Counter

from truetick.compiler import ir
from truetick.compiler.ir import I32, JUMPS, REF, Access, Function, Op, Slot, Value, operation
from truetick.compiler.ir.calls import callees
from truetick.compiler.ir.lifetimes import lifetimes, loop_ends
from truetick.compiler.lower.builder import Builder, constant, number_in
from truetick.compiler.lower.globals import Globals
from truetick.runtime.heap import map

_DUE = Access(I32, map.COLLECT_AT, "collection")


def add_safepoints(
    functions: list[Function], own: set[Function], collect: Function, home: Globals
) -> None:
    """`functions` starts with the script's entry. `own` are the author's, generators aside."""
    allocating = _allocating(functions)
    calls_left = Counter(callee for function in functions for callee in callees(function))
    outermost = functions[:1]
    for function in outermost:
        for op, in_loop in _with_depth(function.body):
            if op.code == "call" and not in_loop:
                calls_left[op.detail] -= 1
                if not calls_left[op.detail] and op.detail in own:
                    outermost.append(op.detail)
    collecting: set[Function] = set()
    for function in reversed(outermost):
        if _Rewriter(function, collect, home).run(allocating, collecting):
            collecting.add(function)


def _with_depth(body: list[Op]) -> list[tuple[Op, bool]]:
    ends, last, found = loop_ends(body), -1, []
    for position, op in enumerate(body):
        found.append((op, position <= last))
        last = max(last, ends.get(op, -1))
    return found


def _allocating(functions: list[Function]) -> set[Function]:
    callers: dict[Function, list[Function]] = {}
    for function in functions:
        for op in function.body:
            if op.code == "call" and (op.detail.results or not op.detail.rare):
                callers.setdefault(op.detail, []).append(function)
    pending = [f for f in functions if any(op.code == "allocate" for op in f.body)]
    found = set(pending)
    for function in pending:
        pending += [caller for caller in callers.get(function, ()) if caller not in found]
        found.update(callers.get(function, ()))
    return found


class _Rewriter:
    def __init__(self, function: Function, collect: Function, home: Globals) -> None:
        self.function, self.collect, self.home = function, collect, home
        self.roots: dict[Value | Slot, Access] = {}

    def run(self, allocating: set[Function], collecting: set[Function]) -> bool:
        body, ends = self.function.body, loop_ends(self.function.body)
        loops, points = {}, []
        for position, (op, in_loop) in enumerate(_with_depth(body)):
            if op in ends and not in_loop:
                inside = body[position : ends[op]]
                if any(
                    o.code == "allocate" or (o.code == "call" and o.detail in allocating)
                    for o in inside
                ):
                    loops[op] = position
                    points.append(position)
            elif op.code == "call" and op.detail in collecting:
                points.append(position)
        if not points:
            return False
        made, needed = lifetimes(body)
        for value, last in needed.items():
            is_held = value.kind == REF and number_in(value) is None
            if is_held and any(made.get(value, -1) < point < last for point in points):
                self.roots[value] = self.home.add_root()
        self.function.body = []
        self.out = Builder(self.function)
        self._keep(self.function.parameters)
        closing: dict[int, tuple[Op, Op]] = {}
        outer: dict[Op, Op] = {op: _twin("loop", op) for op in loops}
        for position, op in enumerate(body):
            if op.code in JUMPS and op.detail in loops and position < loops[op.detail]:
                op.detail = outer[op.detail]
            if op in loops:
                closing[ends[op]] = outer[op], self._open(op, outer[op])
            else:
                self._move(op)
            if position in closing:
                self._close(*closing[position])
        return True

    def _keep(self, values: list[Value]) -> None:
        for value in values:
            if value in self.roots:
                self.out.store(self.roots[value], self.home.start, value)

    def _move(self, op: Op) -> None:
        start = self.home.start
        op.arguments = [
            self.out.load(self.roots[value], start) if value in self.roots else value
            for value in op.arguments
        ]
        if op.code in ("get", "set") and op.detail.kind == REF:
            if op.detail not in self.roots:
                self.roots[op.detail] = self.home.add_root()
            op.code = "load" if op.code == "get" else "store"
            op.arguments, op.detail = [start, *op.arguments], self.roots[op.detail]
        self.out.body.append(op)
        self._keep(op.results)

    def _open(self, loop: Op, outer: Op) -> Op:
        out, full = self.out, _twin("label", loop)
        out.emit("jump", list(out.place(outer)), loop)
        out.place(loop)
        self._keep(loop.results)
        [top] = out.emit("global.get", [], ir.HEAP_TOP, I32)
        is_full = out.compute("i32.gt_u", top, out.load(_DUE, constant(I32, 0)))
        out.emit("branch", [is_full, *loop.results], full)
        return full

    def _close(self, outer: Op, full: Op) -> None:
        out, start = self.out, self.home.start
        roots = {value: self.home.add_root() for value in out.place(full) if value.kind == REF}
        for value, root in roots.items():
            out.store(root, start, value)
        out.fallible("call", [], self.collect)
        out.emit(
            "jump", [out.load(roots[v], start) if v in roots else v for v in full.results], outer
        )


def _twin(code: str, loop: Op) -> Op:
    return operation(code, [], None, *(value.kind for value in loop.results))
