"""A long HUD, in which one row changes in each tick."""

from truetick import Game, Option, View, ui


class Roster(Game):
    options = [Option("rows", [200, 2000])]

    def __init__(self) -> None:
        self.points = [0] * self.option_int("rows")

    def update(self) -> None:
        self.points[self.tick % len(self.points)] += 1


class Screen(View):
    def hud(self, game: Roster) -> ui.Node:
        rows = [ui.row(ui.text(f"Player {n}"), ui.text(p)) for n, p in enumerate(game.points)]
        return ui.column(*rows)
