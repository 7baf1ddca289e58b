"""From a key press in Chromium to the frame that draws its effect, at a round trip of 150 ms.

The dot is drawn with a `key`, so it is smoothed as a game's characters are. The time ends when the
frame is drawn, and leaves out what the display adds.
"""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.measure import Row
from tests.browser.sites import launch_chromium
from tests.rooms.proxy import DelayingProxy
from tests.server.harness import Server
from tests.server.processes import eventually
from truetick.server.rooms.load import percentile

RATES = (60, 30)
ROUND_TRIP = 0.15
PRESSES = 40

GAME = """
from truetick import Canvas, Game, View

class Dot(Game):
    tick_rate = {rate}
    seats = (1, 2)

    def __init__(self) -> None:
        self.x = 20.0

    def update(self) -> None:
        self.x += sum(player.pressed("right") for player in self.players) * 10

class Screen(View):
    def draw(self, game: Dot, canvas: Canvas) -> None:
        canvas.circle(game.x, 300, 17, fill="gold", key=1)
"""
STOPWATCH = """
window.delays = [];
let pressed, drawnAt, restingAt;
addEventListener("keydown", (event) => ([pressed, restingAt] = [event.timeStamp, drawnAt]), true);
const { ellipse } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.ellipse = function (x, ...rest) {
  drawnAt = this.getTransform().transformPoint({ x, y: 0 }).x;
  if (pressed && drawnAt > restingAt + 0.5) {
    delays.push(performance.now() - pressed);
    pressed = undefined;
  }
  ellipse.call(this, x, ...rest);
};
"""


def delays(browser: Browser, url: str) -> list[float]:
    with browser.new_page(viewport={"width": 480, "height": 360}, service_workers="block") as page:
        page.add_init_script(STOPWATCH)
        page.goto(url)
        eventually(lambda: page.evaluate("window.truetick?.confirmedTick > 120"))
        for count in range(1, PRESSES + 1):
            page.keyboard.press("ArrowRight")
            page.wait_for_timeout(random.uniform(300, 350))
            eventually(lambda count=count: page.evaluate("delays.length") == count)
        return list(page.evaluate("delays"))


def run() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        games = {rate: Path(folder, f"dot{rate}") for rate in RATES}
        for rate, game in games.items():
            game.mkdir()
            (game / "game.py").write_text(GAME.format(rate=rate))
        with (
            Server(folder, *games.values()) as server,
            DelayingProxy(server.port, ROUND_TRIP) as proxy,
            sync_playwright() as playwright,
        ):
            browser = launch_chromium(playwright)
            for rate, game in games.items():
                times = delays(browser, f"{proxy.url}/play/{game.name}?room=DOT")
                rows += [
                    Row(f"Own action at {rate} Hz: median", statistics.median(times), "ms"),
                    Row("  95th percentile", percentile(times, 0.95), "ms", goal="under 50 ms"),
                ]
    return rows
