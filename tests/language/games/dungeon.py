"""A turn-based dungeon crawl: rooms, sight, monsters with components, items and path-finding."""

import heapq
import random
from enum import Enum

MAP_W, MAP_H = 40, 24
SIGHT = 6
DIRECTIONS = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}
MONSTERS = [
    dict(name="rat", char="r", hp=4, power=2, defense=0, xp=10, weight=6),
    dict(name="orc", char="o", hp=10, power=4, defense=1, xp=35, weight=3),
    dict(name="troll", char="T", hp=18, power=7, defense=2, xp=100, weight=1),
]
messages = []


def log(text, *args, color="white"):
    messages.append((text.format(*args).capitalize(), color))


class Tile(Enum):
    WALL = "#"
    FLOOR = "."
    STAIRS = ">"


class Impossible(Exception):
    pass


class Room:
    def __init__(self, x, y, w, h):
        self.x1, self.y1, self.x2, self.y2 = x, y, x + w, y + h

    def center(self):
        return (self.x1 + self.x2) // 2, (self.y1 + self.y2) // 2

    def intersects(self, other):
        return (
            self.x1 <= other.x2
            and self.x2 >= other.x1
            and self.y1 <= other.y2
            and self.y2 >= other.y1
        )

    def random_spot(self):
        return random.randint(self.x1 + 1, self.x2 - 1), random.randint(self.y1 + 1, self.y2 - 1)


class Entity:
    def __init__(self, pos, char, name, blocks=False, fighter=None, ai=None, item=None):
        self.pos = pos
        self.char = char
        self.name = name
        self.blocks = blocks
        self.fighter = fighter
        self.ai = ai
        self.item = item
        for component in (fighter, ai, item):
            if component:
                component.owner = self

    def distance(self, other):
        return sum(abs(a - b) for a, b in zip(self.pos, other.pos))


class Fighter:
    def __init__(self, hp, power, defense, xp=0, on_death=None):
        self.max_hp = self.hp = hp
        self.power = power
        self.defense = defense
        self.xp = xp
        self.on_death = on_death

    def attack(self, target):
        damage = random.randint(1, self.power) - target.fighter.defense
        if random.random() < 0.1:
            damage = int(damage * 1.5)
        if damage > 0:
            log("{} hits {} for {}.", self.owner.name, target.name, damage)
            self.xp += target.fighter.take_damage(damage) or 0
        else:
            log("{} misses.", self.owner.name, color="grey")

    def take_damage(self, amount):
        self.hp -= amount
        if self.hp <= 0:
            if self.on_death is not None:
                self.on_death(self.owner)
            return self.xp


class Hostile:
    def take_turn(self, game):
        monster = self.owner
        if monster.pos not in game.visible:
            return
        if monster.distance(game.player) == 1:
            monster.fighter.attack(game.player)
        else:
            path = game.level.path(monster.pos, game.player.pos)
            if path and not game.level.blocker(path[0]):
                monster.pos = path[0]


class Confused:
    def __init__(self, old_ai, turns=5):
        self.old_ai = old_ai
        self.turns = turns

    def take_turn(self, game):
        self.turns -= 1
        dx, dy = random.choice(list(DIRECTIONS.values()))
        spot = (self.owner.pos[0] + dx, self.owner.pos[1] + dy)
        if game.level.walkable(*spot) and not game.level.blocker(spot):
            self.owner.pos = spot
        if self.turns == 0:
            self.owner.ai = self.old_ai


class Item:
    def __init__(self, function, **kwargs):
        self.function = function
        self.kwargs = kwargs

    def use(self, game):
        self.function(game, **self.kwargs)
        game.inventory.remove(self.owner)


def heal(game, amount):
    fighter = game.player.fighter
    if fighter.hp > fighter.max_hp / 2:
        raise Impossible("You feel fine.")
    fighter.hp = min(fighter.max_hp, fighter.hp + amount)
    log("you feel better.", color="green")


def lightning(game, damage, reach):
    target = game.closest_monster(reach)
    log("lightning strikes the {}!", target.name, color="blue")
    game.player.fighter.xp += target.fighter.take_damage(damage) or 0


def confuse(game, reach=4):
    target = game.closest_monster(reach)
    target.ai = Confused(target.ai)
    target.ai.owner = target


def monster_death(monster):
    log("{} dies.", monster.name, color="orange")
    monster.char, monster.blocks = "%", False
    monster.fighter = monster.ai = None
    monster.name = "remains of " + monster.name


class Level:
    def __init__(self, depth):
        self.tiles = [[Tile.WALL] * MAP_W for _ in range(MAP_H)]
        self.entities = []
        self.rooms = []
        for _ in range(25):
            w, h = random.randint(4, 8), random.randint(4, 6)
            room = Room(random.randrange(MAP_W - w - 1), random.randrange(MAP_H - h - 1), w, h)
            if any(map(room.intersects, self.rooms)):
                continue
            self.carve(room.x1 + 1, room.y1 + 1, room.x2 - 1, room.y2 - 1)
            if self.rooms:
                (x1, y1), (x2, y2) = self.rooms[-1].center(), room.center()
                self.carve(x1, y1, x2, y1)
                self.carve(x2, y1, x2, y2)
                self.populate(room, depth)
            self.rooms.append(room)
        self.stairs = x, y = self.rooms[-1].center()
        self.tiles[y][x] = Tile.STAIRS

    def carve(self, x1, y1, x2, y2):
        x1, x2 = sorted((x1, x2))
        for y in range(min(y1, y2), max(y1, y2) + 1):
            self.tiles[y][x1 : x2 + 1] = [Tile.FLOOR] * (x2 - x1 + 1)

    def populate(self, room, depth):
        for spec in random.choices(
            MONSTERS, [m["weight"] + depth for m in MONSTERS], k=random.randint(0, 2)
        ):
            fighter = Fighter(spec["hp"], spec["power"], spec["defense"], spec["xp"], monster_death)
            self.entities.append(
                Entity(room.random_spot(), spec["char"], spec["name"], True, fighter, Hostile())
            )
        roll = random.random()
        if roll < 0.5:
            name, item = "potion", Item(heal, amount=15)
        elif roll < 0.7:
            name, item = "bolt scroll", Item(lightning, damage=12, reach=5)
        else:
            name, item = "daze scroll", Item(confuse)
        self.entities.append(Entity(room.random_spot(), "!", name, item=item))

    def walkable(self, x, y):
        return 0 <= x < MAP_W and 0 <= y < MAP_H and self.tiles[y][x] is not Tile.WALL

    def blocker(self, pos):
        for entity in self.entities:
            if entity.blocks and entity.pos == pos:
                return entity

    def path(self, start, goal):
        frontier = [(0, start)]
        came_from = {start: None}
        cost = {start: 0}
        while frontier:
            _, current = heapq.heappop(frontier)
            if current == goal:
                path = []
                while came_from[current] is not None:
                    path.append(current)
                    current = came_from[current]
                return path[::-1]
            for dx, dy in DIRECTIONS.values():
                step = current[0] + dx, current[1] + dy
                if self.walkable(*step) and cost[current] + 1 < cost.get(step, float("inf")):
                    cost[step] = cost[current] + 1
                    came_from[step] = current
                    heapq.heappush(
                        frontier,
                        (cost[step] + abs(goal[0] - step[0]) + abs(goal[1] - step[1]), step),
                    )
        return None


class Game:
    def __init__(self):
        self.player = Entity(None, "@", "hero", True, Fighter(40, 7, 1))
        self.inventory = []
        self.depth = 0
        self.rank = 1
        self.descend()

    def descend(self):
        self.depth += 1
        self.level = Level(self.depth)
        self.player.pos = self.level.rooms[0].center()
        self.explored = set()
        self.look()

    def look(self):
        px, py = self.player.pos
        self.visible = set()
        edge = range(-SIGHT, SIGHT + 1)
        for dx, dy in [(a, b) for a in edge for b in edge if SIGHT in (abs(a), abs(b))]:
            for i in range(SIGHT + 1):
                spot = (px + round(dx * i / SIGHT), py + round(dy * i / SIGHT))
                self.visible.add(spot)
                if not self.level.walkable(*spot):
                    break
        self.explored |= self.visible

    def closest_monster(self, reach):
        near = [
            e
            for e in self.level.entities
            if e.ai and e.pos in self.visible and e.distance(self.player) <= reach
        ]
        if not near:
            raise Impossible("No enemy is close enough.")
        return min(near, key=self.player.distance)

    def player_turn(self):
        for entity in self.inventory:
            try:
                return entity.item.use(self)
            except Impossible as e:
                self.last_refusal = e.args[0]
        loot = [e for e in self.level.entities if e.item and e.pos in self.explored]
        goal = loot[0].pos if loot else self.level.stairs
        if self.player.pos == goal:
            if not loot:
                return self.descend()
            self.level.entities.remove(loot[0])
            self.inventory += loot[:1]
            return
        step, *_ = self.level.path(self.player.pos, goal)
        if target := self.level.blocker(step):
            self.player.fighter.attack(target)
        else:
            self.player.pos = step
            self.look()

    def turn(self):
        self.player_turn()
        fighter = self.player.fighter
        if fighter.xp >= 100 * self.rank**2:
            self.rank += 1
            fighter.power += 1
            fighter.hp = fighter.max_hp = fighter.max_hp + 5
        for entity in self.level.entities:
            if entity.ai:
                entity.ai.take_turn(self)

    def render(self):
        rows = [
            [t.value if (x, y) in self.explored else " " for x, t in enumerate(row)]
            for y, row in enumerate(self.level.tiles)
        ]
        for entity in sorted(self.level.entities + [self.player], key=lambda e: e.blocks):
            x, y = entity.pos
            if entity.pos in self.visible:
                rows[y][x] = entity.char
        return "\n".join(filter(None, ("".join(row).rstrip() for row in rows)))


if __name__ == "__main__":
    random.seed(5)
    game = Game()
    for turn in range(500):
        game.turn()
        if game.player.fighter.hp <= 0:
            break
    print(game.render())
    print(*[text for text, color in messages if color != "grey"][-25:], sep="\n")
    print(
        turn,
        game.depth,
        game.rank,
        game.player.fighter.hp,
        [e.name for e in game.inventory],
        game.last_refusal,
    )
