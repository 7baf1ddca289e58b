"""How each thing looks."""

import math
import random

from things import EDGE, FIELD_REACH, ORBIT, RANGE, Drop, Field, Gun, Material, Rock, Shot

from truetick import Canvas, Rect, Vec2, clamp, linear, radial

SPACE = "#0c0828"
SEAT_COLORS = ["#5ef2ff", "#ff8ad8", "#ffd45e", "#a6ff7a"]
FIELD_GLOW = radial("#b69cff00 40%", "#b69cff66")
COMET_TAIL = linear("#9fe6ffaa", "#63c8f500", angle=0)


def draw_stars(canvas: Canvas) -> None:
    camera = canvas.camera
    width, height = camera.screen_width, camera.screen_height

    def paint(picture: Canvas) -> None:
        picture.sprite("nebula", width / 2, height / 2, width=max(width, height) * 1.15)
        for _ in range(int(width * height / 2600)):
            x, y, glow = random.uniform(0, width), random.uniform(0, height), random.random()
            picture.circle(x, y, 0.5 + glow * glow, "#e4e8ff", alpha=0.2 + 0.6 * glow)

    with canvas.screen():
        canvas.cached("stars", Rect(0, 0, width, height), paint)


def draw_planet(canvas: Canvas, time: float, has_moon: bool) -> None:
    canvas.circle(0, 0, ORBIT, stroke="#8f9bff", line_width=1.5, alpha=0.3)
    canvas.sprite("planet", 0, 0, width=133, angle=time * 0.12)
    canvas.sprite("shade", 0, 0, width=167)
    if has_moon:
        moon = Vec2.from_angle(-time * 0.4, 126)
        canvas.sprite("moon", moon.x, moon.y, width=26)


def draw_gun(canvas: Canvas, gun: Gun) -> None:
    seat = gun.player.seat
    at = canvas.smooth(gun, gun.position.x, gun.position.y)
    with canvas.at(angle=at.angle()):
        canvas.line(ORBIT + 34, 0, RANGE, 0, SEAT_COLORS[seat], line_width=2, dash=9, alpha=0.22)
        recoil = 36 * max(0.0, gun.reloading)
        canvas.sprite(f"gun{seat}", ORBIT - recoil, 0, width=58)


def draw_rock(canvas: Canvas, rock: Rock, time: float) -> None:
    x, y = rock.position.x, rock.position.y
    arriving = clamp((EDGE - rock.position.length()) / 30, 0, 1)
    name = f"stone{rock.id % 3}" if rock.material is Material.STONE else rock.material.value
    if rock.material is Material.ICE:
        with canvas.at(x, y, angle=rock.position.angle(), alpha=arriving, key=rock):
            canvas.shape("M0 -14 L110 0 L0 14 Z", COMET_TAIL)
    spin = time * (rock.id % 7 - 3.5) * 0.6 / rock.size
    canvas.sprite(name, x, y, width=rock.radius * 2.3, angle=spin, alpha=arriving, key=rock)

    inside = canvas.camera.visible.inflated(-12)
    if not inside.inflated(rock.radius).contains(rock.position):
        edge = inside.nearest(rock.position)
        with canvas.at(edge.x, edge.y, angle=rock.position.angle()):
            canvas.shape("M8 0 L-8 -11 L-8 11 Z", "#ff6b81", alpha=0.85)


def draw_shot(canvas: Canvas, shot: Shot) -> None:
    head, color = shot.position, SEAT_COLORS[shot.seat]
    tail = head - shot.velocity * 0.025
    canvas.line(head.x, head.y, tail.x, tail.y, color, line_width=11, alpha=0.35, key=shot)
    canvas.line(head.x, head.y, tail.x, tail.y, "#ffffff", line_width=4, key=shot)


def draw_drop(canvas: Canvas, drop: Drop, time: float) -> None:
    width = 54 + 5 * math.sin(time * 9)
    canvas.sprite(drop.power.value, drop.position.x, drop.position.y, width=width, key=drop)


def draw_field(canvas: Canvas, field: Field, time: float) -> None:
    with canvas.at(alpha=min(1.0, field.seconds * 4), scale=field.reach / FIELD_REACH):
        canvas.circle(0, 0, FIELD_REACH, FIELD_GLOW, stroke="#d9ccff", line_width=3)
        for third in range(3):
            start = time * 3 + third * math.tau / 3
            canvas.arc(0, 0, FIELD_REACH - 10, start, start + 1, "#b69cff", line_width=5)
