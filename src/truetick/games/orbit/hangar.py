"""The menu between matches: boosters for stardust, and a choice of mode."""

import sky
from catalogue import ITEMS, STARDUST
from sounds import CALM, PICKUP

from truetick import Canvas, Menu, Shop, ui


class Hangar(Menu):
    label = "Hangar"
    background = sky.SPACE
    fit = "expand"

    def __init__(self) -> None:
        self.shop = Shop(self, STARDUST, ITEMS, PICKUP)
        self.camera.look_at(0, 0)
        self.camera.zoom_to(3)
        self.audio.music(CALM, volume=0.4)

    def draw(self, canvas: Canvas) -> None:
        sky.draw_stars(canvas)
        sky.draw_planet(canvas, self.time, self.profile.owns("moon"))

    def hud(self) -> ui.Node:
        return ui.screen(
            ui.panel(
                ui.row(ui.heading("Hangar", style="grow"), self.shop.purse()),
                self.shop.shelves(),
                ui.row(
                    self.launch("Classic", "classic", style="primary grow"),
                    self.launch("Blitz: 90 seconds", "blitz", style="grow"),
                ),
                style="hangar",
            ).at("center")
        )

    def launch(self, label: str, mode: str, style: str) -> ui.Node:
        return ui.button(
            label, on_click=lambda: self.start(mode=mode, boosters=self.shop.boosters), style=style
        )
