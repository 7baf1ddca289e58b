"""Convex rigid bodies in three dimensions.

A `World` is ordinary game state, so it is in every snapshot and replay.
"""

from truetick.engine.space import Quaternion, Vec3
from truetick.physics.bodies import Body, Plane, Trigger
from truetick.physics.events import Contact, ContactKind, Entered, Exited
from truetick.physics.hull import Face, Hull
from truetick.physics.world import World

__all__ = [
    "Body",
    "Contact",
    "ContactKind",
    "Entered",
    "Exited",
    "Face",
    "Hull",
    "Plane",
    "Quaternion",
    "Trigger",
    "Vec3",
    "World",
]
