"""Plays a game at random, then runs each match again in every way that must give the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from truetick.sim.build import build_game
from truetick.sim.check import passes
from truetick.sim.check.recording import Fault, Recording, record


@dataclass(frozen=True)
class Report:
    """One match. Its replay shows the fault, if there is one."""

    seed: int
    ticks: int
    fault: Fault | None
    replay: bytes
    command_errors: list[str]
    """Exceptions other than Refused that commands raised. Each was undone, so none is a fault."""


def check_game(
    game: str | Path,
    matches: int,
    ticks: int,
    seed: int = 1,
    on_step: Callable[[str], object] = lambda step: None,
) -> Iterator[Report]:
    """Raises CompileError."""
    on_step("compiling")
    compiled, plain = build_game(game), build_game(game, "python")
    steps: list[tuple[str, Callable[[Recording], None]]] = [
        ("rewinding", lambda recording: passes.rewind(compiled, recording)),
        ("drawing", lambda recording: passes.draw(compiled, recording)),
        ("comparing with CPython", lambda recording: passes.compare(compiled, plain, recording)),
        ("watching the view", lambda recording: passes.watch_view(plain, recording)),
    ]
    for number in range(matches):
        on_step(f"match {number + 1} of {matches}: playing")
        recording = Recording(compiled, seed + number, number)
        fault = None
        try:
            record(recording, ticks)
            for name, run in steps:
                on_step(f"match {number + 1} of {matches}: {name}")
                run(recording)
        except Fault as found:
            fault = found
        errors = list(dict.fromkeys(recording.command_errors))
        yield Report(seed + number, len(recording.frames), fault, recording.replay(), errors)
