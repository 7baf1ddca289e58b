"""The rules. More than one seat makes it an online game, with no network code here."""

import random
from dataclasses import dataclass

from truetick import Game, Pad, Player, Rect, Refused, Vec2, bot, command

FIELD = Rect(0, 0, 720, 720)
SECONDS = 60
RADIUS = 22
SOW_PRICE = 3


@dataclass
class Runner:
    position: Vec2
    velocity: Vec2


@dataclass
class Picked:
    """An event. Each screen gets it once, however often the tick is run again."""

    position: Vec2
    seat: int


def somewhere() -> Vec2:
    return Vec2(random.uniform(40, FIELD.width - 40), random.uniform(40, FIELD.height - 40))


class Scramble(Game):
    title = "Scramble"
    description = "Race your friends to the gems, and barge them out of the way."
    size = (FIELD.width, FIELD.height)
    seats = (1, 4)

    def __init__(self) -> None:
        self.runners: dict[int, Runner] = {}
        self.gems = [somewhere() for _ in range(5)]
        self.after(SECONDS, self.finish)

    def join(self, player: Player) -> None:
        self.runners[player.seat] = Runner(somewhere(), Vec2())

    def leave(self, player: Player) -> None:
        del self.runners[player.seat]

    def update(self) -> None:
        for player in self.players:
            self.run(player, self.runners[player.seat])
        if len(self.gems) < 5:
            self.gems.append(somewhere())

    def run(self, player: Player, runner: Runner) -> None:
        across = player.held("right") - player.held("left")
        push = Vec2(across, player.held("down") - player.held("up")).normalized()
        for other in self.runners.values():
            if other is not runner and other.position.distance_to(runner.position) < 2 * RADIUS:
                push += (runner.position - other.position).normalized() * 6
        runner.velocity = runner.velocity * 0.9 + push * 0.7
        runner.position = FIELD.inflated(-RADIUS).nearest(runner.position + runner.velocity)
        for gem in list(self.gems):
            if gem.distance_to(runner.position) < RADIUS + 12:
                self.gems.remove(gem)
                player.score += 1
                self.emit(Picked(gem, player.seat))

    @command
    def sow(self, player: Player) -> None:
        """A command runs exactly once. Refused undoes it, and tells the player why."""
        if player.score < SOW_PRICE:
            raise Refused(f"Sowing costs {SOW_PRICE} gems")
        player.score -= SOW_PRICE
        self.gems += [somewhere() for _ in range(8)]


@bot
def gatherer(game: Scramble, player: Player, pad: Pad) -> None:
    """Heads for the nearest gem. It plays in tests, and can fill an empty seat."""
    here = game.runners[player.seat].position
    way = min(game.gems, key=here.distance_to, default=here) - here
    pushes = {"left": way.x < -8, "right": way.x > 8, "up": way.y < -8, "down": way.y > 8}
    pad.hold(*[name for name, wanted in pushes.items() if wanted])
