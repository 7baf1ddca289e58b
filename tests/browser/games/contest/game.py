"""A match of one second, with one of everything that the arcade's pages show."""

from truetick import Achievement, Board, Canvas, Currency, Game, Item, Option, View, ui


class Contest(Game):
    title = "Contest"
    description = "Wait a second, and win."
    seats = (1, 2)
    currencies = [Currency("coins", "Coins", start=5)]
    items = [
        Item("double", "Doubler", "Twice the points.", price={"coins": 8}, kind="booster"),
        Item("crown", "Crown", "For the rich.", price={"coins": 900}, kind="unlock"),
    ]
    achievements = [
        Achievement("first", "First steps", "Finish a match."),
        Achievement("regular", "Regular", "Finish ten.", counter="matches", goal=10),
        Achievement("secret", "Behind the curtain", hidden=True),
    ]
    boards = [Board("score", "Best score")]
    options = [Option("length", ["short", "long"])]

    def update(self) -> None:
        if self.tick < (60 if self.option("length") == "short" else 60 * 600):
            return
        for player in self.players:
            player.score = 200 if "double" in player.boosters else 100
            player.earn("coins", 10)
            player.unlock("first")
            player.count("matches")
        self.finish()


class Screen(View):
    def draw(self, game: Contest, canvas: Canvas) -> None:
        canvas.circle(game.tick % 800, 300, 40, fill="gold")

    def hud(self, game: Contest) -> ui.Node:
        return ui.column(
            ui.text(f"{len(game.players)} playing"),
            ui.button("Take a break", on_click=self.ad_break),
        )
