"""Writes a game's maps and sheets as the Python module that the build compiles in."""

import math
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path

from truetick.compiler.errors import CompileError
from truetick.sim.folder import files_in, lookup_key
from truetick.sim.importers import BrokenFileError
from truetick.sim.importers.aseprite import is_sheet, read_sheet

MAPS = (".tmx", ".tmj")

HEADER = """\
from truetick.engine.geometry import Rect, Vec2
from truetick.engine.tiles.grid import Grid
from truetick.engine.tiles.sheet import SheetFrame, SpriteSheet, Tag
from truetick.engine.tiles.tilemap import Layer, MapObject, Tile, TileMap
"""


def tile_modules(assets: Path) -> dict[str, str]:
    """The module's source by its name, if there is any map or sheet. Raises CompileError."""
    files = list(files_in(assets))
    maps = _read([path for path in files if path.suffix.lower() in MAPS], assets, _read_map)
    sheets = _read([path for path in files if is_sheet(path)], assets, read_sheet)
    if not maps and not sheets:
        return {}
    source = (
        f"{HEADER}\nMAPS: dict[str, TileMap] = {_table(maps)}\n"
        f"SHEETS: dict[str, SpriteSheet] = {_table(sheets)}\n"
    )
    return {"truetick.engine.tiles.contents": source}


def _read_map(path: Path, assets: Path) -> object:
    from truetick.sim.importers.tiled import read_map  # Slow to import, and most games have no map.

    return read_map(path, assets)


def _read(paths: list[Path], assets: Path, read: Callable[[Path, Path], object]) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in paths:
        relative = path.relative_to(assets)
        name = lookup_key(relative.with_suffix("").as_posix())
        try:
            if name in found:
                raise BrokenFileError(f"another file is also called {name!r}: remove one")
            found[name] = _literal(read(path, assets))
        except BrokenFileError as error:
            raise CompileError(f"assets/{relative.as_posix()}: {error}") from None
    return found


def _table(entries: dict[str, str]) -> str:
    return "{\n" + "".join(f"{name!r}: {value},\n" for name, value in entries.items()) + "}"


def _literal(value: object) -> str:
    if is_dataclass(value):
        given = []
        for field in fields(value):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            if (own := getattr(value, field.name)) != default:
                given.append(f"{field.name}={_literal(own)}")
        return f"{type(value).__name__}({', '.join(given)})"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, float) and not math.isfinite(value):
        raise BrokenFileError(f"it holds {value}, which is not a finite number")
    if isinstance(value, int) and not -(1 << 63) <= value < 1 << 63:
        raise BrokenFileError(f"it holds {value}, which is too large a number")
    return repr(value)
