"""A scene keeps a game's entities: it updates them, finds those that touch, and draws them."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from truetick.engine import declared
from truetick.engine.collision import SpatialGrid
from truetick.engine.events import Emitter
from truetick.engine.geometry import Vec2
from truetick.engine.timers import Timers
from truetick.runtime.system import object_id

if TYPE_CHECKING:
    from truetick import Canvas

E = TypeVar("E", bound="Entity")

_CROWD = 96  # bodies; with fewer, trying every pair is faster than filling a grid


class Entity(Emitter):
    """Something in a scene. Override what you need; `__init__` need not call `super`."""

    position = Vec2(0.0, 0.0)
    radius = 0.0
    """Entities with a radius above 0 collide, as circles."""
    depth = 0.0
    """A greater depth is drawn later, on top."""
    alive = False
    """True from `Scene.add` until it is removed."""
    _scene: Scene | None = None

    @property
    def id(self) -> int:
        """A number of its own, the same on every host: a good `key` to draw with."""
        return object_id(self)

    @property
    def scene(self) -> Scene:
        """The scene that it was last added to."""
        if self._scene is None:
            raise ValueError("This entity has not been added to a scene")
        return self._scene

    def added(self) -> None:
        """Called when it has been added to a scene."""

    def removed(self) -> None:
        """Called when it has been removed."""

    def update(self) -> None:
        """Called once in each update of the scene."""

    def collide(self, other: Entity) -> None:
        """Called in each update in which it overlaps `other`, unless an earlier hit removed one."""

    def draw(self, canvas: Canvas) -> None:
        """Called by `Scene.draw`, in the view."""

    def remove(self) -> None:
        """Leave the scene. That is safe at any moment, and harmless a second time."""
        if self._scene is not None:
            self._scene.remove(self)

    def _notify(self, event: object, sender: object) -> None:
        super()._notify(event, sender)
        if self._scene is not None:
            self._scene._notify(event, sender)


class Scene(Emitter, Timers):
    """Entities, their timers and the listeners to their events. Call `update` once a tick."""

    def __init__(self) -> None:
        self._entities: list[Entity] = []
        self._has_dead = False

    @property
    def entities(self) -> list[Entity]:
        """A new list of the living entities, oldest first."""
        return [entity for entity in self._entities if entity.alive]

    def add(self, entity: E) -> E:
        """Put an entity in, and return it. One added during an update first updates in the next."""
        if entity.alive:
            raise ValueError("This entity is in a scene already")
        if entity._scene is not None:
            entity._scene._sweep()
        entity._scene = self
        entity.alive = True
        self._entities.append(entity)
        entity.added()
        return entity

    def remove(self, entity: Entity) -> None:
        """Take an entity out. From now on it is not updated, hit, found or drawn."""
        if entity.alive and entity._scene is self:
            entity.alive = False
            self._has_dead = True
            entity.removed()

    def all(self, kind: type[E]) -> list[E]:
        """The living entities of a class, oldest first."""
        return [entity for entity in self._entities if isinstance(entity, kind) and entity.alive]

    def first(self, kind: type[E]) -> E | None:
        """The oldest living entity of a class."""
        for entity in self._entities:
            if isinstance(entity, kind) and entity.alive:
                return entity
        return None

    def update(self) -> None:
        """Run the timers, update each entity, then call `collide` on both of each touching pair."""
        self.update_timers(1 / declared.TICK_RATE)
        entities = self._entities
        for index in range(len(entities)):
            entity = entities[index]
            if entity.alive and entity._scene is self:
                entity.update()
        for first, second in self._touching():
            if first.alive and second.alive:
                first.collide(second)
                second.collide(first)
        self._sweep()

    def draw(self, canvas: Canvas) -> None:
        """Draw each entity, by depth and then oldest first."""
        for entity in sorted(self.entities, key=lambda entity: entity.depth):
            entity.draw(canvas)

    def _sweep(self) -> None:
        if self._has_dead:
            self._entities = self.entities
            self._has_dead = False

    def _touching(self) -> list[tuple[Entity, Entity]]:
        bodies = [
            (entity, entity.position, float(entity.radius))
            for entity in self._entities
            if entity.alive and entity.radius > 0
        ]
        if len(bodies) > _CROWD:
            return _touching_in_crowd(bodies)
        pairs: list[tuple[Entity, Entity]] = []
        for index in range(len(bodies)):
            first, center, radius = bodies[index]
            for later in range(index + 1, len(bodies)):
                second, other_center, other_radius = bodies[later]
                reach = radius + other_radius
                if (center - other_center).length_squared() < reach * reach:
                    pairs.append((first, second))
        return pairs


def _touching_in_crowd(bodies: list[tuple[Entity, Vec2, float]]) -> list[tuple[Entity, Entity]]:
    total = largest = 0.0
    for _, _, radius in bodies:
        total += radius
        largest = max(largest, radius)
    grid: SpatialGrid[Entity] = SpatialGrid(max(4 * total / len(bodies), largest / 8))
    for entity, center, radius in bodies:
        grid.add(entity, center, radius)
    return grid.pairs()
