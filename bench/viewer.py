"""Large inputs in Chromium: a long HUD on a CPU four times slower, and seeking in a replay."""

from pathlib import Path

from bench.frames import measure, viewer
from bench.measure import Row
from bench.verifying import TICKS, long_match
from truetick.testing import Match

ROSTER = Path(__file__).with_name("games") / "roster"
SEEK = """(tick) => {
    const started = performance.now();
    session.seek(tick);
    if (truetick.tick !== tick) throw new Error(`It is at ${truetick.tick}, not ${tick}`);
    return performance.now() - started;
}"""
STOPS = {"to its end, at first": TICKS - 1, "back to its middle": TICKS // 2 - 1}


def run() -> list[Row]:
    rows = []
    with viewer() as (browser, url, publish):
        publish(ROSTER)
        for count in (200, 2000):
            match = Match(ROSTER, options={"rows": count})
            match.advance(1000)
            script, _ = measure(browser, url, match.replay(), 0)
            rows.append(Row(f"A HUD of {count:,} rows: script time a frame", script, "ms"))
        publish("orbit")
        page = browser.new_page()
        page.goto(url)
        page.evaluate("(replay) => watch(replay, 0)", list(long_match()[0].replay()))
        for name, tick in STOPS.items():
            rows.append(
                Row(f"Seeking ten minutes of Orbit {name}", page.evaluate(SEEK, tick), "ms")
            )
    return rows
