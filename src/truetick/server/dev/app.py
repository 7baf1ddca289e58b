"""The dev page and its routes, in front of an ordinary node whose data is thrown away."""

import asyncio
import base64
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from starlette.types import ASGIApp

from truetick.bundle import web_entry
from truetick.bundle.site import make_page, page_links
from truetick.server.app import create_app
from truetick.server.db.engines import database_url
from truetick.server.db.migrate import migrate
from truetick.server.dev.inspector import hit_boxes, tree
from truetick.server.dev.workshop import Workshop
from truetick.server.lifecycle import run_node
from truetick.server.node import Node
from truetick.server.operations.logs import set_up_logs
from truetick.server.pages.document import STATIC
from truetick.server.serve import bind
from truetick.server.settings import Settings
from truetick.sim.decode import read_image

# Each save with several players side by side makes new guests and a new room.
RATE_LIMIT_SCALE = 1000.0


class Snapshot(BaseModel):
    build: str
    image: str
    opened: set[str]
    boxes: bool


def develop(folder: Path, host: str, port: int, report: Callable[[str], None]) -> None:
    """Returns after SIGINT or SIGTERM. Raises SetupError or BundleError if it cannot start."""
    set_up_logs(False)
    head = [*page_links(web_entry("dev"), STATIC), '<link rel="icon" href="data:,">']
    page = make_page(f"{folder.name} · Truetick dev", "", head, None)
    with bind(host, port) as listener, tempfile.TemporaryDirectory() as data:
        settings = Settings(
            data=Path(data), host=host, port=port, verifiers=1, rate_limit_scale=RATE_LIMIT_SCALE
        )
        migrate(database_url(None, settings.data))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        run_node(
            settings,
            [],
            listener,
            None,
            lambda: report(f"{folder.name} is open at {url}"),
            lambda node: _app(node, Workshop(folder, node.games, report), page),
        )


def _app(node: Node, workshop: Workshop, page: bytes) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    node.spawn(workshop.watch())

    @app.get("/")
    async def dev_page() -> HTMLResponse:
        return HTMLResponse(page)

    @app.get("/dev/state")
    async def state(known: str = "") -> dict[str, Any] | None:
        return await workshop.news(known)

    @app.post("/dev/inspect")
    async def inspect(snapshot: Snapshot) -> dict[str, Any]:
        game = workshop.game
        if game is None or game.build.id != snapshot.build:
            raise HTTPException(409, "That build is gone.")

        def describe() -> dict[str, Any]:
            image, build = base64.b64decode(snapshot.image), game.build
            rules = read_image(build.module, image, "truetick.engine.session", "game", None)
            boxes = hit_boxes(rules) if snapshot.boxes else []
            return {"tree": tree("game", rules, snapshot.opened), "boxes": boxes}

        try:
            return await asyncio.to_thread(describe)
        except ValueError as error:
            raise HTTPException(422, str(error)) from None

    app.mount("/", create_app(node))
    return app
