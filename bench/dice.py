"""Whether Dice is fair, and the speed of its physics beside cannon-es and Rapier."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

import mpmath

import truetick
from bench.measure import Row, cpu_seconds, install_peer, node
from truetick.compiler import compile_program
from truetick.sim.instance import Executable, Instance

PHYSICS = Path(__file__).with_name("physics")
GAME = Path(truetick.__file__).with_name("games") / "dice"
SIDES = (4, 6, 8, 10, 12, 20)
THROWS = 60_000
TICKS, ROUNDS = 900, 5


@dataclass(frozen=True)
class Throws:
    """The two chances are p-values of chi-square tests."""

    chance_if_even: float
    chance_if_independent: float
    seconds_for_99_in_100: float
    faults: int


@cache
def program() -> Executable:
    source = (PHYSICS / "throws.py").read_text()
    return Executable(compile_program("throws", GAME, {"throws": source}))


def chance(counts: list[tuple[float, float]], freedom: int) -> float:
    """Of counts that are at least this far from those expected."""
    distance = sum((seen - expected) ** 2 / expected for seen, expected in counts)
    return float(mpmath.gammainc(freedom / 2, distance / 2, regularized=True))


def judge(table: list[list[float]]) -> tuple[float, float]:
    """`table[a][b]` counts the throws that began on face `a` and ended on face `b`."""
    began, ended = list(map(sum, table)), list(map(sum, zip(*table)))
    sides, total = len(table), sum(began)
    cells = [(table[a][b], began[a] * ended[b] / total) for a in range(sides) for b in range(sides)]
    even = chance([(seen, total / sides) for seen in ended], sides - 1)
    return even, chance(cells, (sides - 1) ** 2)


def throw(sides: int, times: int, dice: int = 1, aspect: float = 0.5) -> Throws:
    box = Instance(program(), seed=sides)
    box.call("prepare", sides, dice, aspect)
    pairs = list(box.call("throw", times))
    table = [pairs[start : start + sides] for start in range(0, sides * sides, sides)]
    settled = accumulate(box.call("settling"))
    ticks = next(tick for tick, count in enumerate(settled) if count >= 0.99 * times)
    return Throws(*judge(table), ticks / 60, box.call("fault_count"))


def tumbling() -> Row:
    install_peer(PHYSICS)
    box = Instance(program())
    box.call("prepare", 6, 20, 1.0)
    arguments = [json.dumps(part) for part in (list(box.call("state")), TICKS, ROUNDS)]
    peers = json.loads(subprocess.check_output([node(), PHYSICS / "peers.mjs", *arguments]))
    micros = cpu_seconds(lambda: box.call("tumble", TICKS), ROUNDS) / TICKS * 1e6
    return Row("a step of 20 tumbling dice", micros, "µs", peers, "2× cannon-es")


def run() -> list[Row]:
    rows, faults = [tumbling()], 0
    for sides in SIDES:
        result = throw(sides, THROWS)
        faults += result.faults
        rows += [
            Row(f"d{sides}: p of even faces", result.chance_if_even, "", goal="over 0.001"),
            Row(f"d{sides}: p of no memory", result.chance_if_independent, "", goal="over 0.001"),
            Row(f"d{sides}: 99% settle in", result.seconds_for_99_in_100, "s", goal="under 3 s"),
        ]
    for dice, sides, times in ((2, 6, 5000), (5, 6, 2000), (5, 20, 2000), (20, 6, 300)):
        result = throw(sides, times, dice)
        faults += result.faults
        rows.append(Row(f"{dice}d{sides}: 99% settle in", result.seconds_for_99_in_100, "s"))
    return [*rows, Row("dice that escaped, sank or lay tilted", faults, "", goal="0")]
