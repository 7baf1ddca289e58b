"""How everyone and everything in the world looks."""

import math

import story
from hero import SWING, Hero
from progress import Progress
from zone import Creature, Loot, Patch, Thing, Zone

from truetick import Canvas, Vec2, draw_sheet, radial, sprite_sheet

PEOPLE = sprite_sheet("people")
WILDLIFE = sprite_sheet("wildlife")
INK = "#2a1f33"
GOLD = "#ffd75e"
GLOW = radial("#ffc86688", "#ffb04a30 45%", "#ffb04a00")
GLOOM = radial("#0d081800 12%", "#0d0818b8 45%")
FEET = 4  # A figure's feet are this far below its position.


def draw_hero(canvas: Canvas, hero: Hero, time: float) -> None:
    at, facing = canvas.smooth(hero, hero.position.x, hero.position.y), hero.facing
    side = "side" if abs(facing.x) >= abs(facing.y) * 0.9 else "up" if facing.y < 0 else "down"
    look = sum(ord(letter) for letter in hero.player.name) % 6
    draw_sheet(
        canvas,
        PEOPLE,
        f"hero{look}_{side}",
        time if hero.walking else 0.0,
        at.x,
        at.y + FEET,
        flip_x=side == "side" and facing.x < 0,
        tint="#ff3040aa" if hero.calm < 3 and hero.progress.hp < hero.progress.max_hp else "",
        alpha=1.0 if hero.player.connected else 0.5,
    )
    swung = (SWING - hero.swing) / 4
    if swung <= 1:
        angle = facing.angle() - 1.2 + 2.4 * swung
        canvas.arc(at.x, at.y - 5, 17, angle - 0.9, angle, "#ffffff", line_width=2, alpha=0.8)
        if "weapon" in hero.progress.worn:
            tip = at + Vec2.from_angle(angle, 11)
            weapon = f"item_{hero.progress.worn['weapon']}"
            canvas.sprite(weapon, tip.x, tip.y - 5, angle=angle + math.pi / 4)


def draw_thing(canvas: Canvas, thing: Thing, time: float) -> None:
    x, y = thing.position.x, thing.position.y + FEET
    if isinstance(thing, Patch):
        draw_sheet(canvas, WILDLIFE, thing.name + ("_picked" if thing.away else ""), 0.0, x, y)
    elif not isinstance(thing, Creature):
        draw_sheet(canvas, PEOPLE, thing.name, time + x, x, y)
    elif not thing.away:
        draw_creature(canvas, thing, time + thing.home.x)


def draw_creature(canvas: Canvas, creature: Creature, time: float) -> None:
    at, breed = canvas.smooth(creature, creature.position.x, creature.position.y), creature.breed
    if creature.windup:
        reach = breed.reach + 6
        canvas.circle(at.x, at.y, reach, "#ff304020", stroke="#ff4a5a")
        canvas.circle(at.x, at.y, reach * (1 - creature.windup / breed.windup), "#ff304040")
    draw_sheet(
        canvas,
        WILDLIFE,
        creature.name,
        time,
        at.x,
        at.y + FEET - (2 if creature.windup else 0),
        flip_x=creature.goal.x < creature.position.x,
    )
    if creature.hp < breed.hp:
        left, width = at.x - breed.reach / 2, breed.reach
        canvas.rect(left - 1, at.y + 6, width + 2, 4, INK)
        canvas.rect(left, at.y + 7, width * max(0, creature.hp) / breed.hp, 2, "#ff5a6a")


def draw_fire(canvas: Canvas, at: Vec2, time: float) -> None:
    draw_sheet(canvas, WILDLIFE, "fire", time, at.x, at.y + FEET)


def draw_loot(canvas: Canvas, loot: Loot, time: float) -> None:
    hop = abs(math.sin(time * 5)) * 3
    canvas.sprite(f"item_{loot.item}", loot.position.x, loot.position.y - hop, key=loot)


def draw_light(canvas: Canvas, zone: Zone, hero: Hero, time: float) -> None:
    """The village is dim until this player has brought the Ember home, and the cave always is."""
    seen, lit = canvas.camera.visible.inflated(16), story.is_over(hero.progress)
    lights = list(zone.fires)
    if zone.name == "cave":
        reach = max(seen.width, seen.height, 420)
        at = canvas.smooth(hero, hero.position.x, hero.position.y)
        canvas.rect(at.x - reach, at.y - reach, 2 * reach, 2 * reach, GLOOM)
    elif not lit:
        canvas.rect(seen.x, seen.y, seen.width, seen.height, "#251a5e", alpha=0.16)
    else:
        for lantern in zone.map.find("lantern"):
            flame = lantern.position - Vec2(0.0, 14.0)
            canvas.sprite("item_ember", flame.x, flame.y)
            lights += [flame, flame]
    with canvas.blend("add", 0.7):
        for light in lights:
            canvas.circle(light.x, light.y - 4, 52 + 2 * math.sin(time * 7), GLOW)


def marker(name: str, progress: Progress) -> str:
    """What floats over someone: ! for a new quest, and ? for one to hand in."""
    talk = story.talk_to(name, progress)
    return "!" if talk.offer is not None else "?" if talk.reward is not None else ""


def write(
    canvas: Canvas, words: str, at: Vec2, color: str, size: float = 12, alpha: float = 1
) -> None:
    """Words at a world point, sharp at any zoom. Call it inside `canvas.screen()`."""
    point = canvas.camera.to_screen(at.x, at.y)
    canvas.text(
        words,
        point.x,
        point.y,
        color,
        size=size,
        bold=True,
        stroke=INK,
        line_width=3,
        alpha=alpha,
    )


def draw_bubble(canvas: Canvas, words: str, at: Vec2) -> None:
    shown = words if len(words) <= 40 else words[:39] + "…"
    point, width = canvas.camera.to_screen(at.x, at.y), 7.6 * len(shown) + 18
    canvas.rect(point.x - width / 2, point.y - 26, width, 24, "#fffbea", stroke=INK, radius=8)
    canvas.text(shown, point.x, point.y - 14, INK, size=13)


def draw_arrow(canvas: Canvas, start: Vec2, goal: Vec2, time: float) -> None:
    """Bobs over the goal when that is near, and otherwise points the way from beside the hero."""
    bob, way = 2 * math.sin(time * 6), goal - start
    at, angle = goal - Vec2(0.0, 24 + bob), math.pi / 2
    if not canvas.camera.visible.inflated(-24).contains(goal):
        at, angle = start - Vec2(0.0, 6.0) + way.normalized() * (30 + bob), way.angle()
    with canvas.at(at.x, at.y, angle=angle):
        canvas.shape("M5 0 L-4 -5 L-2 0 L-4 5 Z", GOLD, stroke=INK)
