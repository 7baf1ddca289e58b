"""Exercises of scenes, events, timers and geometry, which both engines must pass."""

import math
import random
from dataclasses import dataclass

from truetick import (
    Entity,
    Game,
    Option,
    Rect,
    Scene,
    SpatialGrid,
    Timers,
    Vec2,
    circle_touches_rect,
    circles_touch,
    ease,
    segment_distance,
    segments_cross,
    slide,
)

log = []


@dataclass
class Hit:
    power: int


@dataclass
class CriticalHit(Hit):
    pass


@dataclass
class Healed:
    pass


class Ball(Entity):
    def __init__(self, name, x=0.0, y=0.0):
        self.name = name
        self.position = Vec2(x, y)
        self.radius = 5.0
        self.hits = 0

    def collide(self, other):
        self.hits += 1


class Splitter(Ball):
    def update(self):
        log.append(self.name)
        self.remove()
        self.scene.add(Splitter(self.name + "'", self.position.x))
        for ball in self.scene.all(Splitter):
            if ball.name == "victim":
                ball.remove()


class Medic:
    def on_healed(self):
        log.append("healed")

    def on_pain(self, event: Hit, sender: Ball):
        log.append(f"{sender.name} {event.power}")

    def on_ground(self):
        log.append("never")


def scenes():
    scene = Scene()
    first = scene.add(Splitter("a"))
    scene.add(Splitter("victim", 100.0))
    scene.update()
    scene.update()
    assert log == ["a", "a'"]
    assert [ball.name for ball in scene.all(Ball)] == ["a''"]
    assert not first.alive and first.id != scene.entities[0].id


def collisions():
    for count in (20, 150):  # tried pair by pair, and through the grid
        scene = Scene()
        balls = [Ball("", random.uniform(-60, 60), random.uniform(-60, 60)) for _ in range(count)]
        for ball in balls:
            scene.add(ball).radius = random.choice([1.0, 5.0, 30.0])
        scene.update()
        for a in balls:
            touching = [
                b for b in balls if circles_touch(a.position, a.radius, b.position, b.radius)
            ]
            assert a.hits == len(touching) - 1
    grid = SpatialGrid(10.0)
    grid.add("near", Vec2(-12, 0), 3.0)
    grid.add("far", Vec2(40, 0))
    assert grid.near(Vec2(), 10.0) == ["near"]


def events():
    scene, medic = Scene(), Medic()
    ball = scene.add(Ball("ball"))

    def own(event, sender):
        log.append("own")

    def anything(event, sender):
        log.append(type(event).__name__)

    ball.on(Hit, own)
    scene.on_any(anything)
    scene.listen(medic)
    ball.emit(CriticalHit(9))
    assert log == ["own", "CriticalHit", "ball 9"]
    ball.off(Hit, own)
    scene.off_any(anything)
    scene.emit(Hit(1))  # its sender is no Ball
    ball.emit(Healed())
    scene.unlisten(medic)
    ball.emit(Hit(2))
    assert log[3:] == ["healed"]


def timers():
    clock, values = Timers(), []

    def script():
        log.append("start")
        yield 0.5
        log.append("half")
        yield None
        log.append("end")

    clock.after(1.0, lambda: log.append("second"))
    beat = clock.every(0.4, lambda: log.append("beat"))
    clock.after(0.9, beat.cancel)
    clock.tween(10, 20, 0.5, values.append, ease.linear)
    clock.run_script(script())
    for _ in range(59):
        clock.update_timers(1 / 60)
    assert log == ["start", "beat", "half", "end", "beat"]
    clock.update_timers(1 / 60)
    assert log[-1] == "second"
    assert (len(values), values[-1]) == (30, 20.0) and math.isclose(values[14], 15.0)


def geometry():
    x, y = Vec2(3, 4).normalized()
    assert (x, y) == (0.6, 0.8) and Vec2().normalized() == Vec2()
    assert Vec2(1, 0).rotated(math.pi / 2).distance_to(Vec2(0, 1)) < 1e-15
    assert Vec2(1, 1).reflected(Vec2(0, -1)) == Vec2(1, -1)
    assert Vec2().moved_toward(Vec2(0, 3), 5) == Vec2(0, 3)
    box = Rect(0, 0, 10, 10)
    assert not box.overlaps(box.moved(10, 0)) and not box.contains(Vec2(10, 5))
    assert circle_touches_rect(Vec2(13, 14), 5.1, box)
    assert not circle_touches_rect(Vec2(13, 14), 5, box)
    assert segment_distance(Vec2(5, 3), Vec2(), Vec2(10, 0)) == 3
    assert segments_cross(Vec2(), Vec2(2, 2), Vec2(0, 2), Vec2(2, 0))
    moved, stopped = slide(box, Vec2(1000, 1000), [Rect(50, -5, 1, 99), Rect(0, 30, 99, 1)])
    assert (moved, stopped) == (Rect(40, 20, 10, 10), Vec2(1, 1))


DRILLS = {drill.__name__: drill for drill in [scenes, collisions, events, timers, geometry]}


class Drills(Game):
    options = [Option("drill", list(DRILLS))]

    def update(self):
        DRILLS[self.option("drill")]()
        self.finish()
