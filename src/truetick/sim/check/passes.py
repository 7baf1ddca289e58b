"""The ways in which a recorded match is run again. Each raises Fault."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from truetick.engine.frames import run
from truetick.sim.build import Build
from truetick.sim.check.hands import SCREEN, Hands
from truetick.sim.check.recording import DEADLINE, Fault, Recording, running
from truetick.sim.decode import first_difference
from truetick.sim.instance import Instance
from truetick.sim.simulation import ProgramError, Simulation

_RELOAD_TICKS = 50
_COMPARE_TICKS = 30
_WATCH_TICKS = 20
_ACT_TICKS = 5
_MENU_ACTS = 40


def rewind(build: Build, recording: Recording) -> None:
    """Guesses wrong and rolls back at every tick, collects at random, and reloads snapshots."""
    dice = random.Random(recording.seed)
    simulation = recording.start(build)
    simulation.call("watch_events")
    for tick, frame in enumerate(recording.frames):
        with running(tick):
            copy = simulation.call("copy_state")
            with suppress(ProgramError):  # a wrong guess may raise, and is thrown away
                simulation.advance(run(2))
            simulation.call("restore_state", copy)
            if dice.random() < 0.2:
                simulation.call("collect_garbage")
            if tick % _RELOAD_TICKS == _RELOAD_TICKS - 1:
                image, simulation = simulation.image(), recording.start(build)
                simulation.load(image)
            simulation.advance(frame)
        if simulation.hash() != recording.hashes[tick]:
            straight = recording.start(build)
            straight.advance(b"".join(recording.frames[: tick + 1]))
            field = straight.difference(simulation.image()) or "the hash"
            raise Fault("divergence", tick, f"a rollback or a reload changed {field}")


def compare(
    compiled: Build, plain: Build, recording: Recording, step: int = _COMPARE_TICKS
) -> None:
    """Runs both engines side by side. Once they differ, it starts again to find the very tick."""
    ours, theirs = recording.start(compiled), recording.start(plain)
    for tick in range(0, len(recording.frames), step):
        log = b"".join(recording.frames[tick : tick + step])
        ours.advance(log)
        with running(tick, "under CPython, the game"):
            theirs.advance(log)
        difference = first_difference(ours.game(), theirs.game())
        if difference is None and ours.take_outputs()[0] != theirs.take_outputs()[0]:
            difference = "the effects differ"
        if difference is not None:
            if step > 1:
                compare(compiled, plain, recording, 1)
            raise Fault("divergence", tick, f"{difference} (compiled, then CPython)")


def draw(build: Build, recording: Recording) -> None:
    """Runs the compiled view on every tick, with random keys and clicks, and then the menu."""
    rules = recording.start(build)
    rules.call("watch_events")
    view = _open(Instance(build.executable, recording.seed, None, DEADLINE).call, build)
    hands = Hands(view, recording.seed)
    for tick, frame in enumerate(recording.frames):
        rules.advance(frame)
        with running(tick, "the view"):
            view("view_refresh", rules.call("view_state"), tick + 1, tick + 1, _seat(rules))
            _show(view, hands, tick)
            if tick % _ACT_TICKS == _ACT_TICKS - 1:
                hands.act()
        rules.call("forget_events", tick + 1)
    if build.manifest["view"]["menu"]:
        with running(0, "the menu"):
            menu = _open(Instance(build.executable, recording.seed, None, DEADLINE).call, build)
            menu("view_open_menu")
            hands = Hands(menu, recording.seed)
            for _ in range(_MENU_ACTS):
                _show(menu, hands, 0)
                hands.act()


def watch_view(plain: Build, recording: Recording) -> None:
    """Gives the view the game itself, under CPython, to see whether it changes it."""
    rules = recording.start(plain)
    rules.call("watch_events")
    view = _open(rules.call, plain)
    hands = Hands(view, recording.seed)
    for tick in range(0, len(recording.frames), _WATCH_TICKS):
        with running(tick, "under CPython, the view"):
            reached = rules.advance(b"".join(recording.frames[tick : tick + _WATCH_TICKS]))
            before = rules.game()
            view("view_refresh", b"", reached, reached, _seat(rules))
            _show(view, hands, reached)
            hands.act()
        rules.call("forget_events", reached)
        if difference := first_difference(before, rules.game()):
            advice = "That is lost at the next tick. Keep it on the View, or send a command."
            raise Fault("view", reached, f"the view changed the game, {difference}\n{advice}")


def _open(view: Callable[..., Any], build: Build) -> Callable[..., Any]:
    with running(0, "the view"):
        view("view_prepare", *build.manifest["size"], 0)
        view("view_resize", *SCREEN, 1)
    return view


def _seat(rules: Simulation) -> int:
    return rules.status().seats[0]


def _show(view: Callable[..., Any], hands: Hands, tick: int) -> None:
    view("view_frame", 1 / 60, 0.0, 0)
    if hands.look():
        advice = "A callback must be a function: `on_click=lambda: self.send(game.roll)`."
        raise Fault("view", tick, f"`hud` sends a command in every frame\n{advice}")
