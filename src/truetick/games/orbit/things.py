"""Everything in the sky, and the events that it sends. The planet is at (0, 0)."""

import math
import random
from dataclasses import dataclass
from enum import Enum

from truetick import Entity, Player, Vec2, clamp

DT = 1 / 60
ORBIT = 84.0
RANGE = 330.0  # Shots end here, where even a phone still shows them.
EDGE = 440.0  # Rocks begin here.
FIELD_REACH = 235.0
NOVA_COST = 70.0


class Material(Enum):
    STONE = "stone"
    IRON = "iron"
    ICE = "ice"


class Power(Enum):
    REPAIR = "repair"
    ENERGY = "energy"
    RAPID = "rapid"
    SPREAD = "spread"
    FIELD = "field"


@dataclass
class Fired:
    at: Vec2
    angle: float
    seat: int


@dataclass
class Chipped:
    at: Vec2


@dataclass
class Shattered:
    rock: "Rock"
    by_field: bool


@dataclass
class Struck:
    at: Vec2
    damage: int


@dataclass
class Collected:
    power: Power
    gun: "Gun"


@dataclass
class FieldRaised:
    seconds: float


class Planet(Entity):
    radius = 50.0

    def __init__(self) -> None:
        self.health = self.max_health = 100

    def repair(self, amount: int) -> None:
        self.health = min(self.max_health, self.health + amount)

    def collide(self, other: Entity) -> None:
        if isinstance(other, Rock):
            other.remove()
            damage = 4 + 4 * other.size
            self.health = max(0, self.health - damage)
            self.emit(Struck(other.position, damage))


class Rock(Entity):
    """Falls towards the planet. Sizes run from 1 to 4, and each breaks into two of the next."""

    def __init__(self, material: Material, size: int, position: Vec2, speed: float) -> None:
        self.material = material
        self.size = size
        self.position = position
        self.speed = speed
        self.radius = 5.0 + 9.0 * size
        self.hp = 2 * size if material is Material.IRON else 1
        self.swirl = 0.0  # Its sideways speed, as a share of its fall.
        self.kick = Vec2()

    @property
    def points(self) -> int:
        return 10 if self.material is Material.STONE else 25

    def update(self) -> None:
        down = -self.position.normalized()
        self.position += ((down + down.perpendicular() * self.swirl) * self.speed + self.kick) * DT
        self.kick *= 0.96

    def hit(self, damage: int, by_field: bool = False) -> None:
        self.hp -= damage
        if self.hp > 0:
            self.emit(Chipped(self.position))
            return
        self.remove()
        if self.size > 1 and not by_field:
            self.split()
        self.emit(Shattered(self, by_field))

    def split(self) -> None:
        outward = self.position.normalized()
        for side in (-1, 1):
            speed = self.speed * random.uniform(0.95, 1.2)
            piece = self.scene.add(Rock(Material.STONE, self.size - 1, self.position, speed))
            piece.swirl = self.swirl
            piece.kick = outward * 70 + outward.perpendicular() * (side * random.uniform(60, 130))


class Shot(Entity):
    radius = 9.0

    def __init__(self, angle: float, position: Vec2, seat: int) -> None:
        self.velocity = Vec2.from_angle(angle, 760)
        self.position = position
        self.seat = seat

    def update(self) -> None:
        self.position += self.velocity * DT
        if self.position.length() > RANGE:
            self.remove()

    def collide(self, other: Entity) -> None:
        if isinstance(other, Rock):
            self.remove()
            other.hit(1)


class Field(Entity):
    """Spreads from the planet, and destroys whatever it covers."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.reach = ORBIT

    def added(self) -> None:
        self.emit(FieldRaised(self.seconds))

    def update(self) -> None:
        self.reach = min(FIELD_REACH, self.reach + 12)
        for rock in self.scene.all(Rock):
            if rock.position.length() - rock.radius < self.reach:
                rock.hit(rock.hp, by_field=True)
        self.seconds -= DT
        if self.seconds <= 0:
            self.remove()


class Gun(Entity):
    def __init__(self, player: Player) -> None:
        self.player = player
        self.angle = (-0.25, 0.25, 0.5, 0.0)[player.seat] * math.tau
        self.position = Vec2.from_angle(self.angle, ORBIT)
        self.spin = 0.0
        self.energy = 100.0
        self.recharge = 22.0 if "capacitor" in player.boosters else 15.0
        self.reloading = 0.0
        self.rapid = 0.0  # The seconds that each power-up has left.
        self.spread = 0.0

    def update(self) -> None:
        self.steer()
        self.energy = min(100.0, self.energy + self.recharge * DT)
        self.reloading -= DT
        self.rapid = max(0.0, self.rapid - DT)
        self.spread = max(0.0, self.spread - DT)
        if self.player.pressed("nova") and self.energy >= NOVA_COST:
            self.energy -= NOVA_COST
            self.scene.add(Field(0.4))
        if self.reloading <= 0 and (self.player.held("fire") or self.player.pointer_down):
            self.fire()

    def steer(self) -> None:
        player = self.player
        if player.pointer_down:
            gap = self.position.cross(player.pointer), self.position.dot(player.pointer)
            self.spin = clamp(math.atan2(gap[0], gap[1]) * 30, -8, 8)
        else:
            # It gathers speed slowly and stops quickly, so that a tap is a fine adjustment.
            turn = player.axis("turn")
            self.spin += (turn * 6 - self.spin) * (
                0.07 if turn * self.spin > 0 else 0.1 if turn else 0.5
            )
        self.angle += self.spin * DT
        self.position = Vec2.from_angle(self.angle, ORBIT)

    def fire(self) -> None:
        cost = 0.0 if self.rapid else 3.5
        if self.energy < cost:
            return
        self.energy -= cost
        self.reloading = 0.07 if self.rapid else 0.16
        muzzle = self.position * 1.2
        for fan in [-0.16, 0.0, 0.16] if self.spread else [0.0]:
            self.scene.add(Shot(self.angle + fan, muzzle, self.player.seat))
        self.emit(Fired(muzzle, self.angle, self.player.seat))


class Drop(Entity):
    """A power-up, which floats to the nearest gun."""

    def __init__(self, power: Power, position: Vec2) -> None:
        self.power = power
        self.position = position
        self.speed = 20.0

    def update(self) -> None:
        guns = self.scene.all(Gun)
        if not guns:
            return
        gun = min(guns, key=lambda gun: gun.position.distance_to(self.position))
        self.speed += 170 * DT
        self.position = self.position.moved_toward(gun.position, self.speed * DT)
        if self.position.distance_to(gun.position) < 16:
            self.remove()
            self.emit(Collected(self.power, gun))
