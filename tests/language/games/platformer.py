"""A platformer: a tile map, gravity, animations, moving platforms, enemies, particles, a camera."""

import random
from itertools import cycle

TILE = 16
GRAVITY = 0.35
LEVEL = """
................................................
..........................c.c...................
...............c.........#####..........c.......
.......c......###....................=.......F..
......###..........=...........?...........#####
.P...........w..............f.......w...........
###########.######...########..##########.######
###########^######^^^########^^##########^######
"""
SETTINGS = {"jump": -5.5, "run": 2, "friction": 0.8, "coyote": 6, "lives": 5}


def sign(x):
    return (x > 0) - (x < 0)


def lerp(a, b, t):
    return a + (b - a) * t


class Vector2:
    __slots__ = ("x", "y")

    def __init__(self, x=0, y=None):
        if y is None:
            if isinstance(x, (tuple, list, Vector2)):
                x, y = x
            else:
                y = x
        self.x = x
        self.y = y

    def __iter__(self):
        yield self.x
        yield self.y

    def __getitem__(self, i):
        return (self.x, self.y)[i]

    def __setitem__(self, i, value):
        if i == 0:
            self.x = value
        else:
            self.y = value

    def __add__(self, other):
        return Vector2(self.x + other[0], self.y + other[1])

    def __sub__(self, other):
        return Vector2(self.x - other[0], self.y - other[1])

    def __mul__(self, k):
        return Vector2(self.x * k, self.y * k)

    def length(self):
        return (self.x**2 + self.y**2) ** 0.5

    def __repr__(self):
        return "Vector2(%.1f, %.1f)" % tuple(self)


class Animation:
    def __init__(self, frames, duration=5, loop=True):
        self.frames = frames
        self.duration = duration
        self.loop = loop
        self.frame = 0

    def copy(self):
        return Animation(self.frames, self.duration, self.loop)

    def update(self):
        total = self.duration * len(self.frames)
        self.frame = (self.frame + 1) % total if self.loop else min(self.frame + 1, total - 1)

    def image(self):
        return self.frames[int(self.frame / self.duration)]


ASSETS = {}
for who, actions in (
    ("player", ["idle", "run", "jump"]),
    ("walker", ["idle", "run"]),
    ("flyer", ["idle"]),
):
    for action in actions:
        ASSETS[who + "/" + action] = Animation(
            [f"{action}_{i:02}.png" for i in range(4)], loop=action != "jump"
        )


class Tilemap:
    def __init__(self, text):
        self.tiles = {}
        self.spawns = []
        for y, line in enumerate(text.strip().splitlines()):
            for x, char in enumerate(line):
                if char in "#^?":
                    kind = {"#": "grass", "^": "spikes", "?": "box"}[char]
                    self.tiles[str(x) + ";" + str(y)] = {"type": kind, "pos": [x, y], "used": False}
                elif char != ".":
                    self.spawns.append((char, (x * TILE, y * TILE)))
        self.width = (x + 1) * TILE

    def at(self, x, y):
        return self.tiles.get("%d;%d" % (x // TILE, y // TILE))

    def touching(self, body):
        found = []
        for ox in (0, body.size[0] - 0.01):
            for oy in (0, body.size[1] - 0.01):
                tile = self.at(body.pos.x + ox, body.pos.y + oy)
                if tile and tile not in found:
                    found.append(tile)
        return found


class Body:
    size = (12, 14)
    name = None

    def __init__(self, game, pos):
        self.game = game
        self.pos = Vector2(pos)
        self.vel = Vector2()
        self.action = ""
        self.flip = False
        self.dead = False
        self.collisions = {"up": False, "down": False, "left": False, "right": False}
        if self.name:
            self.set_action("idle")

    def set_action(self, action):
        if action != self.action:
            self.action = action
            self.animation = ASSETS[f"{self.name}/{action}"].copy()

    def overlaps(self, other):
        return all(
            self.pos[i] < other.pos[i] + other.size[i] and other.pos[i] < self.pos[i] + self.size[i]
            for i in (0, 1)
        )

    def move(self):
        self.collisions = {side: False for side in self.collisions}
        for axis, sides in enumerate([("left", "right"), ("up", "down")]):
            self.pos[axis] += self.vel[axis]
            for tile in self.game.tilemap.touching(self):
                forward = self.vel[axis] > 0
                edge = tile["pos"][axis] * TILE
                self.pos[axis] = edge - self.size[axis] if forward else edge + TILE
                self.collisions[sides[forward]] = True
                self.on_tile(tile, sides[forward])
        if self.collisions["down"] or self.collisions["up"]:
            self.vel.y = 0
        self.vel.y = min(5, self.vel.y + GRAVITY)

    def on_tile(self, tile, side):
        pass

    def update(self):
        if hasattr(self, "animation"):
            self.animation.update()


class Player(Body):
    name = "player"

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.air_time = 0
        self.checkpoint = tuple(self.pos)

    def on_tile(self, tile, side):
        if tile["type"] == "spikes":
            self.dead = True
        elif tile["type"] == "box" and side == "up" and not tile["used"]:
            tile["used"] = True
            self.game.emit("coin", value=5)

    def jump(self):
        if self.air_time < SETTINGS["coyote"]:
            self.vel.y = SETTINGS["jump"]
            self.air_time = SETTINGS["coyote"]
            return True

    def update(self, direction=0):
        self.vel.x = direction * SETTINGS["run"] if direction else self.vel.x * SETTINGS["friction"]
        self.move()
        self.air_time = 0 if self.collisions["down"] else self.air_time + 1
        self.set_action("jump" if self.air_time > 4 else "run" if direction else "idle")
        super().update()


class Walker(Body):
    name = "walker"
    timer = 0

    def update(self):
        ahead = self.game.tilemap.at(self.pos.x + (-2 if self.flip else 14), self.pos.y + 20)
        if self.timer:
            self.flip ^= not ahead or self.collisions["left"] or self.collisions["right"]
            self.timer -= 1
        elif random.random() < 0.02:
            self.timer = random.randint(30, 120)
        self.vel.x = (-0.5 if self.flip else 0.5) * bool(self.timer)
        self.set_action("run" if self.timer else "idle")
        self.move()
        super().update()


class Flyer(Body):
    name = "flyer"

    def update(self):
        offset = self.game.player.pos - self.pos
        if 0 < offset.length() < 60:
            self.pos += offset * (0.4 / offset.length())
        super().update()


class Platform(Body):
    size = (32, 6)

    def __init__(self, game, pos):
        super().__init__(game, pos)
        self.steps = cycle([0.5] * 60 + [0] * 20 + [-0.5] * 60)

    def update(self):
        dx = next(self.steps)
        self.pos.x += dx
        player = self.game.player
        if player.vel.y > 0 and self.overlaps(player):
            player.pos = Vector2(player.pos.x + dx, self.pos.y - player.size[1])
            player.vel.y = player.air_time = 0


class Coin(Body):
    def update(self):
        if self.overlaps(self.game.player):
            self.dead = True
            self.game.emit("coin")


class Flag(Body):
    size = (16, 64)

    def update(self):
        if self.overlaps(self.game.player):
            self.game.emit("win", self.game.frame)


class Game:
    CLASSES = {"w": Walker, "f": Flyer, "=": Platform, "c": Coin, "F": Flag}

    def __init__(self):
        self.tilemap = Tilemap(LEVEL)
        self.player = Player(self, pos=dict(self.tilemap.spawns)["P"])
        self.bodies = [
            self.CLASSES[char](self, pos) for char, pos in self.tilemap.spawns if char != "P"
        ]
        self.particles = []
        self.scroll = [0, 0]
        self.listeners = {}
        self.coins = self.frame = 0
        self.lives = SETTINGS["lives"]
        self.result = None
        self.on("coin", self.add_coins)
        self.on("win", lambda frame: setattr(self, "result", f"won in {frame / 60:.2f}s"))

    def on(self, event, callback):
        self.listeners.setdefault(event, []).append(callback)

    def emit(self, event, *args, **kwargs):
        for callback in self.listeners.get(event, ()):
            callback(*args, **kwargs)

    def add_coins(self, value=1):
        self.coins += value
        self.burst(self.player.pos, 4)

    def burst(self, pos, count):
        for _ in range(count):
            self.particles.append(
                [list(pos), [random.uniform(-1, 1), random.randint(-3, 0)], random.randint(4, 6)]
            )

    def update(self, direction, jump):
        self.frame += 1
        player = self.player
        if jump and player.jump():
            self.burst(player.pos + (6, 14), 2)
        player.update(direction)
        for body in self.bodies.copy():
            body.update()
            if isinstance(body, (Walker, Flyer)) and body.overlaps(player):
                if player.vel.y > 1:
                    body.dead = True
                    player.vel.y = -3
                else:
                    player.dead = True
            if body.dead:
                self.bodies.remove(body)
        for i, particle in sorted(enumerate(self.particles), reverse=True):
            particle[0][0] += particle[1][0]
            particle[0][1] += particle[1][1]
            particle[1][1] += 0.1
            particle[2] -= 0.1
            if particle[2] <= 0:
                self.particles.pop(i)
        self.scroll[0] = max(
            0, min(lerp(self.scroll[0], player.pos.x - 160, 1 / 20), self.tilemap.width - 320)
        )
        if player.dead or player.pos.y > 200:
            self.lives -= 1
            self.player = Player(self, player.checkpoint)
            if not self.lives:
                self.result = "lost"


random.seed(2)
for attempt in range(3):
    game = Game()
    while game.result is None and game.frame < 1500:
        x, y = game.player.pos
        ground = game.tilemap.at(x + 12, y + 20)
        danger = any(0 < b.pos.x - x < 30 for b in game.bodies if b.name)
        game.update(sign(45 * TILE - x), not ground or danger or random.random() < 0.02)
        if game.frame % 150 == 0:
            print(
                game.frame,
                game.player.pos,
                game.player.animation.image(),
                int(game.scroll[0]),
                len(game.particles),
            )
    print(game.result, game.coins, game.lives, [type(b).__name__ for b in game.bodies])
