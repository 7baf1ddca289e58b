"""Runs a compiled module under wasmtime: Python's side of the wasm ABI.

Every parameter and result is an f64. Bytes and text go in at an address from the export `reserve`,
and come out at the address and length that the module leaves in fixed words of its memory.
"""

import ctypes
import linecache
import math
import os
import struct
import threading
import time
import weakref
from collections.abc import Callable
from functools import cache
from typing import Any

import wasmtime
from wasmtime import _ffi as ffi

from truetick.compiler import Module
from truetick.compiler.storage import keep, recall
from truetick.runtime.heap.map import FAILED

Frame = tuple[str, int, str]  # File, line and function.
Argument = int | float | bool | bytes | str

_EPOCH_SECONDS = 0.02
_OUTCOME = struct.Struct("<3I")  # Whether the call failed, and its result's address and length.
_RAW_BYTES = 16  # wasmtime's unchecked calls pass each value in this many.
_MAX_ARGUMENTS = 16


class ProgramError(Exception):
    """An exception that the compiled program did not catch. `frames` are outermost first."""

    def __init__(self, kind: str, message: str, frames: list[Frame] | None = None) -> None:
        super().__init__(kind, message, frames)
        self.kind = kind
        self.message = message
        self.frames = frames or []

    def __str__(self) -> str:
        """The traceback, as Python would show it."""
        lines = ["Traceback (most recent call last):"] if self.frames else []
        for position, (file, line, function) in enumerate(self.frames):
            if position < 3 or len(set(self.frames[position - 3 : position + 1])) > 1:
                lines.append(f'  File "{file}", line {line}, in {function}')
                if text := linecache.getline(file, line).strip():
                    lines.append(f"    {text}")
        return "\n".join([*lines, f"{self.kind}: {self.message}" if self.message else self.kind])


class DeadlineError(Exception):
    """A call ran for too long. Its instance cannot be used again."""


@cache
def _engine(is_timed: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.epoch_interruption = is_timed
    config.wasm_relaxed_simd = False
    config.memory_may_move = False
    config.max_wasm_stack = 1 << 20
    ffi.wasmtime_config_wasm_branch_hinting_set(config.ptr(), True)
    return wasmtime.Engine(config)


@cache
def _start_clock(process: int) -> None:
    """One thread in each process counts the epochs that deadlines are measured in."""

    def count() -> None:
        while True:
            time.sleep(_EPOCH_SECONDS)
            engine.increment_epoch()

    engine = _engine(True)
    threading.Thread(target=count, name="deadlines", daemon=True).start()


class Executable:
    """A module as native code, which any number of instances share."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._native: dict[bool, wasmtime.Module] = {}

    def native(self, is_timed: bool) -> wasmtime.Module:
        """Code that watches for deadlines is slower, so it is made only if one is set."""
        if is_timed not in self._native:
            self._native[is_timed] = native = self._load(is_timed)
            weakref.finalize(self, native.close)  # At exit, before the bindings are torn down.
        return self._native[is_timed]

    def _load(self, is_timed: bool) -> wasmtime.Module:
        engine, key = _engine(is_timed), b"native %d " % is_timed + self.module.wasm
        if stored := recall(key):
            try:
                return wasmtime.Module.deserialize(engine, stored)
            except wasmtime.WasmtimeError:
                pass  # It was made by another version of wasmtime, or for another processor.
        native = wasmtime.Module(engine, self.module.wasm)
        keep(key, bytes(native.serialize()))
        return native


class Instance:
    """One running copy of a program. Making it seeds `random` and runs the modules' bodies.

    `on_print` gets what the program prints. `deadline` is the most seconds that one call may take;
    if one was given, it can be changed between calls.
    """

    def __init__(
        self,
        executable: Executable,
        seed: int = 0,
        on_print: Callable[[str], object] | None = None,
        deadline: float | None = None,
    ) -> None:
        self.module = executable.module
        self.deadline = deadline
        self._is_stopped = False
        is_timed = deadline is not None
        if is_timed:
            _start_clock(os.getpid())
        self._store = store = wasmtime.Store(_engine(is_timed))

        # It must not refer to `self`: wasmtime would then keep the instance alive for good.
        def write(caller: wasmtime.Caller, address: int, size: int) -> None:
            if on_print is not None and size:
                memory = caller["memory"]
                assert isinstance(memory, wasmtime.Memory)
                on_print(_text(bytes(memory.read(caller, address, address + size))))

        signature = wasmtime.FuncType([wasmtime.ValType.i32(), wasmtime.ValType.i32()], [])
        imports = [wasmtime.Func(store, signature, write, access_caller=True)]
        self._exports = wasmtime.Instance(store, executable.native(is_timed), imports).exports(
            store
        )
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        self._base = ctypes.addressof(memory.data_ptr(store).contents)  # Growing never moves it.
        self._outcome = (ctypes.c_char * _OUTCOME.size).from_address(self._base + FAILED)
        self._values = (ffi.wasmtime_val_raw_t * _MAX_ARGUMENTS)()
        self._functions: dict[str, tuple[Any, struct.Struct]] = {}
        self._invoke("start", [seed])

    @property
    def memory(self) -> memoryview:
        """All of the program's memory, borrowed until the next call."""
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")

    def has(self, name: str) -> bool:
        return name in self._exports

    def call(self, name: str, *arguments: Argument) -> Any:
        """Calls an `@export` function. Raises ProgramError or DeadlineError."""
        numbers = [
            self._place(each) if isinstance(each, bytes | str) else each for each in arguments
        ]
        number = self._invoke(name, numbers)
        match self.module.table["exports"].get(name, "None"):
            case "int":
                return int(number)
            case "float":
                return number
            case "bool":
                return bool(number)
            case "bytes" | "bytearray":
                return self._result()
            case "str":
                return _text(self._result())
            case "list[float]":
                return memoryview(self._result()).cast("d").tolist()
        return None

    def _place(self, value: bytes | str) -> float:
        data = value.encode(errors="surrogatepass") if isinstance(value, str) else value
        address = self._invoke("reserve", [len(data)])
        ctypes.memmove(self._base + int(address), data, len(data))
        return address

    def _result(self) -> bytes:
        _, address, size = _OUTCOME.unpack(self._outcome)
        return ctypes.string_at(self._base + address, size)

    def _function(self, name: str) -> tuple[Any, struct.Struct]:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        count = len(function.type(self._store).params)
        layout = struct.Struct("<" + f"d{_RAW_BYTES - 8}x" * count)
        self._functions[name] = ctypes.byref(function._func), layout
        return self._functions[name]

    def _invoke(self, name: str, numbers: list[float]) -> float:
        """Uses the C API's unchecked call: the bindings' own looks up every type, every time."""
        if self._is_stopped:
            raise DeadlineError("the program was stopped in the middle of an earlier call")
        function, layout = self._functions.get(name) or self._function(name)
        layout.pack_into(self._values, 0, *numbers)
        if self.deadline is not None:
            self._store.set_epoch_deadline(math.ceil(self.deadline / _EPOCH_SECONDS) + 1)
        self._is_stopped = True
        try:
            with wasmtime._func.enter_wasm(self._store) as trap:
                if error := ffi.wasmtime_func_call_unchecked(
                    self._store._context(), function, self._values, _MAX_ARGUMENTS, trap
                ):
                    raise wasmtime.WasmtimeError._from_ptr(error)
        except wasmtime.Trap as error:
            if error.trap_code == wasmtime.TrapCode.INTERRUPT:
                raise DeadlineError(f"{name} ran for more than {self.deadline:g} s") from None
            raise ProgramError("SystemError", error.message) from None
        self._is_stopped = False
        if _OUTCOME.unpack(self._outcome)[0]:
            raise self._error()
        return float(self._values[0].f64)

    def _error(self) -> ProgramError:
        trace, _, text = _text(self._result()).partition("\n")
        kind, _, message = text.partition(": ")
        sites = self.module.table["sites"]
        frames = [tuple(sites[int(site)]) for site in reversed(trace.split(",")) if site]
        return ProgramError(kind, message, frames)


def _text(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
