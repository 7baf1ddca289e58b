"""A game for the tests of rooms, with one command for each thing that a room must cope with."""

import random
from dataclasses import dataclass

from truetick import Canvas, Currency, Game, Option, Pad, Player, Refused, View, bot, command


@dataclass
class Enemy:
    x: float
    hp: int


class Tally(Game):
    tick_rate = 60
    seats = (1, 2)
    currencies = [Currency("gold", "Gold")]
    options = [Option("mode", ["open", "shut"])]

    def __init__(self) -> None:
        self.enemies = [Enemy(100.0 * index, 12) for index in range(5)]
        self.rolls: list[int] = []
        self.fault = ""
        self.presses = 0

    def join(self, player: Player) -> None:
        if self.option("mode") == "shut" and player.seat > 0:
            raise Refused("The gate is shut")

    def update(self) -> None:
        for player in self.players:
            self.enemies[player.seat].x += player.held("right") - player.held("left")
            self.presses += player.pressed("fire")
        self.enemies[4].x = random.uniform(0, 800)
        if self.fault == "raise":
            raise ValueError("the rules broke")
        while self.fault == "loop":
            self.presses ^= 1

    @command
    def add(self, player: Player, amount: int) -> None:
        if amount > 100:
            raise Refused("Too much")
        player.score += amount
        player.earn("gold", amount)

    @command(unpredictable=True)
    def roll(self, player: Player) -> None:
        self.rolls.append(random.randrange(1 << 40))

    @command
    def end(self, player: Player) -> None:
        self.finish()

    @command
    def spoil(self, player: Player, fault: str) -> None:
        self.fault = fault

    @command
    def move(self, player: Player, x: float) -> None:
        self.enemies[2].x = x


@bot
def adder(game: Tally, player: Player, pad: Pad) -> None:
    pad.send(game.add, 1)


class Screen(View):
    def draw(self, game: Tally, canvas: Canvas) -> None:
        for enemy in game.enemies:
            canvas.circle(enemy.x, 300, enemy.hp, fill="gold")
