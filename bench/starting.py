"""`truetick serve` with the bundled games: from the command to its first answer."""

import tempfile
import time
from pathlib import Path

import psutil

from bench.measure import Row
from tests.server.harness import Server, ok


def start(server: Server, name: str, goal: str = "") -> list[Row]:
    started = time.perf_counter()
    with server:
        ok(server.client().get("/healthz"))
        seconds = time.perf_counter() - started
        cpu = sum(psutil.Process(server.pid).cpu_times()[:4])  # with the compilers that it ran
    return [Row(name, seconds, "s", goal=goal), Row("  CPU", cpu, "s")]


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), env={"XDG_CACHE_HOME": f"{folder}/cache"})
        first = start(server, "First serve, which compiles every game")
        return first + start(server, "Second serve", "under 2 s")
