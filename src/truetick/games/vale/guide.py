"""Where the story leads next. The view points an arrow there, and a bot walks there."""

import story
from hero import Hero
from zone import BREEDS

from truetick import Vec2

ROAD = ["village", "forest", "cave"]
HABITATS = {
    "berry": "village",
    "slime": "forest", "boar": "forest", "moonwort": "forest",
    "bat": "cave", "crystal": "cave", "gloomwing": "cave",
}  # fmt: skip


def wanted(hero: Hero) -> str:
    """The name of the person, patch or creature to go to, or "" when the story is over."""
    progress = hero.progress
    quest = story.next_quest(progress)
    if quest is None:
        return ""
    if quest.id not in progress.quests:
        return quest.giver
    for item in quest.lacking(progress):
        for name, breed in BREEDS.items():
            if breed.loot == item:
                return name
        return item if item in HABITATS else "pip"
    return quest.receiver if quest.is_ready(progress) else quest.prey


def next_step(hero: Hero) -> tuple[Vec2, int] | None:
    """A point in this zone, with the number of the thing there, or -1 for a door or some loot."""
    name, zone = wanted(hero), hero.zone
    if not name:
        return None
    for loot in hero.loot:
        if name in BREEDS and loot.item == BREEDS[name].loot:
            return loot.position, -1
    numbers = [n for n, thing in enumerate(zone.things) if thing.name == name]
    if numbers:
        things = zone.things
        best = min(
            numbers,
            key=lambda n: things[n].position.distance_to(hero.position) + 4 * things[n].away,
        )
        return things[best].position, best
    here = ROAD.index(zone.name)
    there = ROAD.index(HABITATS[name] if name in HABITATS else story.PEOPLE[name].zone)
    onward = ROAD[here + (1 if there > here else -1)]
    return next(door.position for door in zone.doors if door.name == onward), -1
