"""Script time and garbage for a frame of each game's busiest scene, on a CPU four times slower.

Bots fill every seat of a ranked match, and the busiest moment is the one with the largest state.
The replay viewer then shows it as its first player saw it: each frame runs the rules, copies them
to the view, draws, and updates the HUD.
"""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.browser import DISPLAY, script_seconds
from bench.measure import Row
from tests.browser.sites import folder_server, launch_chromium
from truetick.bundle import make_bundle
from truetick.sim.build import build_game
from truetick.sim.folder import bundled_games
from truetick.testing import Match

WEB = Path(__file__).parents[1] / "web"
THROTTLE = 4
MATCH_SECONDS = 900
ENDLESS_SECONDS = 30
WARM_FRAMES = 480
FRAMES = 60

PAGE = """
import { createPlayer } from "./player/player.ts";
import { Flag } from "./player/screen.ts";

window.watch = async (replay, tick) => {
  const player = await createPlayer(document.body, { base: "./" });
  await player.watch(new Uint8Array(replay));
  document.querySelector(".tt-replay").remove();
  player.stage.setFlag(Flag.replay, false);
  window.session = player.stage.session;
  session.seek(tick);
};
"""
HTML = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="stdin.css"><script type="module" src="stdin.js"></script>
<body style="margin: 0; height: 100vh">"""


def busiest(game: str) -> tuple[bytes, int]:
    """A replay, and the tick at which to start watching it."""
    manifest = build_game(game).manifest
    rate = manifest["tick_rate"]
    seats = manifest["seats"][1]
    ranked = next((board["options"] for board in manifest["boards"]), {})
    match = Match(game, seed=1, players=seats, options=ranked)
    for seat in range(seats):
        match.bot(seat)
    sizes, seconds = {}, ENDLESS_SECONDS if manifest["endless"] else MATCH_SECONDS
    while match.tick < seconds * rate and not match.finished:
        sizes[match.tick] = len(match.save())
        match.advance(rate)
    lead_in = (WARM_FRAMES + FRAMES // 2) * rate // 60
    last_start = match.tick - (WARM_FRAMES + 2 * FRAMES) * rate // 60
    if last_start < 0:
        raise RuntimeError(f"The match of {game} is too short to measure")
    return match.replay(), max(0, min(max(sizes, key=sizes.__getitem__) - lead_in, last_start))


def measure(browser: Browser, url: str, replay: bytes, tick: int) -> tuple[float, float]:
    """Milliseconds of script, and KB allocated, in a frame."""
    with browser.new_context(viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate("([replay, tick]) => watch(replay, tick)", [list(replay), tick])
        page.evaluate(f"showFrames({WARM_FRAMES}, 10)")
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        before = script_seconds(devtools)
        page.evaluate(f"showFrames({FRAMES})")
        script = script_seconds(devtools) - before
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

        dead_too = {f"includeObjectsCollectedBy{kind}GC": True for kind in ("Major", "Minor")}
        devtools.send("HeapProfiler.startSampling", {"samplingInterval": 128} | dead_too)
        page.evaluate(f"showFrames({FRAMES})")
        samples = devtools.send("HeapProfiler.stopSampling")["profile"]["samples"]
        if page.locator("[role=alert]").count() or page.evaluate("truetick.tick") <= tick:
            raise RuntimeError(page.inner_text("body"))
        return script * 1000 / FRAMES, sum(sample["size"] for sample in samples) / 1000 / FRAMES


@contextmanager
def viewer() -> Iterator[tuple[Browser, str, Callable[[str | Path], None]]]:
    """A browser, the address of the page above, and a way to put a game there."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        options = [
            "--bundle",
            "--splitting",
            "--format=esm",
            f"--outdir={folder}",
            "--log-level=error",
        ]
        esbuild = [WEB / "node_modules/.bin/esbuild", *options]
        subprocess.run(esbuild, input=DISPLAY + PAGE, cwd=WEB, text=True, check=True)
        Path(folder, "index.html").write_text(HTML)

        def publish(game: str | Path) -> None:
            for name, data in make_bundle(build_game(game), rooms=False).files.items():
                Path(folder, name).write_bytes(data)

        with folder_server(folder) as url:
            yield launch_chromium(playwright), url, publish


def run() -> list[Row]:
    times, garbage = [], []
    with viewer() as (browser, url, publish):
        for game in bundled_games():
            publish(game)
            script, allocated = measure(browser, url, *busiest(game))
            times.append(Row(f"{game}: script time a frame", script, "ms", goal="under 8 ms"))
            garbage.append(Row(f"{game}: garbage a frame", allocated, "KB", goal="none"))
    return times + garbage
