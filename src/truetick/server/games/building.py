"""Builds the games to serve: from the cache where it can, and otherwise one on each core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from truetick.compiler.storage import keep, recall
from truetick.server.orphans import stop_with_parent
from truetick.sim.build import Build, build_game
from truetick.sim.folder import files_in, find_game, fingerprint


def build_games(names: Sequence[str], on_compile: Callable[[str], None]) -> Iterator[Build]:
    """In the order given. Raises CompileError."""
    folders = [find_game(name) for name in names]
    marks = {folder: f"served {fingerprint(folder)}".encode() for folder in folders}
    new = [folder for folder, mark in marks.items() if not recall(mark)]
    for folder in new:
        on_compile(folder.name)
    compiled = _side_by_side(new)
    for folder in folders:
        yield compiled.get(folder) or build_game(folder)
        if folder in new:
            keep(marks[folder], b"yes")


def _side_by_side(folders: list[Path]) -> dict[Path, Build]:
    """Empty where more processes would gain nothing."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    processes = min(len(folders), cores or 1)
    if processes < 2:
        return {}
    longest_first = sorted(folders, key=_source_bytes, reverse=True)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(processes, context, _follow_the_server) as pool:
        return dict(zip(longest_first, pool.map(build_game, longest_first)))


def _follow_the_server() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback.
    stop_with_parent()


def _source_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in files_in(folder) if file.suffix == ".py")
