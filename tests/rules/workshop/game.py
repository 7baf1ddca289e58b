"""A game that uses every kind of command, effect and save."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from truetick import (
    DEFAULT_CONTROLS,
    Achievement,
    Axis,
    Currency,
    Entity,
    Game,
    Item,
    Option,
    Pad,
    Player,
    Pointer,
    Refused,
    Scene,
    Vec2,
    asset_text,
    bot,
    command,
)

made = 0


class Wood(Enum):
    OAK = 1
    ASH = 2


@dataclass
class Shelf:
    label: str
    height: float = 1.0


@dataclass
class Progress:
    visits: int = 0
    favourite: Wood = Wood.OAK
    nickname: str | None = None
    stock: dict[int, list[Wood]] = field(default_factory=dict)
    seen: set[str] = field(default_factory=set)
    shelves: list[Shelf] = field(default_factory=list)
    home: Vec2 = field(default_factory=lambda: Vec2(1.0, 2.0))
    best: tuple[int, bool] = (0, False)


@dataclass
class Built:
    wood: Wood


class Chair(Entity):
    def __init__(self, wood: Wood, at: Vec2) -> None:
        self.wood = wood
        self.position = at
        self.radius = 5.0
        self.bumps = 0

    def added(self) -> None:
        self.emit(Built(self.wood))

    def collide(self, other: Entity) -> None:
        self.bumps += 1


class Ledger:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def on_built(self, event, sender: Chair):
        self.lines.append(f"{event.wood.name} at {sender.position.x}")


def serial_numbers() -> Iterator[int]:
    number = 100
    while True:
        number += 1
        yield number


class Workshop(Game):
    seats = (1, 3)
    controls = [*DEFAULT_CONTROLS, Axis("steer", negative="left", positive="right"), Pointer()]
    options = [Option("length", [600, 20, 1_000_000]), Option("mode", ["calm", "closed"])]
    currencies = [Currency("gold", "Gold", start=10)]
    items = [Item("glue", "Glue", price={"gold": 3})]
    achievements = [Achievement("busy", "Busy", counter="chairs", goal=2)]
    save_format = Progress

    def __init__(self) -> None:
        self.scene = Scene()
        self.ledger = Ledger()
        self.scene.listen(self.ledger)
        self.serials = serial_numbers()
        self.notes: list[str] = []
        self.rolls: list[int] = []
        self.plan = asset_text("level1.txt").split("\n")
        self.steering = 0.0
        self.presses = 0

    def join(self, player: Player) -> None:
        self.notes.append(f"hello {player.name}")
        if self.option("mode") == "closed" or player.name == "Mallory":
            raise Refused("We are closed")

    def leave(self, player: Player) -> None:
        self.notes.append(f"bye {player.name}")

    def update(self) -> None:
        self.scene.update()
        for player in self.players:
            player.score += player.held("fire")
            self.presses += player.pressed("fire")
            self.steering += player.axis("steer")
            if player.held("up") and player.held("down") and player.name == "Clumsy":
                self.rolls.append(1 // (self.tick - self.tick))
        if self.tick + 1 == self.option_int("length"):
            self.finish()

    @command
    def build(self, player: Player, wood: Wood, at: Vec2) -> None:
        global made
        made += 1
        self.rolls.append(random.randrange(1000))
        self.scene.add(Chair(wood, at))
        player.count("chairs")
        player.spend("gold", 4)
        self.notes.append(f"chair {made}")

    @command
    def burn(self, player: Player, chair: Chair) -> None:
        chair.remove()

    @command
    def stamp(self, player: Player, fail: bool = False) -> None:
        self.notes.append(f"serial {next(self.serials)}")
        if fail:
            raise KeyError("ink")

    @command
    def note(
        self, player: Player, text: str, size: float, cells: list[tuple[int, int]], n: int | None
    ) -> None:
        self.notes.append(f"{text} {size} {cells} {n}")

    @command(unpredictable=True)
    def roll(self, player: Player) -> None:
        self.rolls.append(random.randrange(1_000_000))

    @command
    def keep(self, player: Player) -> None:
        progress = player.load(Progress)
        progress.visits += 1
        progress.seen.add("bench")
        progress.stock.setdefault(7, []).append(Wood.ASH)
        player.save(progress)


@bot
def eager(game: Workshop, player: Player, pad: Pad) -> None:
    pad.hold("fire")
    if game.tick == 5:
        pad.send(game.build, Wood.ASH, Vec2(random.random(), 0.0))
