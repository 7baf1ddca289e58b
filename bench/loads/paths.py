"""Path-finding: A* across rough ground, with dicts keyed by place and a heap of tuples."""

from heapq import heappop, heappush

from dice import Dice

SIZE = 64
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


class Land:
    def __init__(self):
        self.dice = Dice(23)
        # What it costs to enter each cell; 0 is a wall.
        self.ground = [[self.dice.roll(5) for _ in range(SIZE)] for _ in range(SIZE)]
        self.total = 0

    def open_place(self):
        while True:
            x, y = self.dice.roll(SIZE), self.dice.roll(SIZE)
            if self.ground[y][x]:
                return x, y

    def route(self, origin, goal):
        frontier = [(0, origin)]
        cost = {origin: 0}
        came_from = {}
        while frontier:
            _, place = heappop(frontier)
            if place == goal:
                path = [place]
                while place in came_from:
                    place = came_from[place]
                    path.append(place)
                return path[::-1]
            for dx, dy in STEPS:
                x, y = place[0] + dx, place[1] + dy
                if 0 <= x < SIZE and 0 <= y < SIZE and self.ground[y][x]:
                    spent = cost[place] + self.ground[y][x]
                    if (x, y) not in cost or spent < cost[x, y]:
                        cost[x, y] = spent
                        came_from[x, y] = place
                        heappush(frontier, (spent + abs(x - goal[0]) + abs(y - goal[1]), (x, y)))
        return []


def start():
    return Land()


def step(land):
    for x, y in land.route(land.open_place(), land.open_place()):
        land.total += x + 3 * y


def checksum(land):
    return land.total
