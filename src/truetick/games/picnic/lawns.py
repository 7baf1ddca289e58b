"""The three maps. In a plan, A is an anthill, # the trail, C the cake, and . free grass."""

from dataclasses import dataclass

from truetick import Grid, Vec2

Cell = tuple[int, int]

COLUMNS = 14
ROWS = 8
CELL = 64
OBSTACLES = {
    "A": "That is their anthill",
    "#": "The bugs' trail is in the way",
    "C": "Not on the cake!",
    "b": "Keep the blanket clear",
    "o": "A stone is in the way",
    "m": "A toadstool is in the way",
    "~": "It would sink",
}


def center_of(cell: Cell) -> Vec2:
    return Vec2((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL)


def cell_at(point: Vec2) -> Cell:
    return int(point.x // CELL), int(point.y // CELL)


@dataclass
class Route:
    """The points that bugs pass, from one anthill to the cake."""

    walk: list[Vec2]
    flight: list[Vec2]


class Lawn:
    def __init__(self, name: str, about: str, toughness: float, plan: str) -> None:
        self.name = name
        self.about = about
        self.toughness = toughness
        self.rows = plan.split()
        self.cake = self.find("C")[0]
        trail = Grid(COLUMNS, ROWS)
        for cell in self.find(".bom~"):
            trail.set_solid(cell)
        self.routes: list[Route] = []
        for hill in self.find("A"):
            cells = [hill] + (trail.find_path(hill, self.cake, diagonal=False) or [])
            walk = [center_of(cell) for cell in cells]
            self.routes.append(Route(walk, flight=walk[:-4:9] + walk[-1:]))

    def find(self, marks: str) -> list[Cell]:
        return [(x, y) for y in range(ROWS) for x in range(COLUMNS) if self.rows[y][x] in marks]

    def obstacle(self, cell: Cell) -> str:
        """Why nothing can be built in a cell, or "" if it is grass."""
        x, y = cell
        if not (0 <= x < COLUMNS and 0 <= y < ROWS):
            return "That is off the lawn"
        return OBSTACLES.get(self.rows[y][x], "")


LAWNS = {
    "meadow": Lawn(
        "Clover Meadow",
        "Easy: one long trail",
        1.1,
        """
        ....m.......o.
        A###..####....
        ...#..#..#....
        .###..#..#..bb
        .#....#..#.#Cb
        .#..###..#.#bb
        .####....###..
        o......m......
        """,
    ),
    "pond": Lawn(
        "Duck Pond",
        "Harder: wasps cross the water",
        0.95,
        """
        ..o.......~~~~
        .#########.~~~
        .#.......#....
        .#.~~~~..####.
        .#.~~~~~....#.
        .#..~~.bb...#.
        .#.....bC####.
        .A..m..bb....o
        """,
    ),
    "orchard": Lawn(
        "Old Orchard",
        "Hard: two anthills",
        0.95,
        """
        A####..m..o...
        ....#...####..
        o.###...#..#..
        ..#.....#..#.m
        ..#######..#..
        ....#.....b#b.
        .m..#..o..bCb.
        A####.....bbb.
        """,
    ),
}
