from game import FLAG, SOLIDS, SPIKES, TILE, WORLD, Happened, Platformer

from truetick import Canvas, Particles, Sound, View, clamp, ui

COLORS = ["#e8503a", "#7048e8"]
SOUNDS = {
    "jump": Sound("square", 280, to=560, seconds=0.12, volume=0.15),
    "coin": Sound("bell", 1320, seconds=0.3),
    "fall": Sound("saw", 400, to=60, seconds=0.4, volume=0.3),
}


def draw_level(canvas: Canvas) -> None:
    canvas.rect(0, 0, WORLD.width, WORLD.height, "#a5dcf5")
    for hill in range(7):
        canvas.ellipse(hill * 390, WORLD.height, 260, 190 + hill % 3 * 45, "#8fd0c0")
    for solid in SOLIDS:
        canvas.rect(solid.x, solid.y, TILE + 1, TILE + 1, "#8a5a3b")
        if solid.moved(0, -TILE) not in SOLIDS:
            canvas.rect(solid.x, solid.y, TILE + 1, 9, "#58b14a")
    for spike in SPIKES:
        with canvas.at(spike.x, spike.bottom):
            canvas.shape("M0 0 L10 -30 L20 0 L30 -30 L40 0 Z", "#4b5563")
    with canvas.at(FLAG.center.x, FLAG.bottom):
        canvas.shape("M0 0 V-70 L38 -56 L0 -42", "gold", stroke="#333", line_width=3)


class Screen(View):
    def __init__(self) -> None:
        self.dust = Particles(gravity=200)

    def on_happened(self, event: Happened) -> None:
        self.audio.play(SOUNDS[event.what], at=(event.at.x, event.at.y))
        self.dust.burst(event.at.x, event.at.y, 10, "gold" if event.what == "coin" else "white")

    def update(self, game: Platformer, dt: float) -> None:
        half = game.size[0] / 2
        x = clamp(game.heroes[self.me.seat].box.x, half, WORLD.width - half)
        self.camera.follow(x, WORLD.height / 2)

    def draw(self, game: Platformer, canvas: Canvas) -> None:
        canvas.cached("level", WORLD, draw_level)
        for coin in game.coins:
            canvas.circle(coin.x, coin.y, 10, "gold", stroke="#b8860b", line_width=3)
        for seat, hero in game.heroes.items():
            with canvas.at(hero.box.x, hero.box.y, key=hero):
                canvas.rect(0, 0, hero.box.width, hero.box.height, COLORS[seat], radius=8)
                for eye in (8, 18):
                    canvas.circle(eye + hero.velocity.x * 0.7, 11, 3.5)
        self.dust.draw(canvas)

    def hud(self, game: Platformer) -> ui.Node:
        scores = [ui.text(f"{player.name}: {player.score}") for player in game.players]
        return ui.screen(ui.panel(*scores, ui.text(f"{game.seconds_left} s")).at("top-left"))
