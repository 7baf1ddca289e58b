"""Quanta: a tick with a very long string in a crowded field, and the size of a touch replay."""

import math
import random
import shutil
import tempfile
from pathlib import Path

from bench.measure import Row, cpu_seconds
from truetick.sim.folder import find_game
from truetick.testing import Match

TANGLE = Path(__file__).with_name("games") / "tangle"
TICKS = 200


def tangle_ms() -> float:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(TANGLE / "game.py", folder)
        for name in ("field", "kinds", "strand", "stroke"):
            shutil.copy(find_game("quanta") / f"{name}.py", folder)
        match = Match(folder)
        match.advance(1020)
        saved, points = match.save(), len(match.game.stroke.strand.points)

        def ticks() -> None:
            match.load(saved)
            match.advance(TICKS)

        seconds = cpu_seconds(ticks)
        if points < 2000 or match.game.stroke.ending is not None:
            raise RuntimeError(f"The string broke, or has only {points} points")
        return seconds * 1000 / TICKS


def five_minutes_of_touch() -> Match:
    """A finger that never lifts, sampled 120 times a second, with a tremor of about a pixel."""
    match, dice = Match("quanta", seed=1), random.Random(1)
    # A string that crosses itself before any catch leaves the level's clock waiting.
    for x, y in [(20, 60), (120, 60), (120, 20), (70, 20), (70, 100)]:
        match.point(0, x, y, True)
    x, y, heading, turn, speed = 450.0, 280.0, 0.0, 0.0, 5.0
    for sample in range(5 * 60 * 120):
        turn = 0.95 * turn + dice.gauss(0, 0.02)
        speed = min(14.0, max(1.0, speed + dice.gauss(0, 0.3)))
        heading += turn
        x, y = x + speed * math.cos(heading), y + speed * math.sin(heading)
        if not (0 < x < 900 and 0 < y < 560):
            heading = math.atan2(280 - y, 450 - x)
        match.point(0, x + dice.gauss(0, 1), y + dice.gauss(0, 1), True)
        match.advance(sample % 2)
    if match.tick != 5 * 60 * 60:
        raise RuntimeError("The match ended early")
    return match


def run() -> list[Row]:
    size = len(five_minutes_of_touch().replay()) / 1000
    return [
        Row("2,000-point string, 300 quanta: a tick", tangle_ms(), "ms", goal="under 0.5 ms"),
        Row("Replay of five minutes of 120 Hz touch", size, "KB", goal="under 100 KB"),
    ]
