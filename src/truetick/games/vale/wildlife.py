"""How creatures behave. Each rears up before it strikes, so a hero can step out of reach."""

import random

from events import Defeated
from hero import Hero
from zone import RATE, Creature, Zone

LEASH = 130.0


def update(creature: Creature, zone: Zone, heroes: dict[int, Hero]) -> None:
    if creature.away:
        return
    if creature.hp <= 0:
        fall(creature, heroes)
    elif creature.foes:
        fight(creature, zone, heroes[creature.foes[0]])
    else:
        wander(creature, zone, heroes)


def fall(creature: Creature, heroes: dict[int, Hero]) -> None:
    for seat in creature.foes:
        heroes[seat].win(creature)
    if creature.foes:
        heroes[creature.foes[0]].player.emit(Defeated(creature.position))
    creature.away = (30 if creature.name == "gloomwing" else 14) * RATE
    creature.position, creature.hp = creature.home, creature.breed.hp
    creature.foes, creature.windup = [], 0


def fight(creature: Creature, zone: Zone, hero: Hero) -> None:
    breed = creature.breed
    distance = creature.position.distance_to(hero.position)
    creature.goal = hero.position
    if is_out_of_bounds(creature, zone, hero):
        creature.foes.pop(0)
        creature.goal, creature.windup = creature.home, 0
    elif creature.windup > 0:
        creature.windup -= 1
        if creature.windup == 0:
            creature.resting = 16
            if distance <= breed.reach + 6:
                hero.suffer(creature)
    elif creature.resting > 0:
        creature.resting -= 1
    elif distance <= breed.reach:
        creature.windup = breed.windup
    else:
        creature.position = zone.step(creature.position, hero.position, breed.speed)


def wander(creature: Creature, zone: Zone, heroes: dict[int, Hero]) -> None:
    breed = creature.breed
    creature.hp = min(breed.hp, creature.hp + 1)
    if creature.position != creature.goal:
        creature.position = zone.step(creature.position, creature.goal, breed.speed / 2)
    if random.random() > 0.2:  # It looks about only now and then, which spares a full room.
        return
    if random.random() < 0.1:
        creature.roam()
    for seat, hero in heroes.items():
        seen = creature.position.distance_to(hero.position) < breed.sight
        if seen and not is_out_of_bounds(creature, zone, hero):
            creature.foes.append(seat)
            return


def is_out_of_bounds(creature: Creature, zone: Zone, hero: Hero) -> bool:
    if hero.departed or not hero.player.connected:
        return True
    return hero.position.distance_to(creature.home) > LEASH or zone.by_fire(hero.position)
