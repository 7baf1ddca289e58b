"""What `World.step` reports."""

from dataclasses import dataclass
from enum import Enum

from truetick.engine.space import Vec3
from truetick.physics.bodies import Body, Solid, Trigger


class ContactKind(Enum):
    BODY = "body"
    PLANE = "plane"


@dataclass
class Contact:
    """Two things began to touch. `normal` points from `other` to `body`."""

    body: Body
    other: Solid
    kind: ContactKind
    point: Vec3
    normal: Vec3
    impulse: float


@dataclass
class Entered:
    trigger: Trigger
    body: Body


@dataclass
class Exited:
    trigger: Trigger
    body: Body
