"""The title, shown over the game for a moment."""

from truetick import Overlay, Tune, Vec2, Voice, ui

SECONDS = 1.4
FADE = 0.5
CHIME = Tune(420, Voice("C5 E5 G5 C6 - -", "pluck", echo=0.4))


class Splash(Overlay):
    def __init__(self) -> None:
        self.left = SECONDS
        self.audio.play(CHIME)

    def update(self, dt: float) -> None:
        self.left -= dt
        if self.left <= 0:
            self.pop()

    def pointer_down(self, at: Vec2) -> None:
        self.left = min(self.left, FADE / 2)

    def key_down(self, key: str) -> None:
        self.left = min(self.left, FADE / 2)

    def hud(self) -> ui.Node:
        title = ui.column(
            ui.image("shake", alt="", size=140),
            ui.heading("Dice"),
            ui.text("Never lose one again"),
            style="splash",
        )
        return ui.screen(title.css("opacity", f"{int(100 * min(1.0, self.left / FADE))}%"))
