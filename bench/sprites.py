"""Script time for a frame of 20,000 bouncing sprites, beside PixiJS.

It is the CPU time of the page's thread, so a slow graphics card, or none, does not count.
"""

import io
import itertools
import shutil
import statistics
import tempfile
from pathlib import Path

from PIL import Image, ImageStat
from playwright.sync_api import Browser, sync_playwright

from bench.browser import DISPLAY, script_seconds
from bench.measure import Row, install_peer
from tests.browser.sites import folder_server, launch_chromium, write_site

BOUNCE = Path(__file__).with_name("games") / "bounce"
PIXI = Path(__file__).with_name("pixi")
WARM_FRAMES = 40
FRAMES = 12
ROUNDS = 5


def frame_ms(browser: Browser, url: str, is_ours: bool = False) -> float:
    with browser.new_context(viewport={"width": 400, "height": 300}) as context:
        page = context.new_page()
        page.add_init_script(DISPLAY)
        page.goto(url)
        if is_ours:
            page.get_by_role("button", name="Play", exact=True).dispatch_event("click")
        page.wait_for_function("window.isReady || window.truetick?.status()", polling=50)
        page.evaluate(f"showFrames({WARM_FRAMES})")
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        totals = []
        for _ in range(ROUNDS + 1):
            page.evaluate(f"showFrames({FRAMES})")
            totals.append(script_seconds(devtools))
        red, _, blue = ImageStat.Stat(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).mean
        if red < blue + 30:
            raise RuntimeError(f"{url} shows no balls")
        return statistics.median(b - a for a, b in itertools.pairwise(totals)) * 1000 / FRAMES


def run() -> list[Row]:
    install_peer(PIXI)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_site(BOUNCE, folder / "ours")
        shutil.copy(PIXI / "node_modules/pixi.js/dist/pixi.min.mjs", folder / "pixi.mjs")
        shutil.copy(PIXI / "bounce.mjs", folder)
        shutil.copy(BOUNCE / "assets/ball.svg", folder)
        page = '<!doctype html><body style="margin: 0"><script type="module" src="bounce.mjs">'
        (folder / "index.html").write_text(page + "</script>")
        browser = launch_chromium(playwright)
        with folder_server(folder) as url:
            ours = frame_ms(browser, f"{url}/ours/", is_ours=True)
            peers = {
                "PixiJS Sprite": frame_ms(browser, url),
                "PixiJS ParticleContainer": frame_ms(browser, f"{url}/?particles"),
            }
    return [Row("20,000 sprites: script time a frame", ours, "ms", peers, "no more; aim for half")]
