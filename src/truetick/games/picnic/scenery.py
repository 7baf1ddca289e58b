"""How each thing looks. On a tall screen the lawn is turned, and what stands on it is not."""

import math
import random

from bugs import Bug
from lawns import CELL, COLUMNS, ROWS, Cell, Lawn, center_of
from towers import Kind, Shot, Tower

from truetick import Canvas, Rect, Vec2

HEDGE = "#3f7d33"
INK = "#3b2416"
SEAT_COLORS = ["#e8453c", "#2b7fe0", "#9b51e0", "#f08c00"]
SHOT_COLORS = {
    Kind.PEA: "#b6f56a",
    Kind.POPCORN: "#fff6d8",
    Kind.LOLLY: "#c9f3ff",
    Kind.PEPPER: "#3b2416",
    Kind.KETCHUP: "#e0251b",
    Kind.LENS: "#fff3a0",
}
AREA = Rect(0, 0, COLUMNS * CELL, ROWS * CELL)
PROPS = {"A": "hill", "o": "stone", "m": "mushroom"}


def frame_lawn(canvas: Canvas) -> None:
    camera = canvas.camera
    camera.angle = math.pi / 2 if camera.portrait else 0.0
    if camera.portrait:
        camera.field_of_view(AREA.height + 16, AREA.width + 16)
    else:
        camera.field_of_view(AREA.width + 24, AREA.height + 24)


def stand(canvas: Canvas, name: str, at: Vec2, width: float, alpha: float = 1.0) -> None:
    canvas.sprite(name, at.x, at.y, width=width, angle=-canvas.camera.angle, alpha=alpha)


def draw_lawn(canvas: Canvas, lawn: Lawn, blue: bool) -> None:
    """All that never moves, painted once and kept as a picture."""
    upright = -canvas.camera.angle

    def paint(picture: Canvas) -> None:
        paint_ground(picture, lawn, upright)
        paint_blanket(picture, lawn, "#2b7fe0" if blue else "#e8453c")
        for mark, name in PROPS.items():
            for cell in lawn.find(mark):
                at = center_of(cell)
                picture.sprite(name, at.x, at.y, width=76 if mark == "A" else 56, angle=upright)

    canvas.cached(lawn.name, AREA.inflated(12), paint, 2 * blue + canvas.camera.portrait)


def paint_ground(canvas: Canvas, lawn: Lawn, upright: float) -> None:
    canvas.rect(-10, -10, AREA.width + 20, AREA.height + 20, "#6fb544", radius=18)
    for x, y in lawn.find(".AC#bom~"):
        canvas.rect(x * CELL, y * CELL, CELL, CELL, "#93d45c" if (x + y) % 2 else "#88cb53")
    for cell in lawn.find("."):
        at = center_of(cell) + Vec2(random.uniform(-20, 20), random.uniform(-20, 20))
        if random.random() < 0.45:
            canvas.sprite(
                random.choice(["tuft", "tuft", "daisy"]), at.x, at.y, width=20, angle=upright
            )
    water = lawn.find("~")
    for color, margin in [("#e6d7a0", 3), ("#5cb8e6", -2)]:
        for x, y in water:
            east, south = (x + 1, y) in water, (x, y + 1) in water
            left, top, side = x * CELL - margin, y * CELL - margin, CELL + 2 * margin
            canvas.rect(left, top, side + CELL * east, side, color, radius=22)
            canvas.rect(left, top, side, side + CELL * south, color, radius=22)
            if east and south and (x + 1, y + 1) in water:
                canvas.circle((x + 1) * CELL, (y + 1) * CELL, CELL / 2, color)
    for cell in water:
        at = center_of(cell) + Vec2(random.uniform(-12, 12), random.uniform(-12, 12))
        canvas.arc(at.x, at.y - 10, 14, 0.8, 2.3, "#d5f1ff", line_width=2.5)
    for color, width in [("#b98a4f", 54), ("#e9c98c", 46)]:
        for route in lawn.routes:
            canvas.path(route.walk, color, line_width=width)
    for cell in lawn.find("#") * 3:
        at = center_of(cell) + Vec2(random.uniform(-17, 17), random.uniform(-17, 17))
        canvas.circle(at.x, at.y, random.uniform(1, 2.6), "#cba869")


def paint_blanket(canvas: Canvas, lawn: Lawn, color: str) -> None:
    cells = lawn.find("bC")
    for x, y in cells:
        canvas.rect(x * CELL - 2, y * CELL - 2, CELL + 4, CELL + 7, "#4d8a33", radius=4)
    for x, y in cells:
        canvas.rect(x * CELL, y * CELL, CELL, CELL, "#fffaf0")
        for offset in (8, 40):
            canvas.rect(x * CELL + offset, y * CELL, 16, CELL, color, alpha=0.5)
            canvas.rect(x * CELL, y * CELL + offset, CELL, 16, color, alpha=0.5)


def draw_trail(canvas: Canvas, lawn: Lawn, time: float) -> None:
    """Arrows that run from each anthill to the cake."""
    for route in lawn.routes:
        for index in range(1 + int(time * 2) % 2, len(route.walk) - 1, 2):
            start, end = route.walk[index - 1], route.walk[index]
            at = start.lerp(end, time * 2 % 1)
            with canvas.at(at.x, at.y, angle=(end - start).angle()):
                canvas.shape("M-5 -9 L5 0 L-5 9", stroke="#a8743a", line_width=5)


class Plates:
    """What the towers stand on. It changes only as they are built, so it is a picture too."""

    def __init__(self) -> None:
        self.layout: list[tuple[Cell, int, str, float]] = []
        self.version = 0

    def draw(self, canvas: Canvas, towers: list[Tower], in_team: bool) -> None:
        upright = -canvas.camera.angle
        layout = [
            (tower.cell, tower.level, SEAT_COLORS[tower.owner] if in_team else "", upright)
            for tower in towers
        ]
        if layout != self.layout:
            self.layout = layout
            self.version += 1
        canvas.cached("plates", AREA.inflated(4), self.paint, self.version)

    def paint(self, canvas: Canvas) -> None:
        for cell, level, rim, upright in self.layout:
            at = center_of(cell)
            with canvas.at(at.x, at.y, angle=upright):
                canvas.sprite(f"plate{level}", 0, 0, width=CELL)
                if rim:
                    canvas.circle(0, 0, 29, stroke=rim, line_width=3)
                for star in range(level):
                    canvas.sprite("star", (star - (level - 1) / 2) * 17, 24, width=19)


def draw_tower(canvas: Canvas, tower: Tower) -> None:
    turn = canvas.camera.angle
    at = tower.position + Vec2(0.0, -9.0).rotated(-turn)
    recoil = max(0.0, tower.reloading / tower.design.reload - 0.7)
    width = (50 + 3 * tower.level) * (1 + 0.4 * recoil)
    leftward = tower.facing.rotated(turn).x < 0
    canvas.sprite(tower.kind.value, at.x, at.y, width=width, angle=-turn, flip_x=leftward)


def draw_bug(canvas: Canvas, bug: Bug, time: float) -> None:
    species = bug.species
    at = canvas.smooth(bug, bug.position.x, bug.position.y)
    stride = int(time * 16 if species.flies else bug.distance_left / 9) % 2
    if species.flies:
        canvas.circle(at.x + 8, at.y + 16, species.size / 5, "#1d3a10", alpha=0.25)
    canvas.sprite(
        f"{species.sprite}{stride}",
        at.x,
        at.y,
        width=species.size,
        angle=bug.heading.angle(),
        tint="#7fdcff88" if bug.chill else "",
    )
    if bug.hp < bug.max_hp:
        width, share = species.size * 0.6, bug.hp / bug.max_hp
        with canvas.at(at.x, at.y, angle=-canvas.camera.angle):
            top = -species.size * 0.45
            canvas.rect(-width / 2 - 1, top - 1, width + 2, 7, INK)
            canvas.rect(-width / 2, top, width * share, 5, "#8cf05a" if share > 0.4 else "#ff6b4a")


def draw_shot(canvas: Canvas, shot: Shot) -> None:
    kind = shot.tower.kind
    at = shot.tower.position.lerp(shot.target.position, shot.progress)
    lob = math.sin(shot.progress * math.pi) * shot.tower.design.flight
    radius = 3 if kind is Kind.PEPPER else 4 + 14 * lob
    canvas.circle(at.x, at.y, radius, SHOT_COLORS[kind], stroke=INK, line_width=1.5, key=shot)


def draw_reach(canvas: Canvas, cell: Cell, reach: float, color: str) -> None:
    at = center_of(cell)
    canvas.circle(at.x, at.y, reach, color + "30", stroke=color, line_width=2.5)
    canvas.rect(at.x - 31, at.y - 31, 62, 62, stroke=color, line_width=3, radius=10)


def draw_label(canvas: Canvas, words: str, at: Vec2, color: str) -> None:
    """A few words under a point, the same size on any screen, and never off its edge."""
    camera = canvas.camera
    point, half = camera.to_screen(at.x, at.y), 4.2 * len(words) + 6
    x = min(max(point.x, half), camera.screen_width - half)
    with canvas.screen():
        canvas.text(words, x, point.y + 30, "#fff", size=15, bold=True, stroke=color, line_width=5)


def draw_cursor(canvas: Canvas, seat: int, name: str, point: Vec2) -> None:
    at = canvas.smooth(("cursor", seat), point.x, point.y)
    with canvas.at(at.x, at.y, angle=-canvas.camera.angle):
        canvas.shape("M0 0 L0 24 L7 18 L17 17 Z", SEAT_COLORS[seat], stroke="#fff", line_width=2)
    draw_label(canvas, name, at, SEAT_COLORS[seat])
