"""One game's own files. `web/player/files.ts` loads them, starting from `game.json`."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from truetick.bundle.errors import BundleError
from truetick.bundle.icons import icon_files
from truetick.bundle.media import content_type
from truetick.bundle.pack import make_pack, read_assets, read_file
from truetick.bundle.references import check_references
from truetick.net.build import client_module
from truetick.sim.build import Build
from truetick.sim.folder import assets_folder

HOST_VERSION = 1
LISTING = "game.json"


class Bundle:
    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self.listing: dict[str, Any] = json.loads(files[LISTING])
        self.manifest: dict[str, Any] = self.listing["manifest"]
        self.cover: str | None = self.listing["cover"]
        self.first_files: list[str] = [self.listing[k] for k in ("wasm", "pack") if self.listing[k]]
        """What must arrive before the game can start."""

    @cached_property
    def id(self) -> str:
        """Changes with anything in any file."""
        return _digest(b"".join(name.encode() + data for name, data in sorted(self.files.items())))

    def to_bytes(self) -> bytes:
        return zip_of(self.files)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Bundle":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return cls({name: archive.read(name) for name in archive.namelist()})


def make_bundle(build: Build, *, rooms: bool = True, sources: bool = False) -> Bundle:
    """Raises BundleError, or CompileError for an asset's name that is misspelt.

    With `sources`, tracebacks show the lines of the author's code, which is then given away.
    """
    folder = build.folder
    if folder is None:
        raise BundleError("A stored build has no assets to bundle.")
    assets = read_assets(assets_folder(folder))
    check_references(folder, assets)
    files = icon_files(folder, build.name)

    def add(stem: str, suffix: str, data: bytes) -> str:
        name = f"{stem}-{_digest(data)[:10]}{suffix}"
        files[name] = data
        return name

    pack = make_pack(assets) if assets else b""
    cover = _cover(folder)
    has_rooms = rooms and build.manifest["seats"][1] > 1
    listing = {
        "host": HOST_VERSION,
        "build": build.id,
        "manifest": build.manifest,
        "wasm": add("game", ".wasm", build.wasm),
        "pack": add("assets", ".pack", pack) if pack else None,
        "sites": add("sites", ".json", _compact(_sites(build, folder, sources))),
        "net": add("net", ".wasm", client_module().wasm) if has_rooms else None,
        "cover": cover and add("cover", cover.suffix.lower(), read_file(cover)),
        "bytes": len(build.wasm) + len(pack),
    }
    return Bundle(files | {LISTING: _compact(listing)})


def zip_of(files: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    """The same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _cover(folder: Path) -> Path | None:
    for path in sorted(folder.iterdir()):
        if path.stem.lower() == "cover" and content_type(path.name).startswith("image/"):
            return path
    return None


def _sites(build: Build, folder: Path, sources: bool) -> list[list[Any] | int]:
    """The author's own frames, for tracebacks. The engine's are of no use to them, and are 0."""
    lines: dict[str, list[str]] = {}
    sites: list[list[Any] | int] = []
    for file, line, function in build.table["sites"]:
        path = folder / file
        if file not in lines:
            is_own = path.is_relative_to(folder) and path.is_file()
            lines[file] = path.read_text("utf-8-sig", "replace").split("\n") if is_own else []
        if not 0 < line <= len(lines[file]):
            sites.append(0)
            continue
        text = [lines[file][line - 1].strip()] if sources else []
        sites.append([path.relative_to(folder).as_posix(), line, function, *text])
    return sites


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
