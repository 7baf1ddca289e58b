"""Splats, beams and rising numbers: a listener that only the view has."""

from events import Bitten, Built, Fired, Landed, Sold, Squashed, Swatted
from lawns import CELL
from scenery import AREA, INK, SHOT_COLORS
from towers import DESIGNS, Kind

from truetick import Canvas, Flashes, Particles, View


class Splashes:
    def __init__(self, view: View) -> None:
        self.view = view
        self.drops = Particles("dot", drag=5)
        self.confetti = Particles("square", drag=3, spin=8)
        self.flashes = Flashes(size=14, outline=INK, line_width=6)

    def on_built(self, event: Built) -> None:
        at = event.tower.position
        self.confetti.burst(at.x, at.y, 10 + 8 * event.tower.level, "#ffe066", speed=220, size=5)
        self.flashes.ring(at, 52)

    def on_sold(self, event: Sold) -> None:
        self.drops.burst(event.at.x, event.at.y, 14, "#fffaf0", speed=170, size=9)
        self.flashes.words(f"+{event.refund}", event.at, "#ffe066")

    def on_fired(self, event: Fired) -> None:
        tower = event.tower
        if tower.kind is Kind.LOLLY:
            self.flashes.ring(tower.position, tower.reach, SHOT_COLORS[tower.kind])
        elif tower.kind is Kind.LENS:
            self.flashes.beam(tower.position, event.target, SHOT_COLORS[tower.kind])

    def on_landed(self, event: Landed) -> None:
        at, color, splash = event.at, SHOT_COLORS[event.kind], DESIGNS[event.kind].splash
        if splash:
            self.drops.burst(at.x, at.y, 14, color, speed=300, size=9)
            self.flashes.ring(at, splash * CELL, color, 0.3)
        else:
            self.drops.burst(at.x, at.y, 3, color, speed=160, size=4, life=0.3)
        if event.kind is Kind.POPCORN:
            self.flashes.words(str(event.damage), at, color, 0.6)

    def on_squashed(self, event: Squashed) -> None:
        at, species = event.bug.position, event.bug.species
        self.drops.burst(
            at.x, at.y, 60 if species.boss else 8, "#7a4a2b", speed=species.size * 4, size=6
        )
        self.flashes.words(f"+{species.crumbs}", at, "#ffe066")
        if species.boss:
            self.view.camera.shake(8)

    def on_bitten(self, event: Bitten) -> None:
        at = self.view.game.lawn.routes[0].walk[-1]
        self.confetti.burst(at.x, at.y, 16, "#ffb3c7", speed=260, size=6)
        self.flashes.words(f"-{event.slices}", at, "#ff8a80")
        self.view.camera.shake(3 + event.slices)
        self.view.vibrate(40)

    def on_swatted(self, event: Swatted) -> None:
        self.flashes.ring(AREA.center, AREA.width / 2)
        self.flashes.words("SWAT!", AREA.center)
        self.view.camera.shake(16, 0.5)

    def draw(self, canvas: Canvas) -> None:
        self.drops.draw(canvas)
        self.confetti.draw(canvas)
        self.flashes.draw(canvas)
