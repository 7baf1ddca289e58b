"""The menu between matches: a choice of lawn, and things to buy with stars."""

import scenery
from catalogue import ITEMS, Records
from lawns import LAWNS, center_of
from sounds import COINS, STROLL

from truetick import Canvas, Item, Menu, ui


class Basket(Menu):
    label = "Lawns and shop"
    background = scenery.HEDGE
    fit = "cover"

    def __init__(self) -> None:
        self.lawn = "meadow"
        self.audio.music(STROLL, volume=0.4)

    def draw(self, canvas: Canvas) -> None:
        lawn = LAWNS[self.lawn]
        scenery.frame_lawn(canvas)
        scenery.draw_lawn(canvas, lawn, self.profile.owns("blue"))
        scenery.stand(canvas, "cake", center_of(lawn.cake), 90)

    def hud(self) -> ui.Node:
        boosters = [
            item.id for item in ITEMS if item.kind == "booster" and self.profile.owns(item.id)
        ]
        return ui.screen(
            ui.panel(
                ui.row(
                    ui.heading("Where shall we eat?", style="grow"),
                    ui.image("star", alt="Stars", size=28),
                    ui.text(self.profile.balance("stars"), style="big"),
                ),
                ui.grid(*[self.choice(name) for name in LAWNS], columns=3),
                ui.row(
                    ui.button(
                        "Lay the blanket",
                        on_click=lambda: self.start(lawn=self.lawn, boosters=boosters),
                        style="primary grow",
                    ),
                    ui.button(
                        "Find company", on_click=lambda: self.quick_match(lawn=self.lawn)
                    ).shown(self.online),
                ),
                ui.text("Each wave that you clear earns a star.", style="small muted"),
                ui.grid(*[self.shelf(item) for item in ITEMS], style="shelves"),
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

    def shelf(self, item: Item) -> ui.Node:
        owned, price = self.profile.balance(item.id), item.price["stars"]
        kept = item.kind == "unlock" and owned > 0
        return ui.row(
            ui.image(item.icon, size=40),
            ui.column(
                ui.text(
                    f"{item.name} × {owned}" if owned and not kept else item.name, style="title"
                ),
                ui.text(item.description, style="small muted"),
                style="about grow",
            ),
            ui.button(
                "Yours" if kept else str(price),
                icon="star",
                on_click=lambda: self.purchase(item),
                disabled=kept or self.profile.balance("stars") < price,
            ).label(f"Buy {item.name} for {price} stars"),
        )

    def purchase(self, item: Item) -> None:
        self.buy(item.id)
        self.audio.play(COINS)
