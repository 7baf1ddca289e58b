"""Orbit's rules: levels of rocks fall on a planet until it breaks."""

import math
import random
from collections.abc import Iterator

import catalogue
from listeners import Drops, LevelEnded, LevelStarted, Rewards, Scoring
from things import EDGE, Gun, Material, Planet, Rock

from truetick import Axis, Control, Game, Option, Player, Pointer, Scene, Vec2

BLITZ_SECONDS = 90


class Orbit(Game):
    title = "Orbit"
    description = "Defend a tiny planet from asteroids, with a gun that circles it."
    size = (760, 760)
    seats = (1, 4)
    controls = [
        Control("left", keys=["ArrowLeft", "KeyA"], gamepad=[14], touch=False),
        Control("right", keys=["ArrowRight", "KeyD"], gamepad=[15], touch=False),
        Control("fire", keys=["Space", "ArrowUp", "KeyW"], gamepad=[0, 7], touch=False),
        Control("nova", keys=["ArrowDown", "KeyS"], gamepad=[1, 6], label="Nova"),
        Axis("turn", gamepad=0, negative="left", positive="right"),
        Pointer(step=2),
    ]
    options = [Option("mode", ["classic", "blitz"], label="Mode")]
    boards = catalogue.BOARDS
    currencies = [catalogue.STARDUST]
    items = catalogue.ITEMS
    achievements = catalogue.ACHIEVEMENTS

    def __init__(self) -> None:
        self.blitz = self.option("mode") == "blitz"
        self.level = 6 if self.blitz else 1
        self.over = False
        self.scene = Scene()
        self.planet = self.scene.add(Planet())
        self.scoring = Scoring(self.scene)
        self.drops = Drops(self.scene, self.planet)
        self.scene.listen(self.scoring)
        self.scene.listen(self.drops)
        self.scene.listen(Rewards(self, self.planet))
        self.levels = self.run_script(self.play_levels())

    def join(self, player: Player) -> None:
        self.scene.add(Gun(player))
        if "plating" in player.boosters:
            self.planet.health = self.planet.max_health = 150
        if "charm" in player.boosters:
            self.drops.lucky = True

    def leave(self, player: Player) -> None:
        for gun in self.scene.all(Gun):
            if gun.player is player:
                gun.remove()

    def update(self) -> None:
        if self.over:
            return
        self.scene.update()
        for player in self.players:
            player.score = self.scoring.total
        if self.planet.health == 0 or (self.blitz and self.seconds_left == 0):
            self.over = True
            self.levels.cancel()
            self.scene.emit(LevelEnded(self.level, cleared=False))
            self.after(1.5, self.finish)

    @property
    def seconds_left(self) -> int:
        return BLITZ_SECONDS - self.tick // self.tick_rate

    def play_levels(self) -> Iterator[float]:
        """A script: each `yield` waits for that many seconds."""
        while True:
            self.scene.emit(LevelStarted(self.level))
            yield 1.0
            # Rocks come from a direction that wanders, so that one gun can keep up with them.
            bearing = -math.pi / 2 if self.level == 1 else random.uniform(0, math.tau)
            crowd = 1 + 0.8 * max(0, len(self.players) - 1)
            if self.level % 5 == 0:
                self.throw(Material.IRON, 4, bearing, 24)
            for _ in range(int((4 + 1.5 * self.level) * crowd)):
                self.throw_any(bearing)
                bearing += random.uniform(-1, 1) * min(2.4, 0.9 + 0.12 * self.level)
                yield 12 / (6.5 + 0.8 * self.level) / crowd
            while self.scene.first(Rock) is not None:
                yield 0.1
            self.scene.emit(LevelEnded(self.level, cleared=True))
            yield 1.2
            self.level += 1

    def throw_any(self, bearing: float) -> None:
        speed = (56 + 2.6 * self.level) * random.uniform(0.85, 1.15)
        roll = random.random()
        if self.level >= 3 and roll < 0.16:
            self.throw(Material.ICE, 1, bearing, speed * 1.7)
        elif self.level >= 4 and roll < 0.3:
            self.throw(Material.IRON, 2, bearing, speed * 0.8)
        else:
            size = random.choice([1, 2, 2, 3])
            rock = self.throw(Material.STONE, size, bearing, speed * (1.2 - 0.12 * size))
            if self.level >= 6 and roll > 0.7:
                rock.swirl = random.choice([-0.45, 0.45])

    def throw(self, material: Material, size: int, bearing: float, speed: float) -> Rock:
        return self.scene.add(Rock(material, size, Vec2.from_angle(bearing, EDGE), speed))
