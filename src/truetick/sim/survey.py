"""Imports a game under CPython to learn what it declares: classes, commands and bots."""

import ast
import ctypes
import dis
import inspect
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, ForwardRef

from truetick.compiler.errors import CompileError
from truetick.compiler.parse.standard import ADVICE
from truetick.sim.cpython.namespace import Namespace
from truetick.sim.folder import own_modules

IMPORT_SECONDS = 20.0
_HOOKS = {"join", "leave", "update", "draw", "hud", "key_down", "key_up", "wheel", "refused"}
_HOOKS |= {"pointer_down", "pointer_move", "pointer_up", "right_click", "chat"}


class _TooSlow(BaseException):
    pass


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Unlike a signal, this works in any thread and on any system."""
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_TooSlow)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


class Survey:
    def __init__(self, folder: Path, generated: Mapping[str, str]) -> None:
        self.folder = folder
        self._namespace = Namespace(folder, generated)
        self.modules = self._namespace.modules
        self._marks: dict[Any, str] = {}
        marks = self._namespace.load("truetick.engine.marks")
        marks.command, marks.bot = self._command, partial(self._marked, "bot")
        try:
            with _time_limit(IMPORT_SECONDS):
                for name in own_modules(folder):
                    self._namespace.load(name)
        except (Exception, SystemExit, _TooSlow) as error:
            raise self._import_error(error) from None
        own = self._namespace.own
        members = [value for module in own.values() for value in vars(module).values()]
        members = [value for value in members if getattr(value, "__module__", None) in own]
        self.classes = _with_nested([value for value in members if isinstance(value, type)])
        """The author's classes, in the order of their source."""
        functions = [value for value in members if inspect.isfunction(value)]
        self.bots = {bot.__name__: bot for bot in functions if self.mark(bot) == "bot"}
        game = self.only("truetick.engine.game", "Game")
        if game is None:
            advice = "Add one: `from truetick import Game`, then `class MyGame(Game): ...`"
            raise CompileError("it has no Game class", advice, file=str(folder / "game.py"))
        self.game: Any = game
        self._refuse_own_players()
        self._check_hooks()
        self.commands = {
            name: method
            for name, method in self.methods(game).items()
            if self.mark(method) in ("command", "unpredictable")
        }

    def library(self, module: str, name: str) -> Any:
        """A class or function of the engine, as this game's modules know it."""
        return getattr(self._namespace.load(module), name)

    def subclasses(self, module: str, name: str) -> list[type]:
        base = self.library(module, name)
        return [cls for cls in self.classes if issubclass(cls, base)]

    def only(self, module: str, name: str) -> Any:
        """The one subclass of an engine class that nothing else extends, or None."""
        found = self.subclasses(module, name)
        leaves = [cls for cls in found if not any(cls in other.__mro__[1:] for other in found)]
        if len(leaves) > 1:
            both = f"{leaves[0].__name__} and {leaves[1].__name__}"
            raise self.error(leaves[1], f"{both} both extend {name}", "A game has one. Remove one.")
        return leaves[0] if leaves else None

    def methods(self, cls: type) -> dict[str, Any]:
        """The methods that the author wrote for a class or its bases."""
        members = {name: value for base in cls.__mro__[::-1] for name, value in vars(base).items()}
        return {
            name: value
            for name, value in members.items()
            if inspect.isfunction(value) and value.__module__ in self._namespace.own
        }

    def mark(self, function: Any) -> str | None:
        """How a function is decorated: "command", "unpredictable", "bot" or None."""
        return self._marks.get(function)

    def _marked(self, mark: str, function: Any) -> Any:
        self._marks[function] = mark
        return function

    def _command(self, method: Any = None, *, unpredictable: bool = False) -> Any:
        marking = partial(self._marked, "unpredictable" if unpredictable else "command")
        return marking if method is None else marking(method)

    def resolve(self, annotation: Any, owner: Any) -> Any:
        """An annotation as an object, though it be quoted or imported only for type checkers."""
        if isinstance(annotation, ForwardRef):
            annotation = annotation.__forward_arg__
        if not isinstance(annotation, str):
            return annotation
        scope = {cls.__name__: cls for cls in self.classes} | vars(self.modules[owner.__module__])
        while True:
            try:
                return self.resolve(eval(annotation, scope), owner)
            except NameError as error:
                if error.name in scope or not hasattr(self.modules["truetick"], error.name or ""):
                    return Any
                scope[error.name or ""] = getattr(self.modules["truetick"], error.name or "")
            except (SyntaxError, TypeError, AttributeError):
                return Any

    def error(self, owner: Any, reason: str, advice: str = "", field: str = "") -> CompileError:
        """An error at a function, at a class, or at one of a class's attributes."""
        if field:
            owner = next((base for base in owner.__mro__ if field in vars(base)), owner)
        file = self.modules[owner.__module__].__file__ or ""
        line = 0
        for node in ast.walk(ast.parse(Path(file).read_bytes())):
            if isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name == owner.__name__:
                inside = [part for part in node.body if field and _assigns(part, field)]
                line = (inside[0] if inside else node).lineno
        return error_at(file, line, reason, advice)

    def _check_hooks(self) -> None:
        """The engine calls these, so a wrong signature would raise with no line of the author's."""
        classes = [self.game, *self.subclasses("truetick.engine.view.views", "Presenter")]
        for cls in classes:
            base = next(b for b in cls.__mro__ if b.__module__.startswith("truetick.engine"))
            for name, method in self.methods(cls).items():
                if name in _HOOKS and hasattr(base, name):
                    given = list(inspect.signature(getattr(base, name)).parameters)
                    try:
                        inspect.signature(method, follow_wrapped=False).bind(*given)
                    except TypeError:
                        reason = f"Truetick calls `{name}` of a {base.__name__} in another way"
                        advice = f"Write `def {name}({', '.join(given)})`."
                        if cls is self.game and name == "update":
                            advice += " The seconds in a tick are `self.dt`."
                        raise self.error(method, reason, advice) from None

    def _refuse_own_players(self) -> None:
        for method in self.methods(self.game).values():
            for owner, step in pairwise(dis.get_instructions(method)):
                stores = (owner.argval, step.opname, step.argval)
                if stores == ("self", "STORE_ATTR", "players") and step.positions:
                    reason = "`players` is the engine's list of who is in the match"
                    advice = "Give yours another name, and fill it in `join(self, player)`."
                    file = method.__code__.co_filename
                    raise error_at(file, step.positions.lineno or 0, reason, advice)

    def _import_error(self, error: BaseException) -> CompileError:
        if isinstance(error, SyntaxError) and error.filename:
            column = max((error.offset or 1) - 1, 0)
            return error_at(error.filename, error.lineno or 0, error.msg, column=column)
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(self.folder)]
        file, line = (own[-1].filename, own[-1].lineno or 0) if own else (str(self.folder), 0)
        if isinstance(error, _TooSlow):
            advice = "Truetick has the main loop. Put what happens each tick in `Game.update`."
            return error_at(file, line, "importing the game does not end", advice)
        if isinstance(error, ModuleNotFoundError):
            advice = "Put its .py file beside the one that imports it."
            return error_at(file, line, str(error), ADVICE.get(str(error.name), advice))
        if isinstance(error, ImportError):
            return error_at(file, line, str(error).partition(" (")[0])
        reason = f"{type(error).__name__}: {error}"
        return error_at(file, line, reason, "This was raised while the game was being imported.")


def error_at(file: str, line: int, reason: str, advice: str = "", column: int = -1) -> CompileError:
    """An error that shows a line of the author's source."""
    lines = Path(file).read_bytes().splitlines() if line and Path(file).is_file() else []
    text = b"".join(lines[line - 1 : line]).decode("utf-8-sig", "replace")
    width = 1
    if column < 0:
        column, width = len(text) - len(text.lstrip()), len(text.strip())
    return CompileError(reason, advice, file=file, line=line, column=column, width=width, text=text)


def _assigns(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.Assign([ast.Name(target)]) | ast.AnnAssign(ast.Name(target)):
            return target == name
    return False


def _with_nested(classes: list[type]) -> list[type]:
    found = list(dict.fromkeys(cls for cls in classes if "<locals>" not in cls.__qualname__))
    for cls in found:
        for name, value in vars(cls).items():
            if isinstance(value, type) and value.__qualname__ == f"{cls.__qualname__}.{name}":
                found.append(value)
    return found
