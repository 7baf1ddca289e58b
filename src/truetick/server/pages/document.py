"""The one HTML document of the arcade. Each page fills it with JSON, which `web/arcade` draws."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from fastapi import Request, Response

from truetick.bundle import web_entry
from truetick.server.dependencies import node_of, origin_of
from truetick.server.games.library import Game, base_url
from truetick.server.games.routes import public_config
from truetick.server.pages.files import compressed_now
from truetick.server.pages.policy import page_policy

STATIC = "/static/"
ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E"
    "%3Crect width='24' height='24' rx='7' fill='%23ffd24a'/%3E%3Cpath d='M6 13l4 4 8-9' "
    "fill='none' stroke='%23221a00' stroke-width='3' stroke-linecap='round'/%3E%3C/svg%3E"
)


@dataclass(frozen=True)
class Page:
    title: str
    description: str
    data: Mapping[str, Any]
    script: str = ""
    """With a game: the source file of the chunk that draws this page."""
    game: Game | None = None
    """The build that this page runs."""
    links: Sequence[Mapping[str, str]] = ()
    status: int = 200


def respond(request: Request, page: Page) -> Response:
    node = node_of(request)
    nonce = secrets.token_urlsafe(16)
    entry = web_entry("arcade")
    data = {
        **page.data,
        "config": public_config(node.settings).model_dump(),
        "games": [_summary(game) for game in node.games],
    }
    # Everything that the page will ask for is named here, so that it all comes in one round trip.
    needed = entry.needed(page.game.manifest, page.script) if page.game else entry.preload
    chunks = [name for name in needed if name.endswith(".js") and name != entry.script]
    head = [
        _tag("meta", name="description", content=page.description),
        _tag("meta", property="og:title", content=page.title),
        _tag("meta", property="og:description", content=page.description),
        _tag("link", rel="icon", href=ICON),
        _tag("link", rel="stylesheet", href=f"{STATIC}{entry.style}"),
        *(_tag("link", rel="modulepreload", href=STATIC + name, nonce=nonce) for name in chunks),
        *(_tag("link", **link) for link in page.links),
    ]
    if page.game:
        base = base_url(page.game.id)
        picture = f"{origin_of(request)}{base}icon-512.png"
        head.append(_tag("meta", property="og:image", content=picture))
        for name in page.game.bundle.first_files:
            head.append(_tag("link", rel="preload", href=base + name, crossorigin="", as_="fetch"))
    # With no "<" in it, no name can end the script element.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    html = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#0c0d1a">
<title>{escape(page.title)}</title>
{"".join(head)}
<script type="application/json" id="page">{embedded}</script>
<script type="module" src="{STATIC}{entry.script}" nonce="{nonce}"></script>
<div id="arcade"></div>
<noscript><p class="site">These games need JavaScript.</p></noscript>
</html>
"""
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": page_policy(node.settings, request.url.netloc, nonce),
    }
    return compressed_now(request, html.encode(), "text/html", headers, page.status)


def _summary(game: Game) -> dict[str, Any]:
    cover = game.bundle.cover
    return {
        **{key: game.manifest[key] for key in ("name", "title", "description", "seats")},
        "cover": base_url(game.id) + cover if cover else None,
        "ranked": bool(game.boards),
    }


def _tag(tag: str, /, **attributes: str) -> str:
    pairs = "".join(f' {name.rstrip("_")}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{pairs}>"
