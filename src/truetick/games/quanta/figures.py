"""What is drawn flat, over the WebGL layer: the quanta and the string."""

import math

from field import FORMING, Quantum, lesson_curve
from kinds import ANTI, TACHYON

from truetick import Canvas, Vec2, ease


def draw_quantum(canvas: Canvas, quantum: Quantum, at: Vec2, time: float, alpha: float) -> None:
    size = 1.14 * ease.out_back(min(1.0, quantum.age / FORMING))
    angle = -canvas.camera.angle  # upright, though a phone shows the field on its side
    if quantum.kind == TACHYON:
        angle = quantum.velocity.angle()
    elif quantum.kind == ANTI:
        angle = time * 2
    if quantum.caught:
        size *= 1.08 + 0.04 * math.sin(time * 18)
    if size > 0.2:
        canvas.sprite(quantum.kind.sprite, at.x, at.y, scale=size, angle=angle, alpha=alpha)


def draw_string(canvas: Canvas, points: list[Vec2], color: str, time: float, life: float) -> None:
    """A bright thread, with two more that vibrate about it. They fly apart as `life` runs out."""
    canvas.path(points, color, line_width=16, alpha=0.16 * life)
    canvas.path(points, color, line_width=7, alpha=0.55 * life)
    canvas.path(points, "#fff", line_width=2.6, alpha=life * life)
    swing = 7 + 26 * (1 - life)
    for side in (swing, -swing):
        canvas.path(_wave(points, side, time), color, line_width=1.4, alpha=0.9 * life, curved=True)


def _wave(points: list[Vec2], swing: float, time: float) -> list[Vec2]:
    """A wave that runs along the last stretch of a string, and is pinned at its tip."""
    wave, step, covered = [points[-1]], 12.0, 0.0
    for index in range(len(points) - 1, 0, -1):
        start, way = points[index], points[index - 1] - points[index]
        length = way.length()
        while step * len(wave) <= covered + length and len(wave) < 200:
            along = step * len(wave)
            lift = swing * math.sin(along * 0.075 - time * 13) * min(1.0, along / 50)
            wave.append(start + (way * (along - covered) + way.perpendicular() * lift) / length)
        covered += length
    return wave


def draw_lesson(canvas: Canvas, time: float) -> None:
    """A hand that shows the first string, over and over."""
    turn = time % 3.0
    share, alpha = ease.in_out(min(1.0, turn / 2.2)), min(1.0, turn * 4, (3.0 - turn) * 2.5)
    points = [lesson_curve(-0.05 + 1.1 * share * step / 40) for step in range(41)]
    canvas.path(points, "#fff", line_width=4, dash=10, alpha=0.7 * alpha)
    tip = points[-1]
    canvas.circle(tip.x, tip.y, 14, "#fff", alpha=0.35 * alpha)
    upright = -canvas.camera.angle
    canvas.sprite("hand", tip.x, tip.y, scale=1.2, angle=upright, anchor=(0.5, 0.05), alpha=alpha)
