"""Orbit on one player's screen."""

import random

import sky
from explosions import Explosions
from game import Orbit
from hangar import Hangar
from listeners import Flawless, LevelEnded, LevelStarted
from sounds import QUAKE, Sounds
from things import NOVA_COST, RANGE, Drop, Field, Gun, Rock, Shot

from truetick import Banner, Canvas, Vec2, View, ui

__all__ = ["Hangar", "Screen"]

NEWS = {
    2: "Points are multiplied by the level",
    3: "Comets are fast",
    4: "Iron takes several hits",
    5: "A giant is coming",
    6: "Some rocks spiral in",
}


class Screen(View):
    background = sky.SPACE
    fit = "expand"

    def __init__(self) -> None:
        self.explosions = Explosions(self)
        self.listen(self.explosions)
        self.listen(Sounds(self))
        self.banner = Banner()
        self.camera.look_at(0, 0)
        self.camera.zoom_to(1 if self.reduced_motion else 2.5)
        self.camera.zoom_to(1, seconds=1.5)

    def on_level_started(self, event: LevelStarted) -> None:
        self.banner.show(f"Level {event.level}", NEWS.get(event.level, ""))

    def on_flawless(self, event: Flawless) -> None:
        self.banner.show("Not a scratch!", f"+{event.points}")

    def on_level_ended(self, event: LevelEnded) -> None:
        if not event.cleared:
            self.audio.music(None)
            self.audio.play(QUAKE, pitch=0.5)
            self.camera.zoom_to(1.6, seconds=1.5)
            for _ in range(8 if self.game.planet.health == 0 else 0):
                self.explosions.blast(Vec2(random.uniform(-40, 40), random.uniform(-40, 40)))

    def update(self, game: Orbit, dt: float) -> None:
        reach = RANGE if min(self.camera.screen_width, self.camera.screen_height) < 500 else 370
        self.camera.field_of_view(2 * reach, 2 * reach)

    def draw(self, game: Orbit, canvas: Canvas) -> None:
        sky.draw_stars(canvas)
        if game.planet.health > 0:
            sky.draw_planet(canvas, self.time, self.me.owns("moon"))
        for thing in game.scene.entities:
            if isinstance(thing, Rock):
                sky.draw_rock(canvas, thing, self.time)
            elif game.over:
                continue
            elif isinstance(thing, Gun):
                sky.draw_gun(canvas, thing)
            elif isinstance(thing, Shot):
                sky.draw_shot(canvas, thing)
            elif isinstance(thing, Drop):
                sky.draw_drop(canvas, thing, self.time)
            elif isinstance(thing, Field):
                sky.draw_field(canvas, thing, self.time)
        self.explosions.draw(canvas)

    def hud(self, game: Orbit) -> ui.Node:
        mine = [gun for gun in game.scene.all(Gun) if gun.player.seat == self.me.seat]
        clock = f" · {max(0, game.seconds_left)} s" if game.blitz else ""
        return ui.screen(
            ui.column(
                ui.text(game.scoring.total, style="score").label("Score"),
                ui.text(f"Level {game.level}{clock}", style="level"),
            ).at("top-left"),
            self.banner.node(),
            ui.hint(self.hint(game)),
            *[self.gauges(game, gun).at("bottom-left") for gun in mine],
        )

    def gauges(self, game: Orbit, gun: Gun) -> ui.Node:
        planet, charged = game.planet, gun.energy >= NOVA_COST
        return ui.column(
            ui.row(timer("rapid", gun.rapid), timer("spread", gun.spread)),
            ui.bar(
                planet.health,
                planet.max_health,
                label="Health",
                text=f"Health {planet.health}",
                style="health low" if planet.health <= 30 else "health",
            ),
            ui.bar(
                int(gun.energy),
                100,
                label="Energy",
                text="Nova ready" if charged else "Energy",
                style="energy charged" if charged else "energy",
            ),
            style="gauges",
        )

    def hint(self, game: Orbit) -> str:
        if self.spectating or game.over:
            return ""
        if game.level == 1:
            if self.touch:
                return "Touch and hold to aim and fire"
            return "Hold the mouse to aim and fire\nor turn with ← → and fire with Space"
        if game.level == 3:
            return f"Too close? {'Nova' if self.touch else 'Press ↓ for a nova: it'} clears the sky"
        return ""


def timer(power: str, seconds: float) -> ui.Node | None:
    if seconds == 0:
        return None
    return ui.row(ui.image(power, alt=power, size=36), ui.text(int(seconds) + 1), style="timer")
