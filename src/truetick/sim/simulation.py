"""One running match, on either engine. `engine/boundary.py` is the other side of each call."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from truetick.sim.build import Build
from truetick.sim.instance import DeadlineError as DeadlineError
from truetick.sim.instance import Instance
from truetick.sim.instance import ProgramError as ProgramError

MAX_SEED = 1 << 53


class StartRefused(ValueError):
    """The rules did not accept a match's options or players."""


@dataclass(frozen=True)
class Effect:
    """Something for the server to apply to an account, once. `number` counts up in each seat."""

    seat: int
    number: int
    tick: int
    player: str
    kind: str
    name: str
    amount: int
    data: Any = None


@dataclass(frozen=True)
class Refusal:
    """A command that was undone, or with `command` "join", a player who was turned away."""

    seat: int
    number: int
    tick: int
    command: str
    reason: str


@dataclass(frozen=True)
class Status:
    tick: int
    finished: bool
    scores: list[int]
    seats: list[int]
    """The seats that are taken."""
    commands: list[int]
    """How many each seat has sent."""
    mid_tick: bool
    """Whether the log so far ends in pieces that no tick has followed."""


class Simulation:
    """Every call may raise ProgramError, or DeadlineError after `deadline` seconds."""

    def __init__(
        self,
        build: Build,
        seed: int,
        setup: Mapping[str, Any],
        deadline: float | None = None,
        on_print: Callable[[str], object] | None = None,
    ) -> None:
        if type(seed) is not int or not 0 <= seed < MAX_SEED:
            raise StartRefused(f"A seed is a whole number from 0 to 2**53, not {seed!r}")
        self.build = build
        self._machine: Any
        if build.folder and not build.wasm:
            from truetick.sim.cpython.machine import Machine

            self._machine = Machine(build.folder, build.generated, seed, on_print)
        else:
            self._machine = Instance(build.executable, seed, on_print or _discard, deadline)
        self.call: Callable[..., Any] = self._machine.call
        known = {key: setup[key] for key in ("options", "players", "room") if key in setup}
        if refusal := self.call("start_match", json.dumps(known).encode()):
            raise StartRefused(refusal)

    @property
    def tick(self) -> int:
        return int(self.call("current_tick"))

    def advance(self, log: bytes) -> int:
        """Applies a log (see `engine/frames.py`), and gives the tick that it reached."""
        return int(self.call("advance", bytes(log)))

    def status(self) -> Status:
        return Status(**json.loads(self.call("status")))

    def take_outputs(self) -> tuple[list[Effect], list[Refusal]]:
        """The effects and refusals since the last call."""
        taken = json.loads(self.call("take_outputs"))
        return [Effect(**e) for e in taken["effects"]], [Refusal(**r) for r in taken["refusals"]]

    def bot_log(self, name: str, seat: int) -> bytes:
        """The pieces that a bot, or with "" the game's first, would play now."""
        return bytes(self.call("bot_log", name, seat))

    def hash(self) -> str:
        """Sixteen hex digits; empty on the Python engine."""
        return str(self.call("state_hash"))

    def image(self) -> bytes:
        return bytes(self.call("state_image"))

    def load(self, image: bytes) -> None:
        """Becomes the match that an image of this same build was taken from."""
        self.call("load_image", bytes(image))

    def difference(self, image: bytes) -> str | None:
        """The first field in which an image differs from this match. ValueError for garbage."""
        from truetick.sim.decode import image_difference

        if not self.build.wasm:
            raise ValueError("The Python engine has no images to compare")
        return image_difference(self.build.module, self.image(), image)

    def game(self) -> Any:
        """A copy of the Game, as Python objects."""
        if not self.build.wasm:
            return self._machine.game()
        from truetick.sim.decode import read_global

        return read_global(self._machine, "truetick.engine.session", "game", self.build.classes)


def _discard(text: str) -> None:
    """What a game prints on a server goes nowhere."""
