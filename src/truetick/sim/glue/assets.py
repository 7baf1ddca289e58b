"""Writes the modules that hold what the rules read from `assets/`."""

import ast
import difflib
import fnmatch
import glob
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from truetick.sim.folder import files_in
from truetick.sim.importers.contents import tile_modules
from truetick.sim.survey import error_at


def asset_modules(folder: Path) -> dict[str, str]:
    """These come before the game is imported, since its module bodies may read them."""
    assets = folder / "assets"
    modules = tile_modules(assets)
    paths = {
        unicodedata.normalize("NFC", path.relative_to(assets).as_posix()): path
        for path in files_in(assets)
    }
    files: dict[str, bytes] = {}
    texts: dict[str, str] = {}
    for source, call, is_text in _reads(folder):
        pattern = _pattern(call.args[0])
        names = [name for name in paths if fnmatch.fnmatchcase(name.lower(), pattern.lower())]
        if not names:
            near = difflib.get_close_matches(pattern, paths, 1, 0.4)
            advice = f"Did you mean {near[0]!r}?" if near else "Put the file in assets/."
            raise error_at(str(source), call.lineno, f"no asset is named {pattern!r}", advice)
        for name in names:
            try:
                if is_text:
                    texts[name.lower()] = paths[name].read_text("utf-8-sig")
                else:
                    files[name.lower()] = paths[name].read_bytes()
            except UnicodeError:
                reason = f"assets/{name} is not UTF-8 text"
                raise error_at(str(source), call.lineno, reason, "Save it as UTF-8.") from None
    if files or texts:
        modules["truetick.engine.embedded"] = (
            f"FILES: dict[str, bytes] = {files!r}\nTEXTS: dict[str, str] = {texts!r}\n"
        )
    return modules


def _reads(folder: Path) -> Iterator[tuple[Path, ast.Call, bool]]:
    for path in files_in(folder):
        if path.suffix == ".py" and b"asset_" in (source := path.read_bytes()):
            try:
                tree = ast.parse(source)
            except (SyntaxError, ValueError):
                continue  # importing it reports that
            for node in ast.walk(tree):
                match node:
                    case ast.Call(ast.Name(name) | ast.Attribute(_, name), [_]):
                        if name in ("asset_text", "asset_bytes"):
                            yield path, node, name == "asset_text"


def _pattern(name: ast.expr) -> str:
    match name:
        case ast.Constant(str(text)):
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"
