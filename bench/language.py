"""Game-like loads in compiled Python, beside their JavaScript twins and CPython.

Every engine runs the same ticks: one round to warm up, then the quickest of the rest counts. Ours
runs as a match does, with the collector and every check on. The checksums must agree.
"""

import importlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

from bench.measure import Row, node
from truetick.compiler import Module, compile_program
from truetick.sim.instance import Executable, Instance

LOADS = Path(__file__).with_name("loads")
ROUNDS = 5
TICKS = {  # In a round, which takes Node about a tenth of a second.
    "siege": 3000,
    "flock": 800,
    "sparks": 1000,
    "paths": 300,
    "brawl": 1000,
    "forest": 500,
    "journal": 2000,
    "marbles": 500,
    "connect": 300,
}
CPYTHON_SHARE = 25  # It runs this many times fewer ticks.

HARNESS = """
from truetick.runtime.system import begin_tick, end_tick, export
from {name} import checksum, start, step

state = start()
tick = 0

@export
def run(ticks: int) -> None:
    global tick
    for _ in range(ticks):
        begin_tick(tick)
        step(state)
        end_tick()
        tick += 1

@export
def check() -> int:
    return checksum(state)
"""


def build(name: str, extra: str = "") -> Module:
    return compile_program("harness", LOADS, {"harness": HARNESS.format(name=name) + extra})


def time_ticks(advance: Callable[[int], object], ticks: int, rounds: int = ROUNDS) -> float:
    """Microseconds of CPU for a tick."""
    times = []
    for _ in range(rounds):
        start = time.thread_time()
        advance(ticks)
        times.append(time.thread_time() - start)
    return min(times[1:]) / ticks * 1e6


def under_wasmtime(module: Module, ticks: int, rounds: int = ROUNDS) -> tuple[float, int]:
    instance = Instance(Executable(module))
    micros = time_ticks(lambda count: instance.call("run", count), ticks, rounds)
    return micros, instance.call("check")


def under_node(file: Path, ticks: int) -> tuple[float, int]:
    command = [node(), Path(__file__).with_suffix(".mjs"), file, str(ticks), str(ROUNDS)]
    micros, checksum = json.loads(subprocess.check_output(command))
    return micros, checksum


def under_v8(module: Module, ticks: int) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "load.wasm")
        file.write_bytes(module.wasm)
        return under_node(file, ticks)


def under_cpython(name: str, ticks: int) -> tuple[float, int]:
    with patch.object(sys, "path", [str(LOADS), *sys.path]):
        load = importlib.import_module(name)
    state = load.start()
    micros = time_ticks(lambda count: [load.step(state) for _ in range(count)], ticks, 2)
    return micros, load.checksum(state)


def measure(name: str) -> Row:
    module, ticks = build(name), TICKS[name]
    ours, checksum = under_wasmtime(module, ticks)
    twin, twin_checksum = under_node(LOADS / f"{name}.mjs", ticks)
    v8, v8_checksum = under_v8(module, ticks)
    cpython, cpython_checksum = under_cpython(name, ticks // CPYTHON_SHARE)
    short_checksum = under_wasmtime(module, ticks // CPYTHON_SHARE, 2)[1]
    if not checksum == twin_checksum == v8_checksum or short_checksum != cpython_checksum:
        raise AssertionError(f"the checksums of {name} differ")
    peers = {"Node 24": twin, "CPython": cpython, "Truetick under V8": v8}
    return Row(name, ours, "µs", peers, "no slower than Node")


def run() -> list[Row]:
    rows = [measure(name) for name in TICKS]
    peers = {peer: geometric_mean(row.peers[peer] for row in rows) for peer in rows[0].peers}
    mean = geometric_mean(row.value for row in rows)
    return [*rows, Row("geometric mean", mean, "µs", peers, "2× Node")]
