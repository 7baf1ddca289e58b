"""Picnic on one player's screen."""

import scenery
import waves
from basket import Basket
from controls import Controls
from events import CakeEaten, WaveCleared, WaveStarted
from game import Picnic
from lawns import CELL, cell_at, center_of
from sounds import NOPE, Sounds
from splashes import Splashes
from towers import DESIGNS

from truetick import Banner, Canvas, Vec2, View, ui

__all__ = ["Basket", "Screen"]

ARROWS = {
    "ArrowLeft": Vec2(-1.0, 0.0),
    "ArrowRight": Vec2(1.0, 0.0),
    "ArrowUp": Vec2(0.0, -1.0),
    "ArrowDown": Vec2(0.0, 1.0),
}


class Screen(View):
    background = scenery.HEDGE
    fit = "expand"
    snap = True

    def __init__(self) -> None:
        self.controls = Controls(self)
        self.splashes = Splashes(self)
        self.plates = scenery.Plates()
        self.listen(self.splashes)
        self.listen(Sounds(self))
        self.banner = Banner()
        self.cursor: Vec2 | None = None

    def on_wave_started(self, event: WaveStarted) -> None:
        species = waves.wave(event.number)[0][0]
        self.banner.show(f"Wave {event.number}: {species.name}", species.about)

    def on_wave_cleared(self, event: WaveCleared) -> None:
        if event.number == len(waves.WAVES):
            self.banner.show("The picnic is saved!", "Now, how long can you last?")

    def on_cake_eaten(self, event: CakeEaten) -> None:
        self.banner.show("They ate the cake", f"You cleared {self.game.cleared} waves")

    def refused(self, reason: str) -> None:
        self.toast(reason)
        self.audio.play(NOPE)

    def pointer_up(self, at: Vec2) -> None:
        """A tower is placed on release, so that a finger can slide to the right cell first."""
        self.choose(at)

    def pointer_move(self, at: Vec2) -> None:
        self.cursor = None

    def key_down(self, key: str) -> None:
        """The arrows move a cursor over the lawn, and Space or Enter clicks with it."""
        if key in ARROWS:
            at = center_of(cell_at(scenery.AREA.center)) if self.cursor is None else self.cursor
            moved = at + ARROWS[key].rotated(-self.camera.angle) * CELL
            self.cursor = moved if scenery.AREA.contains(moved) else at
        elif key in ("Space", "Enter") and self.cursor is not None:
            self.choose(self.cursor)

    def choose(self, at: Vec2) -> None:
        game: Picnic = self.game
        cell, kind = cell_at(at), self.controls.kind
        if cell in game.towers:
            self.controls.inspect(cell)
        elif kind is not None and scenery.AREA.contains(at):
            self.send(game.place, kind, cell)
        else:
            self.controls.put_down()

    def right_click(self, at: Vec2) -> None:
        self.controls.put_down()

    def update(self, game: Picnic, dt: float) -> None:
        if self.camera.portrait:  # The sizes of the bars in style.css.
            self.camera.inset(top=52, right=72)
        elif self.camera.screen_height <= 500:
            self.camera.inset(top=50, right=176)
        else:
            self.camera.inset(top=56, bottom=96)

    def draw(self, game: Picnic, canvas: Canvas) -> None:
        scenery.frame_lawn(canvas)
        scenery.draw_lawn(canvas, game.lawn, self.me.owns("blue"))
        self.plates.draw(canvas, list(game.towers.values()), len(game.players) > 1)
        if game.wave == 0:
            scenery.draw_trail(canvas, game.lawn, 0.0 if self.reduced_motion else self.time)
        if game.slices > 0:
            scenery.stand(canvas, "cake", center_of(game.lawn.cake), 50 + 2 * min(20, game.slices))
        for bug in game.bugs:
            if not bug.species.flies:
                scenery.draw_bug(canvas, bug, self.time)
        for tower in game.towers.values():
            scenery.draw_tower(canvas, tower)
        for bug in game.bugs:
            if bug.species.flies:
                scenery.draw_bug(canvas, bug, self.time)
        for shot in game.shots:
            scenery.draw_shot(canvas, shot)
        self.splashes.draw(canvas)
        self.draw_preview(game, canvas)
        for player in game.players:
            if (player.seat != self.me.seat or self.spectating) and player.pointer != Vec2():
                scenery.draw_cursor(canvas, player.seat, player.name, player.pointer)

    def draw_preview(self, game: Picnic, canvas: Canvas) -> None:
        inspected = self.controls.tower(game)
        if inspected is not None:
            scenery.draw_reach(canvas, inspected.cell, inspected.reach, "#ffe066")
        at = self.pointer if self.cursor is None else self.cursor
        pointing = self.cursor is not None or self.pointer_held or not self.touch
        if not pointing or self.spectating or at == Vec2() or not scenery.AREA.contains(at):
            return
        cell, kind = cell_at(at), self.controls.kind
        if cell in game.towers:
            scenery.draw_reach(canvas, cell, game.towers[cell].reach, "#ffffff")
        elif kind is not None:
            objection = game.objection(self.me, kind, cell)
            reach = DESIGNS[kind].reach * CELL
            scenery.draw_reach(canvas, cell, reach, "#d92b20" if objection else "#ffffff")
            scenery.stand(canvas, kind.value, center_of(cell), 50, alpha=0.7)
            scenery.draw_label(canvas, objection, center_of(cell), "#b3190f")
        elif self.cursor is not None:
            scenery.draw_reach(canvas, cell, 0.0, "#ffffff")

    def hud(self, game: Picnic) -> ui.Node:
        return ui.screen(
            ui.row(
                counter("heart", "Slices of cake", game.slices),
                counter("crumb", "Crumbs", game.crumbs(self.me)),
                ui.column(
                    ui.text(f"Wave {max(1, game.wave)}" + ("/30" if game.wave <= 30 else "")),
                    ui.text(f"Score {game.points}", style="small"),
                    style="pill progress",
                ),
                style="counters",
            ).at("top-left"),
            self.banner.node(),
            ui.hint(self.hint(game)),
            self.controls.dock(game).shown(not self.spectating),
        )

    def hint(self, game: Picnic) -> str:
        verb = "Tap" if self.touch else "Click"
        if self.spectating or self.controls.tower(game) is not None:
            return ""
        kind = self.controls.kind
        if self.touch and kind is not None and self.time < self.controls.picked_at + 2:
            return f"{DESIGNS[kind].name}\n{DESIGNS[kind].about}"  # A finger gets no tooltip.
        if not game.towers:
            return f"Bugs are after the cake!\n{verb} beside their trail to build"
        if game.wave == 0 and game.crumbs(self.me) >= 40:
            return "Spend your crumbs on more towers"
        if game.cleared == 2 and all(tower.level == 0 for tower in game.towers.values()):
            return f"{verb} a tower to upgrade it"
        return ""


def counter(icon: str, name: str, value: int) -> ui.Node:
    return ui.row(ui.image(icon, alt=name, size=26), ui.text(value), style="pill")
