"""What makes a game's page installable, and able to start offline."""

import hashlib
import json
from collections.abc import Sequence

from truetick.bundle.bundle import Bundle
from truetick.bundle.icons import SIZES, side_of
from truetick.bundle.web import web_entry, web_file

THEME = "#07080f"


def web_manifest(bundle: Bundle, start_url: str, base: str) -> bytes:
    icons = {side_of(bundle.files[f"icon-{size}.png"]): f"icon-{size}.png" for size in SIZES}
    manifest = {
        "name": bundle.manifest["title"],
        "description": bundle.manifest["description"],
        "start_url": start_url,
        "scope": start_url,
        "display": "standalone",
        "background_color": THEME,
        "theme_color": THEME,
        "icons": [
            {"src": base + name, "sizes": f"{side}x{side}", "type": "image/png"}
            for side, name in icons.items()
        ],
    }
    return json.dumps(manifest).encode()


def offline_files(bundle: Bundle) -> list[str]:
    """The game's files that practice needs. A first visit has loaded them all already."""
    return bundle.first_files + ([bundle.cover] if bundle.cover else [])


def service_worker(bundle: Bundle, page_url: str, urls: Sequence[str]) -> bytes:
    """Keeps the page and `urls`, relative to the worker. The first is the page's script."""
    version = hashlib.sha256(json.dumps([bundle.id, *urls]).encode()).hexdigest()[:16]
    # The page must name these, or it belongs to another build.
    marks = [urls[0].rpartition("/")[2], *bundle.first_files]
    kept = {"version": version, "page": page_url, "urls": list(urls), "marks": marks}
    script = web_file(web_entry("worker").script) or b""
    return b"const KEPT=" + json.dumps(kept).encode() + b";" + script
