"""Plays one match at random, and keeps each tick's frame and hash."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager

from truetick.engine import frames
from truetick.sim.build import Build
from truetick.sim.monkey import Monkey
from truetick.sim.pieces import entropy_piece, join_piece
from truetick.sim.replay import Replay
from truetick.sim.simulation import DeadlineError, ProgramError, Simulation, StartRefused

DEADLINE = 5.0  # seconds for one tick
_EXCEPTION = re.compile(r"\w+Error: ")


class Fault(Exception):
    """`kind` is crash, hang, divergence or view."""

    def __init__(self, kind: str, tick: int, detail: str, in_view: bool = False) -> None:
        super().__init__(f"{kind} at tick {tick}: {detail}")
        self.kind, self.tick, self.detail = kind, tick, detail
        self.in_view = in_view or kind == "view"


@contextmanager
def running(tick: int, who: str = "the game") -> Iterator[None]:
    in_view = who.endswith(("view", "menu"))
    try:
        yield
    except ProgramError as error:
        raise Fault("crash", tick, f"{who} raised\n{error}", in_view) from None
    except DeadlineError:
        raise Fault("hang", tick, f"{who} ran for more than {DEADLINE:g} s", in_view) from None


class Recording:
    """The first match has the default options and the fewest players. Later ones vary both."""

    def __init__(self, build: Build, seed: int, number: int) -> None:
        manifest, dice = build.manifest, random.Random(seed)
        least, most = manifest["seats"]
        self.build, self.seed, self.number = build, seed, number
        self.in_room = number > 0 and most > 1
        options = {o["name"]: dice.choice(o["values"]) for o in manifest["options"] if number}
        count = dice.randint(max(least, 2), max(least, min(most, 4))) if self.in_room else least
        self.ticket = {"id": "", "game": build.name, "build": build.id, "seed": seed}
        self.ticket |= {"options": options, "players": [{}] * count, "room": self.in_room}
        self.frames: list[bytes] = []
        self.hashes: list[str] = []
        """After each frame."""
        self.command_errors: list[str] = []

    def start(self, build: Build) -> Simulation:
        with running(0):
            return Simulation(build, self.seed, self.ticket, DEADLINE)

    def replay(self) -> bytes:
        return Replay(self.ticket, len(self.frames), b"".join(self.frames)).to_bytes()


def record(recording: Recording, ticks: int) -> None:
    """Raises Fault. The recording then ends with the frame that did it."""
    simulation = _start(recording)
    manifest, dice = recording.build.manifest, random.Random(recording.seed)
    monkeys: dict[int, Monkey] = {}
    # Random input seldom gets far, so in every other match a bot plays the first seat.
    bot = dice.choice(manifest["bots"]) if manifest["bots"] and recording.number % 2 else None
    for tick in range(ticks):
        status = simulation.status()
        if status.finished:
            break
        pieces = b""
        for seat in status.seats:
            if seat == 0 and bot is not None:
                with running(tick, f"the bot {bot}"):
                    pieces += simulation.bot_log(bot, seat)
                continue
            if seat not in monkeys:
                monkeys[seat] = Monkey(manifest, dice.getrandbits(32), simulation.game)
            if dice.random() < 0.15 and (payload := monkeys[seat].input()):
                pieces += frames.piece(seat, frames.INPUT, payload)
            if dice.random() < 0.08 and (payload := monkeys[seat].command()):
                pieces += frames.piece(seat, frames.COMMAND, payload)
        if pieces and manifest["unpredictable"]:
            pieces = entropy_piece(dice.randbytes(7)) + pieces
        if recording.in_room and dice.random() < 0.01:
            pieces += _come_or_go(dice, status.seats, min(manifest["seats"][1], 6))
        recording.frames.append(pieces + frames.run(1))
        with running(tick):
            simulation.advance(recording.frames[-1])
        recording.hashes.append(simulation.hash())
        for refusal in simulation.take_outputs()[1]:
            if _EXCEPTION.match(refusal.reason):
                recording.command_errors.append(f"{refusal.command}: {refusal.reason}")


def _start(recording: Recording) -> Simulation:
    """A new player may not have every option open to them, so this falls back on the defaults."""
    try:
        return recording.start(recording.build)
    except StartRefused as refusal:
        if not recording.ticket["options"]:
            raise Fault("crash", 0, f"the game refuses a new player: {refusal}") from None
    recording.ticket["options"] = {}
    return _start(recording)


def _come_or_go(dice: random.Random, taken: list[int], seats: int) -> bytes:
    seat = dice.randrange(seats)
    if seat not in taken:
        return join_piece(seat, {"name": f"Guest {seat}"})
    kinds = [frames.DROP, frames.RESUME, frames.RESUME] + [frames.LEAVE] * (len(taken) > 1)
    return frames.piece(seat, dice.choice(kinds))
