"""A game for rooms, which nothing that a random bot sends can stop."""

from truetick import Game


class Tally(Game):
    seats = (1, 4)

    def update(self) -> None:
        for player in self.players:
            player.score += int(player.held("fire"))
