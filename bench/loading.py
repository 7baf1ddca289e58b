"""A first visit on a 1.6 Mbit/s link: each game to its first tick, beside Pyodide to `1 + 1`."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import brotli
from playwright.sync_api import Browser, Page, sync_playwright

from bench.measure import Row, install_peer
from tests.browser.sites import QuietHandler, folder_server, launch_chromium
from tests.server.harness import Server
from truetick.bundle import content_type
from truetick.sim.folder import bundled_games

PYODIDE = Path(__file__).with_name("pyodide")
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
GOALS = {
    ("orbit", "s"): "2 s",
    ("orbit", "KB"): "150 KB",
    ("vale", "KB"): "350 KB",
    ("quanta", "KB"): "500 KB",
}


def first_visit(browser: Browser, visit: Callable[[Page], object]) -> tuple[float, float]:
    """Seconds, and KB over the wire."""
    with browser.new_context() as context:
        page, sizes = context.new_page(), []
        devtools = context.new_cdp_session(page)
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINK)
        started = time.perf_counter()
        visit(page)
        return time.perf_counter() - started, sum(sizes) / 1000


def game(browser: Browser, name: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder, Server(folder, name) as server:

        def visit(page: Page) -> None:
            page.goto(f"{server.url}/play/{name}", wait_until="commit")
            page.wait_for_function("() => document.querySelector('.tt-main')")
            page.evaluate("document.querySelector('.tt-main').click()")
            page.wait_for_function("() => truetick.tick > 0")

        first_visit(browser, visit)  # The server compresses each file when it is first asked for.
        return first_visit(browser, visit)


def pyodide(browser: Browser) -> tuple[float, float]:
    install_peer(PYODIDE)
    # Brotli at its best, as our own files get. That is slow, so the result is kept.
    package, packed = PYODIDE / "node_modules/pyodide", PYODIDE / "node_modules/.brotli"
    packed.mkdir(exist_ok=True)
    for path in package.iterdir():
        if path.suffix in (".mjs", ".wasm", ".zip", ".json") and not (packed / path.name).exists():
            (packed / path.name).write_bytes(brotli.compress(path.read_bytes()))
    (packed / "index.html").write_bytes(brotli.compress(b"<!doctype html>"))

    class Handler(QuietHandler):
        def guess_type(self, path: str) -> str:
            return content_type(path.replace(".mjs", ".js"))

        def end_headers(self) -> None:
            self.send_header("Content-Encoding", "br")
            super().end_headers()

    with folder_server(packed, Handler) as url:

        def visit(page: Page) -> None:
            page.goto(url)
            start = "import('./pyodide.mjs').then((module) => module.loadPyodide())"
            assert page.evaluate(f"{start}.then((python) => python.runPython('1 + 1'))") == 2

        return first_visit(browser, visit)


def run() -> list[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        ours = {name: game(browser, name) for name in bundled_games()}
        peer = pyodide(browser)
    return [
        Row(
            f"{name}: {what}",
            figures[index],
            unit,
            {"Pyodide, no game": peer[index]},
            GOALS.get((name, unit), ""),
        )
        for index, (what, unit) in enumerate([("first tick", "s"), ("downloaded", "KB")])
        for name, figures in ours.items()
    ]
