"""A game that takes every kind of input, holds every kind of state, and never raises."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from truetick import Axis, Control, Game, Motion, Player, Pointer, Vec2, command


class Ware(Enum):
    SILK = 1
    SALT = 2


@dataclass
class Stall:
    place: Vec2
    ware: Ware
    next: "Stall | None" = None


def days() -> Iterator[int]:
    day = 0
    while True:
        day += 1
        yield day


class Bazaar(Game):
    seats = (1, 2)
    controls = [Control("fire"), Control("left"), Axis("steer"), Pointer(path=True), Motion()]

    def __init__(self) -> None:
        self.stalls = [Stall(Vec2(1, 2), Ware.SILK), Stall(Vec2(3, 4), Ware.SALT)]
        self.stalls[0].next = self.stalls[1]
        self.cries: deque[str] = deque(["Zoë", "🐉"])
        self.prices: dict[str, int | float] = {"silk": 3, "salt": 0.5}
        self.visited = {(0, 0)}
        self.seal = b"wax"
        self.calendar = days()
        self.on_day = lambda day: day + len(self.stalls)

    def update(self) -> None:
        self.on_day(next(self.calendar))
        for player in self.players:
            player.score += player.held("fire") + len(self.seal)

    @command
    def cry(self, player: Player, words: str, loud: bool) -> None:
        self.cries.append(words)

    @command
    def stock(self, player: Player, stall: Stall, ware: Ware, price: float) -> None:
        stall.ware = ware
        self.prices[ware.name] = price

    @command
    def visit(self, player: Player, cell: tuple[int, int]) -> None:
        self.visited.add(cell)
