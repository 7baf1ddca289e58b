"""Players for tests and for tuning the levels. They move a pointer, at a person's pace."""

import math

from field import RADIUS, Quantum
from game import Quanta
from kinds import HIGGS, Kind
from strand import closest
from stroke import Stroke

from truetick import Pad, Player, Vec2, bot


@bot
def practised(game: Quanta, player: Player, pad: Pad) -> None:
    play(game, pad, speed=520.0, thinking=0.9)


@bot
def beginner(game: Quanta, player: Player, pad: Pad) -> None:
    play(game, pad, speed=280.0, thinking=2.0)


def play(game: Quanta, pad: Pad, speed: float, thinking: float) -> None:
    """Think for a while, start where a needed kind is thickest, and go on to the nearest."""
    needs = game.balance.needs(game.forecast())
    stroke = game.stroke
    if stroke is not None and stroke.ending is None:
        tip = stroke.strand.tip
        wanted = stroke.kind is None or any(kind == stroke.kind for kind, _ in needs)
        target = next_catch(game, stroke) if wanted or len(stroke.caught) < 2 else None
        if target is not None:
            tip += (target.position - tip) * min(1.0, speed * game.dt / distance(tip, target))
        pad.point(tip.x, tip.y, target is not None)
    elif game.pressed:
        pad.point(0.0, 0.0, False)
    elif needs and game.idle >= thinking:
        # A kind that moves two gauges goes first, so that its side effect can be mended.
        kinds = [kind for kind, _ in needs if kind.shift[0] * kind.shift[1]]
        kinds = kinds or [kind for kind, _ in needs]
        choices = [q for q in game.field.quanta if q.free and q.kind in kinds]
        if choices:
            start = max(choices, key=lambda quantum: company(game, quantum)).position
            pad.point(start.x, start.y, True)


def next_catch(game: Quanta, stroke: Stroke) -> Quantum | None:
    tip = stroke.strand.tip
    matches = [q for q in game.field.quanta if q.free and stroke.accepts(q.kind)]
    for quantum in sorted(matches, key=lambda match: distance(tip, match)):
        crosses = stroke.strand.crossing(quantum.position) is not None
        if not crosses and clear(game, stroke.kind or quantum.kind, tip, quantum.position):
            return quantum
    return None


def company(game: Quanta, start: Quantum) -> float:
    """More for each quantum of its kind that is in plain sight of it, and the nearer the more."""
    return sum(
        1 / (100 + distance(start.position, other))
        for other in game.field.quanta
        if other.kind == start.kind and clear(game, start.kind, start.position, other.position)
    )


def clear(game: Quanta, kind: Kind, start: Vec2, end: Vec2) -> bool:
    return all(
        closest(start, end, other.position)[1] > (RADIUS + 4) ** 2
        for other in game.field.quanta
        if other.kind != kind and other.kind != HIGGS
    )


def distance(point: Vec2, quantum: Quantum) -> float:
    return max(0.01, math.hypot(point.x - quantum.position.x, point.y - quantum.position.y))
