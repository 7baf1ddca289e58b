"""The menu: a sheet of paper that pulls down, with Credits and Usage on either side of it."""

from collections.abc import Callable

from effects import Effects
from game import COLOURS, Dice
from shapes import SIDES

from truetick import Sound, View, ui
from truetick.engine.gl import css

CREDITS, OPTIONS, USAGE = -1, 0, 1
RUSTLE = Sound("noise", 1200, to=4200, seconds=0.16, volume=0.12)
LESSONS = [
    ("shake", "Shake the phone to roll. Harder shakes roll harder."),
    ("tilt", "Tilt it, and the dice slide."),
    ("fling", "Or drag and let go to fling them. Space rolls too."),
    ("hold", "Tap a die to hold it, or press 1 to 9. Again lets it go."),
]


class Paper:
    def __init__(self, view: View, effects: Effects) -> None:
        self.view = view
        self.effects = effects
        self.open = False
        self.page = OPTIONS

    @property
    def pips(self) -> bool:
        return self.view.setting("marks") != "numbers"

    def swipe(self, way: str) -> None:
        self.view.audio.play(RUSTLE)
        if way in ("up", "down"):
            self.open = way == "down"
            self.page = OPTIONS if self.open else self.page
        else:
            self.page = max(CREDITS, min(USAGE, self.page + (1 if way == "left" else -1)))

    def turn(self, label: str, way: str) -> ui.Node:
        return ui.button(label, on_click=lambda: self.swipe(way), style="turn")

    def tab(self) -> ui.Node:
        button = self.turn("Menu ▾", "down").hotkey("m").on_swipe(self.swipe)
        return ui.row(button, style="tab").shown(not self.open)

    def sheet(self, game: Dice) -> ui.Node:
        pages = [self.credits(), self.options(game), self.usage()]
        strip = ui.row(
            *[
                ui.panel(*page, style="page here" if n - 1 == self.page else "page")
                for n, page in enumerate(pages)
            ],
            style="pages",
        )
        turns = ui.row(
            self.turn("‹ Back" if self.page == USAGE else "‹ Credits", "right")
            .css("visibility", "hidden" if self.page == CREDITS else "inherit"),
            self.turn("Close ▴", "up").hotkey("m" if self.open else ""),
            self.turn("Back ›" if self.page == CREDITS else "Usage ›", "left")
            .css("visibility", "hidden" if self.page == USAGE else "inherit"),
            style="turns",
        )  # fmt: skip
        return ui.panel(
            strip.css("--page", str(self.page)), turns, style="paper open" if self.open else "paper"
        ).on_swipe(self.swipe)

    def options(self, game: Dice) -> list[ui.Node]:
        view = self.view

        def item(label: str, action: Callable[[], None]) -> ui.Node:
            return ui.button(label, on_click=action, style="item")

        def adder(sides: int) -> ui.Node:
            return item(f"d{sides}", lambda: view.send(game.add, sides)).label(f"Add a d{sides}")

        def choose(text: str) -> None:
            view.send(game.choose, text)

        def switch_marks() -> None:
            view.set_setting("marks", "numbers" if self.pips else "pips")

        swatch = ui.text("", style="swatch").css("background-color", css(COLOURS[game.colour]))
        rolls = [
            ui.row(
                ui.text(roll.total, style="sum"),
                ui.text(", ".join([str(value) for value in roll.values]), style="grow"),
                ui.text(f"{roll.thrower} {roll.dice}", style="muted"),
            ).keyed(roll.count)
            for roll in reversed(game.history if self.open else [])
        ]
        nothing = ui.text("Nothing rolled yet", style="muted")
        return [
            ui.heading("Add a die"),
            ui.grid(*[adder(sides) for sides in SIDES], columns=6),
            ui.text_input("Or type a set", value=game.notation, on_submit=choose, max_length=60),
            ui.grid(
                ui.button(
                    "Colour", swatch, on_click=lambda: view.send(game.recolour), style="item"
                ),
                item("Marks: pips" if self.pips else "Marks: numbers", switch_marks),
                item("Effect: " + self.effects.chosen, self.effects.choose_next),
                item("Reset", lambda: view.send(game.reset)),
                columns=2,
            ),
            ui.column(ui.heading("History"), *(rolls or [nothing]), style="rolls"),
        ]

    def usage(self) -> list[ui.Node]:
        lessons = [ui.row(ui.image(name, alt="", size=72), ui.text(text)) for name, text in LESSONS]
        return [ui.heading("Usage"), *lessons]

    def credits(self) -> list[ui.Node]:
        return [
            ui.heading("Credits"),
            ui.image("hold", alt="", size=110),
            ui.text("Written in Python with Truetick, and drawn with three.js."),
            ui.text("No number is picked in advance. The dice tumble, and we read what lies up."),
        ]
