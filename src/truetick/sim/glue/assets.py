"""Writes the modules that hold what the rules read from `assets/`."""

import ast
import difflib
import fnmatch
import glob
import re
from collections.abc import Iterator
from pathlib import Path

from truetick.sim.folder import assets_folder, files_in, lookup_key
from truetick.sim.importers.aseprite import is_sheet
from truetick.sim.importers.contents import MAPS, tile_modules
from truetick.sim.survey import error_at

_NOUNS = {
    "asset_text": "asset",
    "asset_bytes": "asset",
    "tile_map": "Tiled map",
    "sprite_sheet": "sheet from Aseprite",
}
_READER = re.compile("|".join(_NOUNS).encode())


def asset_modules(folder: Path) -> dict[str, str]:
    """These come before the game is imported, since its module bodies may read them."""
    assets = assets_folder(folder)
    modules = tile_modules(assets)
    paths = {lookup_key(path.relative_to(assets).as_posix()): path for path in files_in(assets)}
    readable = {
        "tile_map": [name[:-4] for name in paths if name.endswith(MAPS)],
        "sprite_sheet": [name[:-5] for name in paths if is_sheet(paths[name])],
    }
    files: dict[str, bytes] = {}
    texts: dict[str, str] = {}
    for source, call, reader in _reads(folder):
        pattern = _pattern(call.args[0])
        known = readable.get(reader, list(paths))
        names = [name for name in known if fnmatch.fnmatchcase(name, lookup_key(pattern))]
        if not names:
            near = difflib.get_close_matches(pattern, known, 1, 0.4)
            advice = f"Did you mean {near[0]!r}?" if near else "Put the file in assets/."
            reason = f"no {_NOUNS[reader]} is named {pattern!r}"
            raise error_at(str(source), call.lineno, reason, advice)
        for name in () if reader in readable else names:
            try:
                if reader == "asset_text":
                    texts[name] = paths[name].read_text("utf-8-sig")
                else:
                    files[name] = paths[name].read_bytes()
            except UnicodeError:
                reason = f"assets/{name} is not UTF-8 text"
                raise error_at(str(source), call.lineno, reason, "Save it as UTF-8.") from None
    if files or texts:
        modules["truetick.engine.embedded"] = (
            f"FILES: dict[str, bytes] = {files!r}\nTEXTS: dict[str, str] = {texts!r}\n"
        )
    return modules


def _reads(folder: Path) -> Iterator[tuple[Path, ast.Call, str]]:
    for path in files_in(folder):
        if path.suffix == ".py" and _READER.search(source := path.read_bytes()):
            try:
                tree = ast.parse(source)
            except (SyntaxError, ValueError):
                continue  # importing it reports that
            # An author may have a `tile_map` function of their own.
            ours = [
                n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "truetick"
            ]
            imported = {alias.name for statement in ours for alias in statement.names}
            for node in ast.walk(tree):
                match node:
                    case ast.Call(ast.Name(name) | ast.Attribute(_, name), [_]):
                        if name in _NOUNS and (name.startswith("asset_") or name in imported):
                            yield path, node, name


def _pattern(name: ast.expr) -> str:
    match name:
        case ast.Constant(str(text)):
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"
