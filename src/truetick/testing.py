"""Play a game from a test, with no browser and no server.

match = Match("orbit", seed=1)
match.hold(0, "left", "fire")
match.advance(600)
assert verify("orbit", match.replay()).scores == match.scores
"""

from __future__ import annotations

import ast
import hashlib
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from truetick.engine import frames
from truetick.engine.inputs import Encoder
from truetick.sim.build import Build, build_game
from truetick.sim.pieces import command_piece, entropy_piece, join_piece
from truetick.sim.replay import Replay
from truetick.sim.simulation import DeadlineError, Effect, ProgramError, Refusal, Simulation
from truetick.sim.verify import Verdict, verify_replay

__all__ = ["DeadlineError", "Match", "ProgramError", "Verdict", "verify"]

_SAVE_MARK = b"TTSV\x01"
_STRETCH = 3600  # ticks in one call
_DEADLINE = 30.0  # seconds for those, after which the game is taken to loop for ever

Triple = tuple[float, float, float]


class Match:
    """One match in this process. Input takes effect in the next tick that `advance` runs.

    `game` is a folder or a bundled game's name. `players` defaults to the game's least, and
    `profiles` says what each owns: `[{"wallet": {"gold": 50}}]`. A server's `ticket` takes the
    place of all but `engine`, which is "wasm", or "python" for pdb and coverage.
    """

    def __init__(
        self,
        game: str | Path | Build,
        seed: int = 0,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        engine: str = "wasm",
        *,
        profiles: Sequence[Mapping[str, Any]] = (),
        room: bool = False,
        ticket: Mapping[str, Any] | None = None,
    ) -> None:
        self.build = game if isinstance(game, Build) else build_game(game, engine)
        self._manifest = self.build.manifest
        if ticket is None:
            for name in options or {}:
                self._index("options", name)
            count = (len(profiles) or self._manifest["seats"][0]) if players is None else players
            seated = [dict(profiles[seat]) if seat < len(profiles) else {} for seat in range(count)]
            ticket = {"id": "", "game": self.build.name, "seed": seed, "room": room}
            ticket |= {"options": dict(options or {}), "players": seated}
        elif not isinstance(ticket, Mapping) or "seed" not in ticket:
            raise ValueError("A ticket is the parsed JSON of POST /api/games/{game}/tickets")
        self._ticket = {**ticket, "build": self.build.id}
        self.printed: list[str] = []
        """What the game has printed, in pieces."""
        self.effects: list[Effect] = []
        """What the server would apply to accounts: unlock, earn, spend, count, save, travel."""
        self.refusals: list[Refusal] = []
        """The commands that were undone, each with its `seat`, `command` and `reason`."""
        self.simulation = self._start(ticket)
        self._recorder = frames.Recorder()
        self._pads: dict[int, Encoder] = {}
        self._bots: dict[int, str] = {}
        self._pieces = b""
        self._observe()

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._status.tick

    @property
    def finished(self) -> bool:
        return self._status.finished

    @property
    def scores(self) -> list[int]:
        """By seat."""
        return list(self._status.scores)

    @property
    def hash(self) -> str:
        """Stands for the whole state. It is empty on the Python engine."""
        return self.simulation.hash()

    @property
    def game(self) -> Any:
        """A copy of the Game as it is now, with its methods and properties."""
        return self.simulation.game()

    def hold(self, seat: int, *controls: str) -> None:
        """The seat holds exactly these controls from now on."""
        self._pad(seat).set(sum({1 << self._index("controls", name) for name in controls}))

    def tap(self, seat: int, *controls: str) -> None:
        """Presses and releases controls within one tick."""
        for name in controls:
            for down in (True, False):
                self._pad(seat).control(self._index("controls", name), down)

    def axis(self, seat: int, name: str, value: float) -> None:
        """Pushes an axis, from -1 to 1."""
        self._pad(seat).axis(self._index("axes", name), value)

    def point(self, seat: int, x: float, y: float, down: bool = False) -> None:
        """Moves the pointer. Several calls before a tick make a path."""
        if not self._manifest["pointer"]:
            raise ValueError("The game has no Pointer() among its controls")
        self._pad(seat).pointer(x, y, down)

    def motion(self, seat: int, gravity: Triple, acceleration: Triple = (0, 0, 0)) -> None:
        """Tilts and shakes the device, in m/s²."""
        self._pad(seat).motion(*gravity, *acceleration)

    def send(self, seat: int, command: str, *arguments: Any) -> None:
        """Sends a command. Give an enum by member or name, and an object as `game` has it."""
        self._pad(seat)
        index = self._index("commands", command)
        unpredictable = self._manifest["commands"][index]["unpredictable"]
        self._pieces += command_piece(seat, index, unpredictable, arguments)

    def bot(self, seat: int, name: str | None = "") -> None:
        """Hands the seat to the named `@bot`, or the game's first. None takes it back."""
        self._pad(seat)
        if name is None:
            self._bots.pop(seat, None)
        elif name in self._manifest["bots"] or (not name and self._manifest["bots"]):
            self._bots[seat] = name
        else:
            raise ValueError(f"No bot is named {name!r}. The game has: {self._manifest['bots']}")

    def join(self, profile: Mapping[str, Any] | None = None) -> int:
        """Seats another player, and gives the seat."""
        free = set(range(self._manifest["seats"][1])) - self._taken
        if not free:
            raise ValueError("Every seat is taken")
        seat: int = min(free)
        self._taken.add(seat)
        self._pieces += join_piece(seat, profile or {})
        return seat

    def leave(self, seat: int) -> None:
        """The player leaves for good."""
        self._unplug(seat, frames.LEAVE)
        self._taken.remove(seat)

    def drop(self, seat: int) -> None:
        """The player's connection fails. The seat is kept."""
        self._unplug(seat, frames.DROP)

    def resume(self, seat: int) -> None:
        """The player's connection is back."""
        self._pad(seat)
        self._pieces += frames.piece(seat, frames.RESUME)

    def advance(self, ticks: int = 1) -> None:
        """Runs that many ticks, or until the game finishes. Raises ProgramError if it raises."""
        if ticks < 0:
            raise ValueError("A match cannot run backwards. Use save() and load()")
        tick, end = self.tick, self.tick + ticks
        while tick < end and not self.finished:
            pieces = self._take_pieces(tick)
            count = 1 if self._bots else min(end - tick, _STRETCH)
            try:
                reached = self.simulation.advance(pieces + frames.run(count))
            except ProgramError:
                self._recorder.add(pieces, count)  # so that the replay raises too
                raise
            if reached > tick:
                self._recorder.add(pieces, reached - tick)
            if reached < tick + count or reached == end or count > 1:
                self._observe()
            tick = reached

    def replay(self) -> bytes:
        """The match so far, as a replay file."""
        return Replay(self._ticket, self._recorder.ticks, self._recorder.log()).to_bytes()

    def save(self) -> bytes:
        """The match as it is now, with what is held and its replay, for `load`."""
        pads = {seat: vars(pad) for seat, pad in self._pads.items()}
        rest = (self.simulation.image(), self.replay(), pads, self._bots, self._pieces, self._taken)
        return _SAVE_MARK + zlib.compress(repr(rest).encode(), 1)

    def load(self, saved: bytes) -> None:
        """Goes back, or on, to what any Match of this build gave from `save`."""
        try:
            text = zlib.decompress(saved.removeprefix(_SAVE_MARK)).decode()
            image, recorded, pads, bots, pieces, taken = ast.literal_eval(text)
        except (zlib.error, ValueError, SyntaxError, TypeError):
            raise ValueError("These bytes are not what Match.save() gave") from None
        replay = Replay.from_bytes(recorded)
        if (replay.ticket["build"], replay.ticket["game"]) != (self.build.id, self._ticket["game"]):
            raise ValueError("That was saved by another game, build or engine")
        if replay.ticket["seed"] != self._ticket["seed"]:  # module bodies may have drawn on it
            self.simulation = self._start(replay.ticket)
        self.simulation.load(image)
        self._ticket, self._recorder = replay.ticket, frames.Recorder.resume(replay.log)
        self.effects = [effect for effect in self.effects if effect.tick < replay.ticks]
        self.refusals = [refusal for refusal in self.refusals if refusal.tick < replay.ticks]
        self._observe()
        self._pads, self._bots, self._pieces, self._taken = {}, bots, pieces, taken
        for seat, state in pads.items():
            self._pads[seat] = Encoder(0.0, False)
            vars(self._pads[seat]).update(state)

    def _start(self, ticket: Mapping[str, Any]) -> Simulation:
        return Simulation(self.build, ticket["seed"], ticket, _DEADLINE, self._print)

    def _take_pieces(self, tick: int) -> bytes:
        pieces, self._pieces = self._pieces, b""
        for seat, pad in self._pads.items():
            if held := pad.take():
                pieces += frames.piece(seat, frames.INPUT, held)
        for seat, name in self._bots.items():
            pieces += self.simulation.bot_log(name, seat)
        if pieces and self._manifest["unpredictable"]:
            noise = hashlib.sha256(f"{self._ticket['seed']} {tick}".encode()).digest()
            return entropy_piece(noise) + pieces
        return pieces

    def _observe(self) -> None:
        self._status = self.simulation.status()
        self._taken = set(self._status.seats)
        effects, refusals = self.simulation.take_outputs()
        self.effects += effects
        self.refusals += refusals

    def _unplug(self, seat: int, kind: int) -> None:
        self._pad(seat)
        del self._pads[seat]
        self._bots.pop(seat, None)
        self._pieces += frames.piece(seat, kind)

    def _pad(self, seat: int) -> Encoder:
        if seat not in self._taken:
            raise ValueError(f"Nobody is in seat {seat}. The taken seats: {sorted(self._taken)}")
        if seat not in self._pads:
            self._pads[seat] = Encoder(
                self._manifest["pointer_step"], self._manifest["pointer_path"]
            )
        return self._pads[seat]

    def _index(self, kind: str, name: str) -> int:
        names = [declared["name"] for declared in self._manifest[kind]]
        if name not in names:
            raise ValueError(
                f"{name!r} is not among the game's {kind}: {', '.join(names) or 'none'}"
            )
        return names.index(name)

    def _print(self, text: str) -> None:
        self.printed.append(text)
        print(text, end="")


def verify(game: str | Path | Build, replay: bytes, engine: str = "wasm") -> Verdict:
    """Plays a replay as a server would. Raises ValueError if it is refused, or the game raises."""
    build = game if isinstance(game, Build) else build_game(game, engine)
    return verify_replay(build, Replay.from_bytes(replay), deadline=10 * _DEADLINE)
