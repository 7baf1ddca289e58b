"""The screen: what one player sees and hears. It gets a copy of the game."""

from game import FIELD, RADIUS, SECONDS, SOW_PRICE, Picked, Scramble

from truetick import Canvas, Particles, Sound, View, ui

COLORS = ["#ff7a6b", "#5ec8ff", "#ffd45e", "#b99bff"]
GEM = "M0 -14 L12 -4 L0 14 L-12 -4 Z"
PING = Sound("bell", 990, seconds=0.2)


class Screen(View):
    def __init__(self) -> None:
        self.sparks = Particles("spark")

    def on_picked(self, event: Picked) -> None:
        self.sparks.burst(event.position.x, event.position.y, 14, COLORS[event.seat], speed=240)
        self.audio.play(PING, volume=1.0 if event.seat == self.me.seat else 0.3)

    def draw(self, game: Scramble, canvas: Canvas) -> None:
        canvas.rect(0, 0, FIELD.width, FIELD.height, "#203a43", radius=24)
        for gem in game.gems:
            with canvas.at(gem.x, gem.y):
                canvas.shape(GEM, "#7dffc4", stroke="white", line_width=2)
        for player in game.players:
            at = game.runners[player.seat].position
            # A key smooths its movement, and eases it after a correction from the server.
            with canvas.at(at.x, at.y, key=player.seat):
                canvas.circle(0, 0, RADIUS, COLORS[player.seat])
                canvas.text(str(player.score), 0, 0, "#10131c", bold=True)
                canvas.text("You" if player is self.me else player.name, 0, -RADIUS - 14, size=16)
        self.sparks.draw(canvas)

    def hud(self, game: Scramble) -> ui.Node:
        sow = ui.button(f"Sow gems ({SOW_PRICE})", on_click=lambda: self.send(game.sow))
        return ui.screen(
            ui.text(SECONDS - game.tick // game.tick_rate, style="big").at("top"),
            sow.hotkey("e").at("top-left"),
        )
