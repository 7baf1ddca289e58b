"""Vector particles: immutable vectors with operators, pulled by wells and bounced off a floor."""

from dataclasses import dataclass
from math import sqrt

from dice import Dice


@dataclass(frozen=True)
class Vec:
    x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, k: float) -> "Vec":
        return Vec(self.x * k, self.y * k)

    def length(self) -> float:
        return sqrt(self.x * self.x + self.y * self.y)


GRAVITY = Vec(0.0, 0.1)


@dataclass
class Spark:
    position: Vec
    velocity: Vec
    life: int


class Fountain:
    def __init__(self) -> None:
        self.dice = Dice(11)
        self.sparks: list[Spark] = []
        self.wells = [Vec(200.0, 300.0), Vec(600.0, 250.0)]
        self.bounces = 0


def start() -> Fountain:
    return Fountain()


def step(w: Fountain) -> None:
    for _ in range(20):
        velocity = Vec(w.dice.roll(800) / 100 - 4, w.dice.roll(600) / -100)
        w.sparks.append(Spark(Vec(400.0, 450.0), velocity, 60 + w.dice.roll(80)))
    for spark in w.sparks:
        force = GRAVITY
        for well in w.wells:
            offset = well - spark.position
            force += offset * (0.05 / (offset.length() + 10))
        spark.velocity = (spark.velocity + force) * 0.995
        spark.position += spark.velocity
        if spark.position.y > 500 and spark.velocity.y > 0:
            spark.velocity = Vec(spark.velocity.x, spark.velocity.y * -0.6)
            w.bounces += 1
        spark.life -= 1
    w.sparks = [spark for spark in w.sparks if spark.life > 0]


def checksum(w: Fountain) -> int:
    return w.bounces + sum(int(spark.position.length() * 1000) for spark in w.sparks)
