"""Players for tests and for load."""

import random

import guide
from game import Vale
from hero import Hero
from items import ITEMS

from truetick import Pad, Player, Vec2, bot


@bot
def walker(game: Vale, player: Player, pad: Pad) -> None:
    """Strolls about its zone, without ever stopping, and keeps clear of the doors."""
    if len(game.heroes[player.seat].path) < 5:
        area = game.zone.map.area.inflated(-128)
        pad.send(
            game.walk_to,
            Vec2(random.uniform(area.left, area.right), random.uniform(area.top, area.bottom)),
        )


@bot
def adventurer(game: Vale, player: Player, pad: Pad) -> None:
    """Plays the story through. It eats when it is hurt and wears what is best, but never dodges."""
    hero = game.heroes[player.seat]
    if game.tick % 10 or hero.departed or look_after(game, hero, pad):
        return
    talk, step = hero.talk, guide.next_step(hero)
    if talk is not None:
        if talk.reading:
            pad.send(game.turn_page)
        elif talk.offer is not None:
            pad.send(game.accept)
        else:
            pad.send(game.buy, "bun")
            pad.send(game.walk_away)
    elif step is not None and hero.target is None and not hero.path:
        point, number = step
        if number < 0:
            pad.send(game.walk_to, point)
        else:
            pad.send(game.approach, number)


def look_after(game: Vale, hero: Hero, pad: Pad) -> bool:
    progress = hero.progress
    for item in progress.bag:
        if ITEMS[item].heals > 5 and progress.hp < progress.max_hp // 2:
            pad.send(game.use, item)
            return True
        if progress.is_better(item):
            pad.send(game.equip, item)
            return True
    return False
