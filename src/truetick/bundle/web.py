"""The scripts and styles that `web/build.mjs` made, which every game shares."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from truetick.bundle.errors import BundleError

STATIC = Path(__file__).parents[1] / "static"
OPTIONAL = ("hud", "gl")
"""The parts of the player that load only for a game that uses them."""


@dataclass(frozen=True)
class WebEntry:
    script: str
    style: str | None
    preload: list[str]
    lazy: dict[str, list[str]]
    """The chunks that load on demand, by the source file that is imported."""
    files: list[str]

    def needed(self, manifest: Mapping[str, Any], *sources: str) -> list[str]:
        """What a game's page needs, with the lazy chunks of sources that start with `sources`."""
        wanted = sources + tuple(f"player/{part}/" for part in OPTIONAL if manifest["view"][part])
        lazy = [name for key in self.lazy if key.startswith(wanted) for name in self.lazy[key]]
        names = [self.script, self.style, *self.preload, *lazy]
        return [name for name in dict.fromkeys(names) if name]


def web_entry(name: str) -> WebEntry:
    listing = web_file(f"{name}.json")
    if listing is None:
        raise BundleError("The browser's code is not built. Run `make web` in the checkout.")
    return WebEntry(**json.loads(listing))


def web_file(name: str) -> bytes | None:
    if not re.fullmatch(r"[\w-]{1,100}\.[a-z]{2,4}", name, re.ASCII):
        return None
    try:
        return (STATIC / name).read_bytes()
    except FileNotFoundError:
        return None
