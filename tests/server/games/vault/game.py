"""A game whose commands do, on request, each thing that the server has to handle."""

from dataclasses import dataclass

from truetick import Achievement, Board, Currency, Game, Item, Option, Player, Refused, command


@dataclass
class Progress:
    level: int = 0


class Vault(Game):
    seats = (1, 4)
    save_format = Progress
    options = [Option("mode", ["plain", "race", "daily", "secret"])]
    currencies = [Currency("gold", "Gold", start=100)]
    items = [
        Item("potion", "Potion", price={"gold": 10}),
        Item("shield", "Shield", price={"gold": 5}, kind="booster"),
        Item("key", "Key", price={"gold": 30}, kind="unlock"),
        Item("crown", "Crown", kind="unlock"),
    ]
    achievements = [
        Achievement("first", "First", reward={"gold": 7}),
        Achievement("miner", "Miner", counter="dug", goal=10),
    ]
    boards = [
        Board("high", "High", options={"mode": "plain"}),
        Board("fast", "Fast", order="lower", options={"mode": "race"}, periods=["all"]),
        Board("today", "Today", options={"mode": "daily"}, periods=["daily"], daily_seed=True),
    ]

    def __init__(self) -> None:
        self.stuck = False
        self.divisor = 1

    def join(self, player: Player) -> None:
        if self.option("mode") == "secret" and not player.owns("key"):
            raise Refused("That mode needs the key")
        player.score = 1000 * len(player.boosters)

    def update(self) -> None:
        while self.stuck:
            self.divisor = self.divisor % 7 + 1
        for player in self.players:
            player.score += int(player.held("fire")) // self.divisor

    @command
    def score(self, player: Player, points: int) -> None:
        player.score += points

    @command
    def dig(self, player: Player, gold: int) -> None:
        player.earn("gold", gold)
        player.count("dug", gold)

    @command
    def pay(self, player: Player, gold: int) -> None:
        player.spend("gold", gold)

    @command
    def win(self, player: Player) -> None:
        player.unlock("first")

    @command
    def climb(self, player: Player) -> None:
        progress = player.load(Progress)
        progress.level += 1
        player.score += progress.level
        player.save(progress)

    @command
    def end(self, player: Player) -> None:
        self.finish()

    @command
    def hang(self, player: Player) -> None:
        self.stuck = True

    @command
    def crash(self, player: Player) -> None:
        self.divisor = 0
