import random
from dataclasses import dataclass

from truetick import Canvas, Game, Player, Refused, View, command, ui


@dataclass
class Coin:
    x: float
    y: float


class Catch(Game):
    title = "Catch"
    size = (800, 600)
    tick_rate = 60
    seats = (1, 4)

    def __init__(self) -> None:
        self.coins: list[Coin] = []
        self.baskets: dict[int, float] = {}

    def join(self, player: Player) -> None:
        self.baskets[player.seat] = 400.0

    def update(self) -> None:
        if self.tick % 30 == 0:
            self.coins.append(Coin(random.uniform(0, 800), 0.0))
        for coin in self.coins:
            coin.y += 4
        for player in self.players:
            self.baskets[player.seat] += 6 * (player.held("right") - player.held("left"))
            x = self.baskets[player.seat]
            player.score += sum(c.y >= 580 and abs(c.x - x) < 40 for c in self.coins)
        self.coins = [c for c in self.coins if c.y < 580]
        if self.tick == 60 * 60:
            self.finish()

    @command
    def shower(self, player: Player, x: float) -> None:
        if player.score < 5:
            raise Refused("A shower costs 5 coins")
        player.score -= 5
        self.coins += [Coin(x + 20 * i, 0.0) for i in range(-4, 5)]


class Screen(View):
    def draw(self, game: Catch, canvas: Canvas) -> None:
        for coin in game.coins:
            canvas.circle(coin.x, coin.y, 8, fill="gold")
        for x in game.baskets.values():
            canvas.rect(x - 40, 580, 80, 12, fill="white")

    def hud(self, game: Catch) -> ui.Node:
        return ui.row(
            ui.text(f"Score {self.me.score}"),
            ui.button("Shower", on_click=lambda: self.send(game.shower, 400.0)),
        )
