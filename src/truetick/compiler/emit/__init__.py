"""Prints the IR as WebAssembly text, and assembles it.

An exception is pending while the global `$error` holds it. A function that fails returns zeroes,
and each caller tests the global, unless the callee cannot fail. Recursive functions also charge
their frames to `$stack`, so that every engine gives up at the same depth.
"""

import re
import struct

import wasmtime

from truetick.compiler.emit.bulk import BULK
from truetick.compiler.emit.function import FunctionWriter
from truetick.compiler.ir import Function, Op, Program
from truetick.compiler.ir.calls import call_groups, can_fail
from truetick.runtime.heap.map import TRACE, TRACE_COUNT, TRACE_LIMIT

STACK_BYTES = 440_000  # Below the 512 KiB of the smallest host.
_PAGE = 65536
_CHAIN_BITS = 4  # A chain of sites is passed as -(its start << _CHAIN_BITS | its length).
_SAME_LOCAL = re.compile(r"local\.set (\d+)\nlocal\.get \1\b")
_NOT_ZEROES = re.compile(rb"[^\0](?:\0{0,64}[^\0])*")

_NOTE = f"""(func $note (param $site i32) (local $count i32) (local $to i32) (local $more i32)
  (local.set $count (i32.load (i32.const {TRACE_COUNT})))
  (local.set $to (i32.add (i32.const {TRACE}) (i32.shl (local.get $count) (i32.const 2))))
  (local.set $more (select
    (i32.and (i32.sub (i32.const 0) (local.get $site)) (i32.const {(1 << _CHAIN_BITS) - 1}))
    (i32.ne (local.get $site) (i32.const 0))
    (i32.lt_s (local.get $site) (i32.const 0))))
  (local.set $count (i32.add (local.get $count) (local.get $more)))
  (br_if 0 (i32.or
    (i32.eqz (local.get $more)) (i32.gt_u (local.get $count) (i32.const {TRACE_LIMIT}))))
  (i32.store (i32.const {TRACE_COUNT}) (local.get $count))
  (i32.store (local.get $to) (local.get $site))
  (br_if 0 (i32.gt_s (local.get $site) (i32.const 0)))
  (memory.init $chains (local.get $to)
    (i32.shr_u (i32.and (i32.sub (i32.const 0) (local.get $site)) (i32.const -{1 << _CHAIN_BITS}))
      (i32.const {_CHAIN_BITS - 2}))
    (i32.shl (local.get $more) (i32.const 2))))"""

_ALLOCATE = """(func $allocate (param $size i32) (param $header i32) (result i32)
  (local $object i32)
  (if (i64.gt_u
      (i64.add (i64.extend_i32_u (global.get $top)) (i64.extend_i32_u (local.get $size)))
      (i64.extend_i32_u (global.get $limit)))
    (then
      (call {grow} (i64.extend_i32_u (local.get $size)))
      (if (global.get $error) (then (return (i32.const 0))))))
  (global.set $top (i32.add (local.tee $object (global.get $top)) (local.get $size)))
  (i32.store (local.get $object) (local.get $header))
  (local.get $object))"""


def emit(program: Program, keep_names: bool = False) -> bytes:
    wasm = bytes(wasmtime.wat2wasm(ModuleWriter(program).write()))
    return wasm if keep_names else _without_names(wasm)


class ModuleWriter:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.safe: set[Function] = set()  # Those that cannot fail.
        self._names: dict[Function, str] = {}
        self._chains: dict[tuple[int, ...], int] = {}
        self._chain_sites: list[int] = []
        self._spares: dict[tuple[Function, int], str] = {}

    def name(self, function: Function) -> str:
        if function not in self._names:
            readable = re.sub(r"[^\w.]", "_", function.name, flags=re.ASCII)
            self._names[function] = f"${readable}.{len(self._names)}"
        return self._names[function]

    def spare(self, function: Function, local: int) -> str:
        """A global in which a float can wait."""
        return self._spares.setdefault((function, local), f"$spare{len(self._spares)}")

    def site(self, op: Op) -> int:
        """What `$note` takes, to add an operation's site and its inlined callers to the trace."""
        if not op.callers:
            return op.site
        chain = ((op.site,) if op.site else ()) + op.callers
        if len(chain) == 1:
            return chain[0]
        if chain not in self._chains:
            kept = chain[: (1 << _CHAIN_BITS) - 1]
            self._chains[chain] = -(len(self._chain_sites) << _CHAIN_BITS | len(kept))
            self._chain_sites += kept
        return self._chains[chain]

    def write(self) -> str:
        program = self.program
        functions = self._functions()
        chains = struct.pack(f"<{len(self._chain_sites)}I", *self._chain_sites)
        size = max(program.heap_start, len(program.data))
        return "\n".join(
            [
                '(module (import "env" "write" (func $write (param i32 i32)))',
                f'(memory (export "memory") {size // _PAGE + 1})',
                "(global $error (mut i32) (i32.const 0))",
                f"(global $top (mut i32) (i32.const {program.heap_start}))",
                f"(global $limit (mut i32) (i32.const {program.heap_start}))",
                f"(global $stack (mut i32) (i32.const {STACK_BYTES}))",
                *(f"(global {name} (mut f64) (f64.const 0))" for name in self._spares.values()),
                _NOTE,
                BULK,
                _ALLOCATE.format(grow=self.name(program.grow)),
                *functions,
                f"(data $chains {_quoted(chains)})",
                *(
                    f"(data (i32.const {run.start()}) {_quoted(run[0])})"
                    for run in _NOT_ZEROES.finditer(program.data)
                ),
                ")",
            ]
        )

    def _functions(self) -> list[str]:
        parts: list[str] = []
        written: dict[str, str] = {}
        for group, is_recursive in call_groups(self.program):
            for function in group:
                text = FunctionWriter(self, function, is_recursive).write()
                if not is_recursive and not can_fail(function, self.safe):
                    self.safe.add(function)
                # Specialisations often come out the same. One that is named already must stay.
                if text in written and function not in self._names:
                    self._names[function] = written[text]
                else:
                    written[text] = self.name(function)
                    short = _SAME_LOCAL.sub(r"local.tee \1", text)
                    parts.append(f"(func {self.name(function)} {short})")
                if function.export:
                    exported = _quoted(function.export.encode())
                    parts.append(f"(export {exported} (func {self.name(function)}))")
        return parts


def _quoted(data: bytes) -> str:
    return '"\\' + data.hex("\\") + '"' if data else '""'


def _without_names(wasm: bytes) -> bytes:
    """Drops the section of names for debuggers, which the assembler puts last."""
    position = last = 8
    while position < len(wasm):
        last, size, shift = position, 0, 0
        while wasm[position := position + 1] & 128:
            size |= (wasm[position] & 127) << shift
            shift += 7
        position += 1 + (size | wasm[position] << shift)
    return wasm[:last]
