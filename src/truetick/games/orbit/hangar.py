"""The menu between matches: boosters for stardust, and a choice of mode."""

import sky
from catalogue import ITEMS
from sounds import CALM, PICKUP

from truetick import Canvas, Item, Menu, ui


class Hangar(Menu):
    label = "Boosters and modes"
    background = sky.SPACE
    fit = "expand"

    def __init__(self) -> None:
        self.left_behind: set[str] = set()
        self.camera.look_at(0, 0)
        self.camera.zoom_to(3)
        self.audio.music(CALM, volume=0.4)

    def draw(self, canvas: Canvas) -> None:
        sky.draw_stars(canvas)
        sky.draw_planet(canvas, self.time, self.profile.owns("moon"))

    def hud(self) -> ui.Node:
        boosters = [item.id for item in ITEMS if self.packed(item)]
        return ui.screen(
            ui.panel(
                ui.row(
                    ui.heading("Hangar", style="grow"),
                    ui.image("stardust", alt="Stardust", size=26),
                    ui.text(self.profile.balance("stardust"), style="big"),
                ),
                ui.grid(*[self.shelf(item) for item in ITEMS], style="shelves"),
                ui.row(
                    ui.button(
                        "Classic",
                        on_click=lambda: self.start(boosters=boosters),
                        style="primary grow",
                    ),
                    ui.button(
                        "Blitz: 90 seconds",
                        on_click=lambda: self.start(mode="blitz", boosters=boosters),
                        style="grow",
                    ),
                ),
                style="hangar",
            ).at("center")
        )

    def shelf(self, item: Item) -> ui.Node:
        owned, price = self.profile.balance(item.id), item.price["stardust"]
        kept = item.kind == "unlock" and owned > 0
        return ui.row(
            ui.image(item.icon, size=44),
            ui.column(
                ui.text(item.name, style="name"),
                ui.text(item.description, style="small muted"),
                ui.toggle(
                    f"Use one of {owned}",
                    self.packed(item),
                    on_change=lambda on: self.pack(item, on),
                ).shown(item.kind == "booster" and owned > 0),
                style="grow",
            ),
            ui.button(
                "Yours" if kept else str(price),
                icon="stardust",
                on_click=lambda: self.purchase(item),
                disabled=kept or self.profile.balance("stardust") < price,
            ).label(f"Buy {item.name} for {price} stardust"),
            style="shelf",
        )

    def packed(self, item: Item) -> bool:
        owned = item.kind == "booster" and self.profile.owns(item.id)
        return owned and item.id not in self.left_behind

    def pack(self, item: Item, wanted: bool) -> None:
        if wanted:
            self.left_behind.discard(item.id)
        else:
            self.left_behind.add(item.id)

    def purchase(self, item: Item) -> None:
        self.buy(item.id)
        self.audio.play(PICKUP)
