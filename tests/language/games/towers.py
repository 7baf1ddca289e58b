"""Tower defence: waves, targeting, upgrades, status effects, a shop with buttons, and undo."""

import math
import random
from collections import defaultdict, namedtuple
from operator import attrgetter

CELL = 32
WAYPOINTS = [(0, 2), (6, 2), (6, 7), (2, 7), (2, 10), (12, 10), (12, 4), (15, 4)]
Stats = namedtuple("Stats", ["cost", "damage", "range", "reload"])
CREEPS = {
    # name: (health, speed, bounty, resistances)
    "grunt": (20, 1, 4, {}),
    "runner": (12, 2.2, 5, {"ice": 0.5}),
    "brute": (90, 0.7, 12, {"arrow": 0.6, "fire": 1.25}),
    "slime": (40, 0.9, 6, {"fire": 0}),
}

money = 120
lives = 20
ticks = 0
timers = []


def get_ticks():
    return ticks * 1000 // 60


def after(delay, function, *args):
    timers.append([get_ticks() + delay, function, args])


def run_timers():
    for timer in timers[:]:
        due, function, args = timer
        if due <= get_ticks():
            timers.remove(timer)
            function(*args)


def to_pixels(cell):
    return tuple(c * CELL + CELL // 2 for c in cell)


def road_cells():
    cells = set()
    for (x1, y1), (x2, y2) in zip(WAYPOINTS, WAYPOINTS[1:]):
        cells.update(
            (x, y)
            for x in range(min(x1, x2), max(x1, x2) + 1)
            for y in range(min(y1, y2), max(y1, y2) + 1)
        )
    return frozenset(cells)


ROAD = road_cells()
PATH = list(map(to_pixels, WAYPOINTS))


class Effect:
    duration = 60

    def __init__(self, source):
        self.source = source
        self.left = self.duration

    def tick(self, creep):
        self.left -= 1
        return self.left > 0


class Slow(Effect):
    factor = 0.5


class Burn(Effect):
    duration = 120

    def tick(self, creep):
        if self.left % 20 == 0:
            creep.hit(1.5, self.source)
        return super().tick(creep)


class Creep:
    count = 0

    def __init__(self, name, level=1, parent=None):
        Creep.count += 1
        self.id = Creep.count
        self.name = name
        health, self.speed, self.bounty, self.resist = CREEPS[name]
        self.health = health * 1.15 ** (level - 1)
        self.x, self.y = (parent.x, parent.y) if parent else PATH[0]
        self.target = parent.target if parent else 1
        self.travelled = parent.travelled if parent else 0
        self.effects = {}

    @property
    def pos(self):
        return self.x, self.y

    @property
    def alive(self):
        return self.health > 0 and self.target < len(PATH)

    def hit(self, damage, tower):
        global money
        if not self.alive:
            return
        damage *= self.resist.get(tower.element, 1)
        self.health -= damage
        World.instance.damage_by[tower.element] += damage
        if self.health <= 0:
            money += self.bounty
            tower.kills += 1
            if self.name == "slime":
                World.instance.creeps.extend(Creep("grunt", parent=self) for _ in range(2))

    def update(self):
        global lives
        self.effects = {kind: e for kind, e in self.effects.items() if e.tick(self)}
        step = self.speed
        for effect in self.effects.values():
            step *= getattr(effect, "factor", 1)
        tx, ty = PATH[self.target]
        distance = abs(tx - self.x) + abs(ty - self.y)
        self.travelled += step
        if distance <= step:
            self.x, self.y = tx, ty
            self.target += 1
            if self.target == len(PATH):
                lives -= 1
        else:
            self.x += (tx - self.x) / distance * step
            self.y += (ty - self.y) / distance * step


class Tower:
    element = "arrow"
    effect = None
    levels = [Stats(30, 5, 90, 30), Stats(40, 9, 100, 26), Stats(70, 16, 120, 20)]
    MODES = {
        "first": attrgetter("travelled"),
        "strong": lambda creep: creep.health,
        "weak": lambda creep: -creep.health,
    }

    def __init__(self, cell):
        self.cell = cell
        self.pos = to_pixels(cell)
        self.level = 0
        self.kills = 0
        self.wait = 0
        self.mode = random.choice(sorted(self.MODES))

    @property
    def stats(self):
        return self.levels[self.level]

    def in_range(self, creeps, pos=None, radius=None):
        pos = pos or self.pos
        radius = radius or self.stats.range
        return [c for c in creeps if c.alive and round(math.dist(pos, c.pos), 6) <= radius]

    def update(self, world):
        self.wait -= 1
        if self.wait <= 0:
            targets = self.in_range(world.creeps)
            if targets:
                after(150, self.impact, max(targets, key=self.MODES[self.mode]), world)
                self.wait = self.stats.reload

    def impact(self, creep, world):
        creep.hit(self.stats.damage, self)
        if self.effect:
            creep.effects[self.effect] = self.effect(self)

    def __str__(self):
        return "{name}{0.cell} L{1} {0.mode}: {0.kills}".format(
            self, self.level + 1, name=self.__class__.__name__
        )


class SplashMixin:
    radius = 40

    def impact(self, creep, world):
        for other in self.in_range(world.creeps, creep.pos, self.radius):
            super().impact(other, world)


class IceTower(Tower):
    element = "ice"
    effect = Slow
    levels = [Stats(40, 2, 80, 40), Stats(50, 3.5, 95, 30)]


class FireTower(SplashMixin, Tower):
    element = "fire"
    effect = Burn
    levels = [Stats(cost=60, damage=4, range=75, reload=60), Stats(90, 8, 85, 50)]


class Button:
    def __init__(self, label, rect, action):
        self.label = label
        self.rect = rect
        self.action = action

    def handle(self, pos):
        x, y, w, h = self.rect
        if x <= pos[0] < x + w and y <= pos[1] < y + h:
            self.action()
            return True
        return False


class World:
    instance = None

    def __init__(self):
        World.instance = self
        self.creeps = []
        self.towers = {}
        self.wave = 0
        self.pending = 0
        self.selected = Tower
        self.history = []
        self.damage_by = defaultdict(float)
        self.buttons = [Button("Undo", (520, 200, 80, 30), self.undo)]
        for i, kind in enumerate((Tower, IceTower, FireTower)):
            self.buttons.append(
                Button(kind.__name__, (520, i * 40, 80, 30), lambda kind=kind: self.select(kind))
            )

    def select(self, kind):
        self.selected = kind

    def click(self, pos):
        global money
        if any(button.handle(pos) for button in self.buttons):
            return
        cell = (pos[0] // CELL, pos[1] // CELL)
        assert cell not in ROAD, "cannot build on the road at %s" % (cell,)
        tower = self.towers.get(cell)
        try:
            cost = tower.levels[tower.level + 1].cost if tower else self.selected.levels[0].cost
        except IndexError:
            return
        if cost <= money:
            money -= cost
            if tower:
                tower.level += 1
                self.history.append(("upgrade", tower, cost))
            else:
                self.towers[cell] = self.selected(cell)
                self.history.append(("build", cell, cost))

    def undo(self):
        global money
        if self.history:
            action, what, cost = self.history.pop()
            money += int(cost * 0.75)
            if action == "build":
                self.towers.pop(what)
            else:
                what.level -= 1

    def start_wave(self):
        self.wave += 1
        names = list(CREEPS)[: 1 + self.wave // 2]
        self.pending = 4 + self.wave
        for i in range(self.pending):
            after(i * 600, self.spawn, random.choice(names))

    def spawn(self, name):
        self.pending -= 1
        self.creeps.append(Creep(name, level=self.wave))

    def update(self):
        global ticks
        ticks += 1
        run_timers()
        for tower in self.towers.values():
            tower.update(self)
        for creep in self.creeps:
            if creep.alive:
                creep.update()
        self.creeps[:] = [c for c in self.creeps if c.alive]


def play():
    random.seed(8)
    world = World()
    while lives > 0 and world.wave < 8:
        for _ in range(12):
            world.click(random.choice(world.buttons[random.random() > 0.05 :]).rect[:2])
            x, y = random.choice(list(world.towers) + WAYPOINTS[1:-1])
            if (x, y) in ROAD:
                x, y = x + random.choice([-1, 1]), y + random.randint(-1, 1)
            try:
                world.click(to_pixels((x, y)))
            except AssertionError as error:
                refusal = error
        world.start_wave()
        while world.creeps or world.pending:
            world.update()
        minutes, seconds = divmod(get_ticks() // 1000, 60)
        print(
            f"{minutes}:{seconds:02d} wave {world.wave} ${money} lives {lives} creeps {Creep.count}"
        )
    print(refusal)
    for tower in sorted(world.towers.values(), key=attrgetter("kills"), reverse=True):
        print(tower)
    print({element: round(total, 1) for element, total in world.damage_by.items()})


play()
