"""A tile automaton: trees grow beside trees, and fire spreads through them."""

from dice import Dice

WIDTH, HEIGHT = 96, 64
BARE, TREE, FIRE = 0, 1, 2


class Forest:
    def __init__(self):
        self.dice = Dice(43)
        self.tiles = [[self.dice.roll(2) for _ in range(WIDTH)] for _ in range(HEIGHT)]
        self.burnt = 0

    def around(self, x, y, kind):
        count = 0
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                if (dx or dy) and 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT:
                    if self.tiles[y + dy][x + dx] == kind:
                        count += 1
        return count


def start():
    return Forest()


def step(forest):
    tiles = [[BARE] * WIDTH for _ in range(HEIGHT)]
    for y in range(HEIGHT):
        for x in range(WIDTH):
            tile = forest.tiles[y][x]
            if tile == TREE:
                tiles[y][x] = FIRE if forest.around(x, y, FIRE) else TREE
            elif tile == FIRE:
                forest.burnt += 1
            elif forest.around(x, y, TREE) == 3:
                tiles[y][x] = TREE
    for i in range(60):
        y = forest.dice.roll(HEIGHT)
        tiles[y][forest.dice.roll(WIDTH)] = TREE if i else FIRE
    forest.tiles = tiles


def checksum(forest):
    return forest.burnt * 10000 + sum(row.count(TREE) for row in forest.tiles)
