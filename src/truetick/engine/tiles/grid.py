"""Open and solid cells, and the shortest way among them."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Final

Cell = tuple[int, int]

# Whole costs keep the search exact: 99 / 70 is the square root of 2, to one part in 20,000.
STRAIGHT: Final = 70
DIAGONAL: Final = 99
STEPS: Final = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]


@dataclass
class Grid:
    """`width` by `height` cells, each named (column, row). All that lies outside is solid."""

    width: int
    height: int
    cells: bytearray = field(default_factory=bytearray)
    """A byte for each cell, row by row, that is 0 where it is open. By default all are."""

    def __post_init__(self) -> None:
        if not self.cells:
            self.cells = bytearray(self.width * self.height)
        if len(self.cells) != self.width * self.height:
            raise ValueError("a grid needs one byte for each cell")

    def contains(self, cell: Cell) -> bool:
        """Whether a cell lies inside the grid."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_solid(self, cell: Cell) -> bool:
        """Whether nothing can stand in a cell."""
        return not self.contains(cell) or self.cells[cell[1] * self.width + cell[0]] != 0

    def set_solid(self, cell: Cell, solid: bool = True) -> None:
        """Close or open a cell. Raises IndexError outside the grid."""
        if not self.contains(cell):
            raise IndexError("that cell is outside the grid")
        self.cells[cell[1] * self.width + cell[0]] = 1 if solid else 0

    def find_path(
        self, start: Cell, goal: Cell, *, diagonal: bool = True, nearest: bool = False
    ) -> list[Cell] | None:
        """The cells of a shortest way, from the one after `start` to `goal`, or None if none.

        A diagonal step never cuts a solid corner. With `nearest`, a goal out of reach gives the
        way to the closest cell that can be reached.
        """
        if not self.contains(start) or (self.is_solid(goal) and not nearest):
            return None
        first = closest = start[1] * self.width + start[0]
        least = _estimate(start, goal, diagonal)
        costs = {first: 0}
        before = {first: first}
        frontier = [(least, least, first)]
        while frontier and least > 0:
            total, left, index = heappop(frontier)
            cost = costs[index]
            if total - left > cost:
                continue  # A shorter way here was found after this one was queued.
            if left < least:
                least, closest = left, index
            x, y = index % self.width, index // self.width
            for step in range(8 if diagonal else 4):
                dx, dy = STEPS[step]
                cell = (x + dx, y + dy)
                if self.is_solid(cell):
                    continue
                if step >= 4 and (self.is_solid((x + dx, y)) or self.is_solid((x, y + dy))):
                    continue
                neighbour = index + dy * self.width + dx
                spent = cost + (DIAGONAL if step >= 4 else STRAIGHT)
                if spent < costs.get(neighbour, spent + 1):
                    costs[neighbour] = spent
                    before[neighbour] = index
                    rest = _estimate(cell, goal, diagonal)
                    heappush(frontier, (spent + rest, rest, neighbour))
        if least > 0 and not nearest:
            return None
        path: list[Cell] = []
        while closest != first:
            path.append((closest % self.width, closest // self.width))
            closest = before[closest]
        path.reverse()
        return path


def _estimate(cell: Cell, goal: Cell, diagonal: bool) -> int:
    dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    saving = (2 * STRAIGHT - DIAGONAL) * min(dx, dy) if diagonal else 0
    return STRAIGHT * (dx + dy) - saving
