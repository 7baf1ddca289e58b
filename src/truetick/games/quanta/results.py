"""The card at the end of a match."""

from elements import ELEMENTS, Element
from game import Quanta
from levels import LEVELS
from progress import TIERS, Progress
from table import tile

from truetick import View, ui

MOST_TILES = 5


class Results:
    def __init__(self, view: View, game: Quanta) -> None:
        self.view = view
        self.game = game
        self.tiers = game.progress.table()
        before = game.table_before
        self.won = [e for e in ELEMENTS if self.tiers[e.number - 1] > before[e.number - 1]]

    def node(self) -> ui.Node:
        view, game = self.view, self.game
        stars = [
            ui.text("★", style="star lit" if index < game.stars else "star") for index in range(3)
        ]
        is_kept = view.profile.load(Progress).tallies == game.progress.tallies
        return ui.screen(
            ui.panel(
                ui.text("Ranked" if game.ranked else f"Level {game.number}", style="eyebrow"),
                ui.heading(self.headline()),
                None if game.ranked else ui.row(*stars, style="center"),
                ui.row(
                    ui.text(f"{view.me.score:,} points", style="amount"),
                    amount("energy", "Quantum Energy", f"+{game.energy}"),
                    amount("strings", "Closed Strings", f"+{game.strings}").shown(game.strings > 0),
                    style="center wrap haul",
                ),
                self.elements(),
                self.choices().shown(not view.spectating),
                ui.text("Verified and saved" if is_kept and view.online else " ", style="kept"),
                style="results",
            ).at("center")
        )

    def headline(self) -> str:
        game = self.game
        if game.ranked:
            return f"You reached epoch {game.number}"
        if not game.stars:
            return "Out of time"
        return "A universe is born" if game.number == len(LEVELS) else "In balance"

    def elements(self) -> ui.Node | None:
        if not self.won:
            return None
        first = self.won[0]
        news = f"{len(self.won)} elements forged"
        if len(self.won) == 1:
            tier = self.tiers[first.number - 1]
            news = ("" if tier == 1 else TIERS[tier - 1] + " ") + first.name + " forged"
        tiles = [self.prize(element) for element in self.won[:MOST_TILES]]
        return ui.column(ui.row(*tiles, style="center"), ui.text(news), style="forged")

    def prize(self, element: Element) -> ui.Node:
        return tile(element, self.tiers[element.number - 1], lambda: self.open_menu(element.symbol))

    def choices(self) -> ui.Node:
        view, game = self.view, self.game
        goes_on = game.stars > 0 and game.number < len(LEVELS)
        again = ui.button(
            "Play again",
            on_click=lambda: view.start(mode="ranked") if game.ranked else self.play(game.number),
            style="grow" if goes_on else "grow primary",
        )
        onward = ui.button(
            "Next level", on_click=lambda: self.play(game.number + 1), style="primary"
        )
        return ui.column(
            onward.hotkey("Enter") if goes_on else None,
            ui.row(
                again if goes_on else again.hotkey("Enter"),
                ui.button("Store", on_click=lambda: self.open_menu("Store")),
                ui.button("Levels", on_click=lambda: self.open_menu("Levels")),
            ),
        )

    def play(self, level: int) -> None:
        # Level 0 is the furthest that is open, which a win in practice has not moved on.
        self.view.start(level=0 if level == self.game.progress.next_level else level)

    def open_menu(self, page: str) -> None:
        self.view.set_setting("page", page)
        self.view.quit()


def amount(icon: str, name: str, text: str) -> ui.Node:
    return ui.row(ui.image(icon, alt=name, size=22), ui.text(text), style="amount")
