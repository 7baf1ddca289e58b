"""Stars, records and achievements. The server grants them from its own run of the match."""

from catalogue import Records
from events import Bitten, Built, CakeEaten, Squashed, WaveCleared, WaveStarted
from lawns import Cell
from towers import Kind, Tower
from waves import WAVES

from truetick import Game


class Rewards:
    def __init__(self, game: Game, towers: dict[Cell, Tower]) -> None:
        self.game = game
        self.towers = towers
        self.whole = True
        self.tally: dict[str, int] = {}

    def on_bitten(self, event: Bitten) -> None:
        self.whole = False

    def on_built(self, event: Built) -> None:
        if event.tower.upgrade_price is None:
            self.unlock("gold")
        if len({tower.kind for tower in self.towers.values()}) == len(Kind):
            self.unlock("spread")

    def on_squashed(self, event: Squashed) -> None:
        self.count("bugs")
        if event.bug.species.boss:
            self.count("bosses")

    def on_wave_started(self, event: WaveStarted) -> None:
        if event.bonus > 0:
            self.count("early")

    def on_wave_cleared(self, event: WaveCleared) -> None:
        lawn = self.game.option("lawn")
        if event.number in (5, 15, 40):
            self.unlock(f"wave{event.number}")
        if event.number == len(WAVES):
            self.unlock(lawn)
        if event.number == 10 and self.whole:
            self.unlock("whole")
        if len(self.game.players) > 1:
            self.unlock("together")
        for player in self.game.players:
            player.earn("stars")
            records = player.load(Records)
            if event.number > records.best.get(lawn, 0):
                records.best[lawn] = event.number
                player.save(records)
        self.hand_in_tally()

    def on_cake_eaten(self, event: CakeEaten) -> None:
        self.hand_in_tally()

    def count(self, counter: str) -> None:
        self.tally[counter] = self.tally.get(counter, 0) + 1

    def hand_in_tally(self) -> None:
        for player in self.game.players:
            for counter, amount in self.tally.items():
                player.count(counter, amount)
        self.tally.clear()

    def unlock(self, achievement: str) -> None:
        for player in self.game.players:
            player.unlock(achievement)
