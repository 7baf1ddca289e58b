"""Snakes and ladders with a choice: roll two dice, and move by the one that you pick."""

import random
from dataclasses import dataclass

from truetick import Game, Pad, Player, Refused, bot, command

SIDE = 7
GOAL = SIDE * SIDE - 1
JUMPS = {2: 16, 7: 21, 12: 26, 24: 37, 29: 43, 18: 4, 27: 13, 33: 19, 44: 30, 46: 25}
TURN_SECONDS = 20


@dataclass
class Moved:
    jump: int


class Ladders(Game):
    description = "Roll two dice and pick one. Climb the ladders, and miss the snakes."
    size = (560, 560)
    tick_rate = 20
    seats = (1, 4)
    controls = ()

    def __init__(self) -> None:
        self.squares: dict[int, int] = {}
        self.turn = 0
        self.dice: list[int] = []
        self.waited = 0
        if not self.in_room():
            self.add_bot()

    def join(self, player: Player) -> None:
        self.squares[player.seat] = 0

    def leave(self, player: Player) -> None:
        del self.squares[player.seat]

    def update(self) -> None:
        self.waited += 1
        if self.turn not in self.squares or self.waited > TURN_SECONDS * self.tick_rate:
            self.pass_turn()

    @command(unpredictable=True)
    def roll(self, player: Player) -> None:
        """The server supplies this command's randomness, so nobody can see a roll coming."""
        if player.seat != self.turn or self.dice:
            raise Refused("It is not your roll")
        self.dice = [random.randint(1, 6), random.randint(1, 6)]

    @command
    def move(self, player: Player, steps: int) -> None:
        if player.seat != self.turn or steps not in self.dice:
            raise Refused("Pick one of your dice")
        square = self.landing(player.seat, steps)
        self.emit(Moved(square - min(GOAL, self.squares[player.seat] + steps)))
        player.score = self.squares[player.seat] = square
        if square == GOAL:
            player.score = 100
            self.finish()
        self.pass_turn()

    def landing(self, seat: int, steps: int) -> int:
        square = min(GOAL, self.squares[seat] + steps)
        return JUMPS.get(square, square)

    def pass_turn(self) -> None:
        later = [seat for seat in self.squares if seat > self.turn]
        self.turn = min(later or list(self.squares) or [0])
        self.dice = []
        self.waited = 0


@bot
def greedy(game: Ladders, player: Player, pad: Pad) -> None:
    if game.turn == player.seat and game.waited % 16 == 15:
        if game.dice:
            pad.send(game.move, max(game.dice, key=lambda die: game.landing(player.seat, die)))
        else:
            pad.send(game.roll)
