"""An endless world of two zones, for the tests of travel and of rooms at rest."""

from dataclasses import dataclass

from truetick import Game, Player, Refused, command


@dataclass
class Bag:
    gems: int = 0


class Realm(Game):
    tick_rate = 20
    seats = (1, 2)
    endless = True
    zones = ["town", "cave"]
    save_format = Bag

    def __init__(self) -> None:
        self.ground = 10
        self.zone = self.option("zone")

    def join(self, player: Player) -> None:
        player.score = player.load(Bag).gems

    @command
    def take(self, player: Player) -> None:
        if not self.ground:
            raise Refused("There are no more")
        self.ground -= 1
        player.score += 1
        player.save(Bag(player.score))

    @command
    def go(self, player: Player, zone: str) -> None:
        player.travel(zone)
