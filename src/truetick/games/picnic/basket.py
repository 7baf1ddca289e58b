"""The menu between matches: a choice of lawn, and things to buy with stars."""

import scenery
from catalogue import ITEMS, STARS, Records
from lawns import LAWNS, center_of
from sounds import COINS, STROLL

from truetick import Canvas, Menu, Shop, ui


class Basket(Menu):
    label = "Lawns & shop"
    background = scenery.HEDGE
    fit = "cover"

    def __init__(self) -> None:
        self.lawn = "meadow"
        self.shop = Shop(self, STARS, ITEMS, COINS)
        self.audio.music(STROLL, volume=0.4)

    def draw(self, canvas: Canvas) -> None:
        lawn = LAWNS[self.lawn]
        scenery.frame_lawn(canvas)
        scenery.draw_lawn(canvas, lawn, self.profile.owns("blue"))
        scenery.stand(canvas, "cake", center_of(lawn.cake), 90)

    def hud(self) -> ui.Node:
        return ui.screen(
            ui.panel(
                ui.row(ui.heading("Where shall we eat?", style="grow"), self.shop.purse()),
                ui.grid(*[self.choice(name) for name in LAWNS], columns=3),
                ui.row(
                    ui.button(
                        "Lay the blanket",
                        on_click=lambda: self.start(lawn=self.lawn, boosters=self.shop.boosters),
                        style="primary grow",
                    ),
                    ui.button(
                        "Find company", on_click=lambda: self.quick_match(lawn=self.lawn)
                    ).shown(self.online),
                ),
                ui.text("Each wave that you clear earns a star.", style="small muted"),
                self.shop.shelves(),
                style="basket",
            ).at("center")
        )

    def choice(self, name: str) -> ui.Node:
        best = self.profile.load(Records).best.get(name, 0)
        return ui.button(
            LAWNS[name].name,
            ui.text(f"Best: wave {best}" if best else LAWNS[name].about, style="small muted"),
            on_click=lambda: self.choose(name),
            selected=name == self.lawn,
            style="lawn",
        )

    def choose(self, name: str) -> None:
        self.lawn = name
