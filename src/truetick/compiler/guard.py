"""Runs the compiler with room to recurse, and keeps its own faults from reaching an author raw."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from truetick.compiler.errors import CompileError

T = TypeVar("T")

_STACK_BYTES = 512 << 20
_FRAME_WORDS = 1 << 19
_RECURSION_LIMIT = 100_000
_one_at_a_time = threading.Lock()  # The settings below are the whole process's.


def is_debugging() -> bool:
    return bool(os.environ.get("TRUETICK_DEBUG"))


def run_guarded(work: Callable[[], T], file: str) -> T:
    try:
        return _run_with_room(work)
    except CompileError:
        raise
    except Exception as error:
        if is_debugging():
            raise
        if isinstance(error, RecursionError | MemoryError):
            reason = "the program is too large or too deeply nested to compile"
            raise CompileError(reason, "Split its longest functions.", file=file) from None
        reason = f"the compiler failed on this program ({type(error).__name__}: {error!s:.200})"
        advice = "This is a fault in Truetick. Please report it, with the program."
        raise CompileError(reason, advice, file=file) from None


def _run_with_room(work: Callable[[], T]) -> T:
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    # CPython maps and unmaps a block of frames whenever the depth crosses a 16 KB boundary. One
    # huge frame at the bottom gets a block with as much again to spare.
    run.__code__ = run.__code__.replace(co_stacksize=_FRAME_WORDS)
    with _one_at_a_time:
        was_collecting, limit = gc.isenabled(), sys.getrecursionlimit()
        gc.disable()  # The compiler makes millions of objects, and frees few.
        sys.setrecursionlimit(_RECURSION_LIMIT)
        size = threading.stack_size(_STACK_BYTES)
        try:
            threading.Thread(target=run, name="compiler", daemon=True).start()
            threading.stack_size(size)
            return outcome.result()
        finally:
            sys.setrecursionlimit(limit)
            if was_collecting:
                gc.enable()
