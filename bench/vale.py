"""A full zone of Vale: 64 bots walk the village, and never stand still.

The server is measured first. Then a browser watches the room, and its script time is measured.
"""

import asyncio
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from bench.browser import script_seconds
from bench.measure import Row
from bench.rooms import cpu_time
from tests.browser.sites import launch_chromium
from tests.server.harness import Server
from truetick.server.rooms.bots import Plan
from truetick.server.rooms.load import describe, playing
from truetick.sim.build import build_game

BOTS = 64
SECONDS = 10.0
FRAMES = 300
WAIT_FOR_FRAMES = "async n => { while (n--) await new Promise(requestAnimationFrame) }"
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def watch(url: str) -> tuple[float, float]:
    """Milliseconds of script for each frame, and kilobytes of first load."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(service_workers="block")
        page.goto(url)
        page.wait_for_function("() => window.truetick?.confirmedTick > 0")
        page.evaluate(WAIT_FOR_FRAMES, 60)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.evaluate(WAIT_FOR_FRAMES, FRAMES)
        script = script_seconds(tools)
        assert page.evaluate("truetick.desyncs") == 0
        return script * 1000 / FRAMES, page.evaluate(TRANSFERRED) / 1000


async def crowd(server: Server) -> list[Row]:
    process = psutil.Process(server.pid)
    plan = Plan(server.url, await describe(server.url, "vale"), build_game("vale"), "walker")
    async with playing(plan, 1, BOTS) as bots:
        cpu = cpu_time(process)
        await asyncio.sleep(SECONDS)
        cpu, received, sent = cpu_time(process) - cpu, plan.tally.received_bytes, plan.tally.sent
        url = f"{server.url}/play/vale?room={bots[0].code}&watch"
        script, load = await asyncio.to_thread(watch, url)
    assert not plan.tally.closures and not plan.tally.desyncs, plan.tally.closures
    assert sent > BOTS * SECONDS / 5, f"The bots sent only {sent} commands"
    return [
        Row("Share of a server core", cpu / SECONDS * 100, "%", goal="under 5%"),
        Row("Traffic to a player", received / SECONDS / BOTS, "B/s", goal="under 5,000"),
        Row("Script time for a frame", script, "ms", goal="under 4 ms"),
        Row("First load", load, "KB", goal="at most 350 KB"),
    ]


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as data, Server(Path(data), "vale") as server:
        return asyncio.run(crowd(server))
