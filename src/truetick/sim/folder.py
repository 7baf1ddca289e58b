"""Finds a game's folder, and the files in it that a build depends on."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from truetick.compiler.errors import CompileError

PACKAGE = Path(__file__).parents[1]
ENTRY = "truetick_main"
MODULES = ("game", "view", "menu", "bots")
"""A game is those of these that it has, and all that they import."""

NO_VIEW = "game.py and view.py have no View class, so the screen is blank."

_FOREIGN = ("__pycache__", "node_modules", "site-packages")


def bundled_games() -> list[str]:
    """The names of the games that ship with Truetick, Orbit first."""
    names = [path.parent.name for path in PACKAGE.glob("games/*/game.py")]
    return sorted(names, key=lambda name: (name != "orbit", name))


def find_game(game: str | Path) -> Path:
    """The folder that GAME stands for. One of the author's wins over a bundled game."""
    path = Path(game).expanduser()
    if path.name == "game.py" and path.is_file():
        path = path.parent
    for wanted in (path / f"{name}.py" for name in MODULES if path.is_dir()):
        if (found := in_any_case(wanted)).name != wanted.name:
            raise CompileError(f"Rename {found} to {wanted.name}. Python minds the letter case.")
    if (path / "game.py").is_file():
        return path.resolve()
    if str(game).lower() in bundled_games():
        return PACKAGE / "games" / str(game).lower()
    problem = "has no game.py" if path.is_dir() else "is not a folder"
    known = ", ".join(bundled_games())
    raise CompileError(f"{game} {problem}. Name a folder with game.py, or one of: {known}")


def lookup_key(name: str) -> str:
    """One spelling for the forms of a name that look alike."""
    return unicodedata.normalize("NFC", name).lower()


def in_any_case(path: Path) -> Path:
    """The file that Windows or macOS would open by that path, or the path if there is none."""
    if path.exists() or path.parent == path:
        return path
    alike = (p for p in in_any_case(path.parent).glob("*") if _same(p.name, path.name))
    return min(alike, default=path)


def _same(name: str, other: str) -> bool:
    return lookup_key(name) == lookup_key(other)


def assets_folder(folder: Path) -> Path:
    return in_any_case(folder / "assets")


def own_modules(folder: Path) -> list[str]:
    return [name for name in MODULES if (folder / f"{name}.py").is_file()]


def fingerprint(folder: Path) -> str:
    """Changes whenever the game's code or assets do, or Truetick's own code."""
    digest = hashlib.sha256(f"{_own_fingerprint()}\0{folder}".encode(errors="replace"))
    assets = assets_folder(folder)
    for path in files_in(folder):
        if path.suffix == ".py" or path.is_relative_to(assets):
            digest.update(os.fsencode(path) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]


@cache
def _own_fingerprint() -> str:
    paths = [PACKAGE / "__init__.py", PACKAGE / "wrapping.py"]
    for part in ("compiler", "runtime", "engine", "physics", "sim"):
        paths += files_in(PACKAGE / part)
    return str([(path.name, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in paths])


def files_in(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _FOREIGN)
        paths = (Path(root, name) for name in sorted(names) if name[0] != ".")
        yield from (path for path in paths if path.is_file())
