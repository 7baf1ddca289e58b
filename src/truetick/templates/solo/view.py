"""The screen: what one player sees and hears. It gets a copy of the game."""

from game import BASKET_Y, HEIGHT, WIDTH, Caught, Starfall

from truetick import Canvas, Particles, Sound, View, ui

STAR = "M0 -18 L5 -6 L18 -6 L8 3 L11 16 L0 8 L-11 16 L-8 3 L-18 -6 L-5 -6 Z"
BASKET = "M-48 -10 H48 Q44 28 0 28 Q-44 28 -48 -10 Z"
CHIME = Sound("bell", 880, to=1320, seconds=0.25)
BOOM = Sound("noise", 900, to=80, seconds=0.5)


class Screen(View):
    def __init__(self) -> None:
        self.sparks = Particles("glow", gravity=300)

    def on_caught(self, event: Caught) -> None:
        color = "tomato" if event.is_bomb else "gold"
        self.sparks.burst(event.position.x, event.position.y, 24, color, speed=260, size=7)
        self.audio.play(BOOM if event.is_bomb else CHIME)
        if event.is_bomb:
            self.camera.shake(14)

    def draw(self, game: Starfall, canvas: Canvas) -> None:
        canvas.rect(0, 0, WIDTH, HEIGHT, "#1b2150")
        canvas.ellipse(WIDTH / 2, HEIGHT + 60, WIDTH, 110, "#2c6b5b")
        for drop in game.drops:
            # A key makes it move smoothly at any frame rate.
            with canvas.at(drop.position.x, drop.position.y, angle=drop.position.y / 90, key=drop):
                if drop.is_bomb:
                    canvas.line(0, 0, 0, -23, "orange", line_width=4)
                    canvas.circle(0, 0, 15, "#111", stroke="tomato", line_width=3)
                else:
                    canvas.shape(STAR, "gold")
        with canvas.at(game.basket, BASKET_Y, key="basket"):
            canvas.shape(BASKET, "#d9a066", stroke="#8a5a2b", line_width=4)
        self.sparks.draw(canvas)

    def hud(self, game: Starfall) -> ui.Node:
        return ui.screen(
            ui.text(f"Score {self.me.score}", style="big").at("top-left"),
            ui.text("♥" * game.lives, style="big").label(f"{game.lives} lives").at("top"),
        )
