"""A game under CPython, behind the same calls as a compiled instance.

It has no image. In its place stands the list of calls so far, which `load_image` makes again.
"""

import ast
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from truetick.sim.cpython.heap import CannotUndo
from truetick.sim.cpython.namespace import Namespace
from truetick.sim.folder import ENTRY
from truetick.sim.instance import ProgramError

_REMEMBERED = ("start_match", "advance", "play", "take_outputs")


class Machine:
    def __init__(
        self,
        folder: Path,
        generated: Mapping[str, str],
        seed: int,
        on_print: Callable[[str], object] | None = None,
    ) -> None:
        self._folder, self._generated, self._on_print = folder, generated, on_print
        self._seed = seed
        self._history: list[tuple[str, tuple[Any, ...]]] = []
        self._refused: dict[int, str] = {}  # by checkpoint: commands that only a new run can undo
        self._begin()

    def call(self, name: str, *arguments: Any) -> Any:
        if name == "state_hash":
            return ""
        if name == "state_image":
            return repr((self._seed, self._history, self._refused)).encode()
        if name == "load_image":
            self._seed, self._history, self._refused = ast.literal_eval(arguments[0].decode())
            self._begin()
            self.call("take_outputs")
            return None
        while True:
            try:
                result = self._run(name, arguments)
            except CannotUndo as stuck:
                self._refused[self._namespace.heap.checkpoints] = str(stuck)
                self._begin()
                continue
            if name in _REMEMBERED:
                self._history.append((name, arguments))
            return result

    def game(self) -> Any:
        return self._namespace.heap.copy(self._namespace.load("truetick.engine.session").game)

    def _begin(self) -> None:
        self._quiet = bool(self._history)
        self._namespace = Namespace(self._folder, self._generated, self._seed, self._print)
        self._guard(self._namespace.load, ENTRY)
        self._exports = self._namespace.load("truetick.engine.boundary")
        self._pending = dict(self._refused)
        self._refuse_early(self._namespace.load("truetick.engine.glue"), "run_command")
        self._refuse_early(self._namespace.load("truetick.engine.session"), "_seat")
        for name, arguments in self._history:
            self._run(name, arguments)
        self._quiet = False

    def _refuse_early(self, module: Any, name: str) -> None:
        original = getattr(module, name)
        refused = self._namespace.load("truetick.engine.state").Refused

        def attempt(*arguments: Any) -> None:
            reason = self._pending.pop(self._namespace.heap.checkpoints, None)
            if reason is not None:
                raise refused(reason)
            original(*arguments)

        setattr(module, name, attempt)

    def _run(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name.startswith("view_"):
            return self._show(name, arguments)
        if name != "bot_log":
            return self._guard(getattr(self._exports, name), *arguments)
        heap = self._namespace.heap
        count, heap.guarded = heap.checkpoints, [self._namespace.load("random")._shared]
        try:
            return self._guard(self._exports.bot_log, *arguments)
        finally:
            heap.checkpoints, heap.guarded = count, None

    def _show(self, name: str, arguments: tuple[Any, ...]) -> Any:
        """Runs the view on the game itself. Only `random` is put back afterwards."""
        random = self._namespace.load("random")
        state = random.getstate()
        try:
            view = self._namespace.load("truetick.engine.view.boundary")
            return self._guard(getattr(view, name), *arguments)
        finally:
            random.setstate(state)

    def _guard(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            if type(error).__name__ == "BdbQuit":
                raise
            stack = traceback.extract_tb(error.__traceback__)
            frames = [
                (frame.filename, frame.lineno or 0, frame.name)
                for frame in stack
                if Path(frame.filename).parent != Path(__file__).parent
            ]
            raise ProgramError(type(error).__name__, str(error), frames) from error

    def _print(self, text: str) -> None:
        if self._on_print is not None and not self._quiet:
            self._on_print(text)
