import math
import random
from itertools import pairwise, product

import pytest

from truetick.engine.geometry import Vec2
from truetick.engine.tiles.grid import Grid
from truetick.engine.tiles.tilemap import TileMap


def can_step(grid, a, b):
    adjacent = max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
    return adjacent and not any(map(grid.is_solid, [b, (a[0], b[1]), (b[0], a[1])]))


def distances(grid):
    found, pending = {(0, 0): 0.0}, [(0, 0)]
    for a in pending:
        for b in product(range(a[0] - 1, a[0] + 2), range(a[1] - 1, a[1] + 2)):
            if can_step(grid, a, b) and found[a] + math.dist(a, b) < found.get(b, 1e9) - 1e-9:
                found[b] = found[a] + math.dist(a, b)
                pending.append(b)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_paths_are_shortest_and_never_cut_a_corner(seed):
    rng = random.Random(seed)
    grid = Grid(9, 9, bytearray([0] + [rng.random() < 0.25 for _ in range(80)]))
    best = distances(grid)
    for goal in product(range(9), range(9)):
        path = grid.find_path((0, 0), goal)
        assert (path is not None) == (goal in best)
        if path is not None:
            steps = list(pairwise([(0, 0), *path]))
            assert all(can_step(grid, a, b) for a, b in steps)
            assert sum(math.dist(a, b) for a, b in steps) == pytest.approx(best[goal])


def test_a_goal_out_of_reach_gives_the_nearest_cell():
    grid = Grid(4, 1, bytearray([0, 0, 1, 0]))
    assert grid.find_path((0, 0), (3, 0), nearest=True) == [(1, 0)]


def test_a_fast_body_slides_along_a_wall_and_never_passes_it():
    world = TileMap(16, 16, Grid(3, 3, bytearray([0, 1, 0] * 3)), [], [], [])
    end = world.slide(Vec2(8, 8), Vec2(32, 20), 4)
    assert end.x < 12
    assert end.y == pytest.approx(28)
