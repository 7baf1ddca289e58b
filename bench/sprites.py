"""Script time for a frame of 20,000 bouncing sprites, beside PixiJS.

It is the CPU time of the page's thread, so a slow graphics card, or none, does not count.
"""

import io
import itertools
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageStat
from playwright.sync_api import Browser, sync_playwright

from bench.measure import Row
from tests.browser.sites import folder_server, launch_chromium, write_site

BOUNCE = Path(__file__).with_name("games") / "bounce"
PIXI = Path(__file__).with_name("pixi")
WARM_FRAMES = 40
FRAMES = 12
ROUNDS = 5

# Each page is told that a frame took a 60th of a second, however slowly this machine paints.
DISPLAY = """
const nextFrame = requestAnimationFrame.bind(window);
let now = 0, waiting = [];
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.cancelAnimationFrame = () => {}; // Or these ids would cancel the real display's callbacks.
window.showFrames = async (count) => {
  now ||= performance.now();
  for (let frame = 0; frame < count; frame++) {
    await new Promise((done) => nextFrame(() => {
      now += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(now);
      done();
    }));
  }
};
"""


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
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            totals += [metric["value"] for metric in metrics if metric["name"] == "ScriptDuration"]
        red, _, blue = ImageStat.Stat(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).mean
        if red < blue + 30:
            raise RuntimeError(f"{url} shows no balls")
        return statistics.median(b - a for a, b in itertools.pairwise(totals)) * 1000 / FRAMES


def run() -> list[Row]:
    if not (PIXI / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=PIXI, check=True)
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
