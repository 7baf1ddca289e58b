"""Keeps the latest build of a game's folder, or the reason that there is none."""

import asyncio
import gc
import secrets
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from watchfiles import awatch

from truetick.bundle import BundleError, make_bundle
from truetick.compiler.errors import CompileError
from truetick.server.games.library import Game, Library, base_url
from truetick.sim.build import build_game
from truetick.sim.folder import NO_VIEW

SETTLE_MS = 30  # An editor's save can be several writes.
RELOAD_SECONDS = (
    1.0  # What the page gets to load a build, before we collect the compiler's garbage.
)


class Workshop:
    def __init__(self, folder: Path, library: Library, report: Callable[[str], None]) -> None:
        self.folder = folder
        self.game: Game | None = None
        self.state: dict[str, Any] = {"version": ""}
        """What the page needs. `version` changes whenever the rest does."""
        self._changed = asyncio.Event()
        self._library = library
        self._report = report

    async def news(self, known: str) -> dict[str, Any] | None:
        """The state, as soon as its version is not `known`. None after a second with no change."""
        if known == self.state["version"]:
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), 1.0)
        return None if known == self.state["version"] else self.state

    async def watch(self) -> None:
        # The first, empty batch comes once the watch is set, so no save can fall before it.
        batches = awatch(self.folder, step=SETTLE_MS, rust_timeout=100, yield_on_timeout=True)
        async for changes in batches:
            if changes or not self.state["version"]:
                gc.disable()
                await self._rebuild()
                self._changed.set()
                asyncio.get_running_loop().call_later(RELOAD_SECONDS, gc.enable)

    async def _rebuild(self) -> None:
        started = time.perf_counter()
        try:
            game = await asyncio.to_thread(self._build)
        except Exception as error:  # Whatever it is, the next save must be built.
            is_expected = isinstance(error, CompileError | BundleError | OSError)
            text = str(error) if is_expected else traceback.format_exc()
            self.state = self.state | {"version": secrets.token_hex(8), "error": text}
            self._report(text)
            return
        if game.id != self.state["version"]:
            self._library.offer(game)
            await self._library.store()
            self.game = game
            listing = game.bundle.listing
            self.state = {"version": game.id, "base": base_url(game.id), "listing": listing}
            self._report(f"Built {game.name} in {time.perf_counter() - started:.2f} s")
            if not game.build.manifest["view"]["drawn"]:
                self._report(f"warning: {NO_VIEW}")

    def _build(self) -> Game:
        build = build_game(self.folder)
        return Game(build, make_bundle(build, sources=True))
