"""A game, ready to run: its module and what it declares."""

from __future__ import annotations

import hashlib
import json
import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from truetick.compiler import CompileError, Module, compile_program
from truetick.compiler.storage import keep, recall
from truetick.sim.folder import ENTRY, find_game, fingerprint

if TYPE_CHECKING:
    from truetick.sim.instance import Executable

ENGINES = ("wasm", "python")
FORMAT = 1


@dataclass(eq=False)
class Build:
    manifest: dict[str, Any]
    wasm: bytes = field(repr=False)
    """Empty for the Python engine."""
    table: dict[str, Any] = field(repr=False)
    folder: Path | None = None
    """None once a compiled build has been stored: it needs its source no more."""
    generated: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    @property
    def engine(self) -> str:
        return "wasm" if self.wasm else "python"

    @cached_property
    def id(self) -> str:
        """What two hosts must share to agree on a match."""
        return hashlib.sha256(self.wasm).hexdigest()[:16] if self.wasm else "python"

    @cached_property
    def module(self) -> Module:
        return Module(self.wasm, self.table)

    @cached_property
    def executable(self) -> Executable:
        from truetick.sim.instance import Executable

        return Executable(self.module)

    @cached_property
    def classes(self) -> dict[str, type] | None:
        """The game's classes under CPython, which give decoded objects their methods."""
        from truetick.sim.cpython.namespace import Namespace

        if self.folder is None:
            return None
        namespace = Namespace(self.folder, self.generated)
        namespace.load(ENTRY)
        return {f"{cls.__module__}.{cls.__qualname__}": cls for cls in namespace.heap.classes}

    def to_bytes(self) -> bytes:
        sites = [[Path(file).name, *rest] for file, *rest in self.table.get("sites", [])]
        table = self.table | {"sites": sites}  # with no path of this machine
        head = {"format": FORMAT, "manifest": self.manifest, "table": table}
        if not self.wasm:
            head |= {"folder": str(self.folder), "generated": self.generated}
        return zlib.compress(json.dumps(head).encode() + b"\0" + self.wasm)

    @staticmethod
    def from_bytes(data: bytes) -> Build:
        """The reverse of `to_bytes`. A build is code, so read only those that you made."""
        text, _, wasm = zlib.decompress(data).partition(b"\0")
        head = json.loads(text)
        if head["format"] != FORMAT:
            raise ValueError("A later version of Truetick made this build")
        folder = None if wasm else Path(head["folder"])
        return Build(head["manifest"], wasm, head["table"], folder, head.get("generated", {}))


def build_game(game: str | Path, engine: str = "wasm") -> Build:
    """Builds a folder, or a bundled game. Raises CompileError."""
    if engine not in ENGINES:
        raise ValueError(f'engine must be "wasm" or "python", not {engine!r}')
    folder = find_game(game)
    return _build(folder, fingerprint(folder), engine)


@lru_cache(maxsize=16)
def _build(folder: Path, key: str, engine: str) -> Build:
    stored = recall(f"game {key}".encode())
    manifest, generated = json.loads(stored or _prepare(folder, key))
    if engine == "python":
        return Build(manifest, b"", {}, folder, generated)
    try:
        module = compile_program(ENTRY, folder, generated)
    except CompileError as error:
        from truetick.sim.advice import advise

        advise(error)
        raise
    return Build(manifest, module.wasm, module.table, folder, generated)


def _prepare(folder: Path, key: str) -> bytes:
    """The manifest and the glue as JSON, which is kept for as long as nothing changes."""
    from truetick.sim.glue import generate
    from truetick.sim.glue.assets import asset_modules
    from truetick.sim.manifest import read_manifest
    from truetick.sim.survey import Survey

    assets = asset_modules(folder)
    survey = Survey(folder, assets)
    manifest = read_manifest(survey)
    prepared = json.dumps([manifest, assets | generate(survey, manifest)]).encode()
    keep(f"game {key}".encode(), prepared)
    return prepared
