"""Plays a replay to learn what it really earns."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from truetick.sim.build import Build
from truetick.sim.replay import MAX_SECONDS, Replay, ReplayError
from truetick.sim.simulation import DeadlineError, Effect, ProgramError, Simulation, StartRefused

_STRETCH_BYTES = 8192  # the collector copies what is being read, so keep that small
_STRETCH_TICKS = 3600


@dataclass(frozen=True)
class Verdict:
    tick: int
    finished: bool
    scores: list[int]
    """By seat."""
    hash: str
    effects: list[Effect]


def verify_replay(
    build: Build,
    replay: Replay,
    ticket: Mapping[str, Any] | None = None,
    deadline: float | None = None,
    on_print: Callable[[str], object] | None = None,
) -> Verdict:
    """Raises ReplayError, or DeadlineError, which says nothing about the replay.

    A server passes the `ticket` that it issued. The match then starts from that, whatever the
    replay's copy says, and the log may hold only what a lone player can send.
    """
    setup = replay.ticket if ticket is None else ticket
    _check_heading(build, replay, setup)
    try:
        simulation = Simulation(build, setup.get("seed", -1), setup, deadline, on_print)
        effects = _play(simulation, replay, ticket is not None, deadline)
        status = simulation.status()
        if status.tick > replay.ticks or status.mid_tick:
            raise ReplayError("malformed", "The replay's inputs go on after its stated length.")
        if status.tick < replay.ticks and not status.finished:
            raise ReplayError("malformed", "The replay's inputs end before its stated length.")
        return Verdict(status.tick, status.finished, status.scores, simulation.hash(), effects)
    except StartRefused as refusal:
        raise ReplayError("refused", f"The game refuses this match: {refusal}") from None
    except ProgramError as error:
        raise ReplayError("crashed", f"The game raised {error.kind}: {error.message}") from error


def _check_heading(build: Build, replay: Replay, setup: Mapping[str, Any]) -> None:
    if replay.ticket.get("id") != setup.get("id"):
        raise ReplayError("wrong_ticket", "The replay was played with another ticket.")
    made_by = replay.ticket.get("build")
    if made_by != build.id and (setup is not replay.ticket or "python" not in (made_by, build.id)):
        game = str(replay.ticket.get("game"))[:80]
        reason = f"The replay is of another build ({game} {str(made_by)[:16]}), not {build.id}."
        raise ReplayError("wrong_build", reason)
    if replay.ticks > MAX_SECONDS * build.manifest["tick_rate"]:
        raise ReplayError("oversized", f"A replay may last up to {MAX_SECONDS // 3600} hours.")


def _play(
    simulation: Simulation, replay: Replay, solo: bool, deadline: float | None
) -> list[Effect]:
    effects: list[Effect] = []
    started = time.monotonic()
    at, tick, size = 0, 0, _STRETCH_BYTES
    while tick <= replay.ticks:
        until = min(tick + _STRETCH_TICKS, replay.ticks + 1)
        used = simulation.call("play", replay.log[at : at + size], until, solo)
        if used < 0:
            raise ReplayError("malformed", "The replay holds input that no lone player can send.")
        effects += simulation.take_outputs()[0]
        before, tick = tick, simulation.tick
        at += used
        if simulation.call("is_finished") and tick > before:
            break
        if used or tick > before:
            size = _STRETCH_BYTES
        elif at + size < len(replay.log):
            size *= 4  # one piece is longer than the stretch
        elif at < len(replay.log):
            raise ReplayError("malformed", "The replay's inputs are damaged.")
        else:
            break
        if deadline is not None and time.monotonic() - started > deadline:
            raise DeadlineError(f"the replay ran for more than {deadline:g} s")
    return effects
