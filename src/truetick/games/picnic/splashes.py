"""Splats, beams and rising numbers: a listener that only the view has."""

from dataclasses import dataclass

from events import Bitten, Built, Fired, Landed, Sold, Squashed, Swatted
from lawns import CELL
from scenery import AREA, INK, SHOT_COLORS
from towers import DESIGNS, Kind

from truetick import Canvas, Particles, Vec2, View, ease

MOST_MARKS = 60


@dataclass
class Mark:
    """Words that rise, a ring that spreads to `reach`, or a beam from `source`."""

    at: Vec2
    color: str
    seconds: float
    words: str = ""
    reach: float = 0.0
    source: Vec2 | None = None
    age: float = 0.0


class Splashes:
    def __init__(self, view: View) -> None:
        self.view = view
        self.drops = Particles("dot", drag=5)
        self.confetti = Particles("square", drag=3, spin=8)
        self.marks: list[Mark] = []

    def on_built(self, event: Built) -> None:
        at = event.tower.position
        self.confetti.burst(at.x, at.y, 10 + 8 * event.tower.level, "#ffe066", speed=220, size=5)
        self.marks.append(Mark(at, "#ffffff", 0.35, reach=52))

    def on_sold(self, event: Sold) -> None:
        self.drops.burst(event.at.x, event.at.y, 14, "#fffaf0", speed=170, size=9)
        self.marks.append(Mark(event.at, "#ffe066", 1.0, f"+{event.refund}"))

    def on_fired(self, event: Fired) -> None:
        tower = event.tower
        if tower.kind is Kind.LOLLY:
            self.marks.append(Mark(tower.position, SHOT_COLORS[tower.kind], 0.5, reach=tower.reach))
        elif tower.kind is Kind.LENS:
            self.marks.append(
                Mark(event.target, SHOT_COLORS[tower.kind], 0.3, source=tower.position)
            )

    def on_landed(self, event: Landed) -> None:
        at, color, splash = event.at, SHOT_COLORS[event.kind], DESIGNS[event.kind].splash
        if splash:
            self.drops.burst(at.x, at.y, 14, color, speed=300, size=9)
            self.marks.append(Mark(at, color, 0.3, reach=splash * CELL))
        else:
            self.drops.burst(at.x, at.y, 3, color, speed=160, size=4, life=0.3)
        if event.kind is Kind.POPCORN:
            self.marks.append(Mark(at, color, 0.6, str(event.damage)))

    def on_squashed(self, event: Squashed) -> None:
        at, species = event.bug.position, event.bug.species
        self.drops.burst(
            at.x, at.y, 60 if species.boss else 8, "#7a4a2b", speed=species.size * 4, size=6
        )
        self.marks.append(Mark(at, "#ffe066", 0.8, f"+{species.crumbs}"))
        if species.boss:
            self.view.camera.shake(8)

    def on_bitten(self, event: Bitten) -> None:
        at = self.view.game.lawn.routes[0].walk[-1]
        self.confetti.burst(at.x, at.y, 16, "#ffb3c7", speed=260, size=6)
        self.marks.append(Mark(at, "#ff8a80", 1.0, f"-{event.slices}"))
        self.view.camera.shake(3 + event.slices)
        self.view.vibrate(40)

    def on_swatted(self, event: Swatted) -> None:
        self.marks.append(Mark(AREA.center, "#ffffff", 0.6, "SWAT!", reach=AREA.width / 2))
        self.view.camera.shake(16, 0.5)

    def update(self, dt: float) -> None:
        for mark in self.marks:
            mark.age += dt / mark.seconds
        self.marks = [mark for mark in self.marks[-MOST_MARKS:] if mark.age < 1]

    def draw(self, canvas: Canvas) -> None:
        self.drops.draw(canvas)
        self.confetti.draw(canvas)
        for mark in self.marks:
            x, y, left, source = mark.at.x, mark.at.y, 1 - mark.age, mark.source
            if source is not None:
                canvas.line(source.x, source.y, x, y, mark.color, line_width=12 * left)
            if mark.reach:
                reach = mark.reach * ease.out_cubic(mark.age)
                canvas.circle(x, y, reach, stroke=mark.color, line_width=7 * left, alpha=left)
            if mark.words:
                with canvas.at(x, y, angle=-canvas.camera.angle, alpha=min(1.0, 3 * left)):
                    canvas.text(
                        mark.words, 0, -16 - 24 * mark.age, mark.color, bold=True, stroke=INK
                    )
