"""A game as a static site: a folder that works from any path, or one HTML file."""

import base64
import html
import json
import re

from truetick.bundle import pwa
from truetick.bundle.bundle import LISTING, Bundle
from truetick.bundle.media import content_type
from truetick.bundle.web import WebEntry, web_entry, web_file

GENERATOR = '<meta name="generator" content="Truetick">'

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
{generator}
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="{theme}">
<meta name="description" content="{description}">
<title>{title}</title>
<style>html, body {{ height: 100%; margin: 0; background: {theme}; }}</style>
{head}
<script type="application/json" id="game">{data}</script>
<body>
<noscript>This game needs JavaScript.</noscript>
"""


def make_site(bundle: Bundle, server: str | None = None, offline: bool = True) -> dict[str, bytes]:
    """With `server`, the page has that server's boards and rooms. `offline` makes it a PWA."""
    entry, scripts = _scripts(bundle, server)
    files = {name: data for name, data in bundle.files.items() if name != LISTING} | scripts
    data = {"base": "./", "listing": bundle.listing} | ({"server": server} if server else {})
    head = page_links(entry, "./") + [
        f'<link rel="preload" as="fetch" crossorigin href="{name}">' for name in bundle.first_files
    ]
    head += [f'<link rel="{kind}" href="icon-192.png">' for kind in ("icon", "apple-touch-icon")]
    if offline:
        head.append('<link rel="manifest" href="manifest.webmanifest">')
        data["worker"] = {"url": "sw.js", "scope": "./"}
        files["manifest.webmanifest"] = pwa.web_manifest(bundle, "./", "")
        files["sw.js"] = pwa.service_worker(bundle, "./", [*scripts, *pwa.offline_files(bundle)])
    return {"index.html": _game_page(bundle, head, data)} | files


def make_single_file(bundle: Bundle, server: str | None = None) -> bytes:
    """One page that holds everything, and opens straight from a disk."""
    entry, scripts = _scripts(bundle, server)
    listing = dict(bundle.listing)
    for key in ("wasm", "pack", "sites", "net", "cover"):
        if name := listing[key]:
            listing[key] = _data_url(name, bundle.files[name])
    # A script in a data URL has no folder, so its imports go through a map of bare names.
    chunks = "|".join(map(re.escape, entry.files)).encode()
    imports = {
        name: _data_url(name, re.sub(rb'"\./(%s)"' % chunks, rb'"\1"', script))
        for name, script in scripts.items()
        if name != entry.style
    }
    head = [
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>',
        f'<script type="module">import "{entry.script}"</script>',
        f'<link rel="icon" href="{_data_url("icon.png", bundle.files["icon-192.png"])}">',
        f"<style>{scripts.get(entry.style or '', b'').decode()}</style>",
    ]
    data = {"base": "", "listing": listing} | ({"server": server} if server else {})
    return _game_page(bundle, head, data)


def page_links(entry: WebEntry, base: str) -> list[str]:
    return [
        f'<link rel="stylesheet" href="{base}{entry.style}">',
        f'<script type="module" src="{base}{entry.script}"></script>',
        *(f'<link rel="modulepreload" href="{base}{name}">' for name in entry.preload),
    ]


def make_page(title: str, description: str, head: list[str], data: object) -> bytes:
    return _PAGE.format(
        generator=GENERATOR,
        theme=pwa.THEME,
        title=html.escape(title),
        description=html.escape(description),
        head="\n".join(head),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    ).encode()


def _game_page(bundle: Bundle, head: list[str], data: object) -> bytes:
    return make_page(bundle.manifest["title"], bundle.manifest["description"], head, data)


def _scripts(bundle: Bundle, server: str | None) -> tuple[WebEntry, dict[str, bytes]]:
    entry = web_entry("remote" if server else "player")
    lazy = ("arcade/", "player/net/", "player/replay/") if server else ()
    names = entry.needed(bundle.manifest, *lazy)
    return entry, {name: web_file(name) or b"" for name in names}


def _data_url(name: str, data: bytes) -> str:
    return f"data:{content_type(name)};base64,{base64.b64encode(data).decode()}"
