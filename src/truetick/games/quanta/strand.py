"""The geometry of the string: a simplified path that knows where it crosses itself."""

import math

from truetick import Vec2

TOLERANCE = 2.0  # no pointer sample is further than this from the string
MAX_POINTS = 4000
MAX_PENDING = 32
SMALLEST_LOOP = 30.0  # a shorter one is a trembling finger
CELL = 40.0
MAX_REACH = 34.0  # the furthest that `near` can see


def closest(start: Vec2, end: Vec2, point: Vec2) -> tuple[float, float]:
    """How far along a segment (0 to 1) it is nearest to a point, and that distance squared."""
    dx, dy = end.x - start.x, end.y - start.y
    px, py = point.x - start.x, point.y - start.y
    along, length = px * dx + py * dy, dx * dx + dy * dy
    share = 0.0 if along <= 0.0 else 1.0 if along >= length else along / length
    px, py = px - dx * share, py - dy * share
    return share, px * px + py * py


class Strand:
    """`points` are the corners. The last is the tip, which slides on while the way is straight."""

    def __init__(self, start: Vec2) -> None:
        self.points = [start, start]
        self.length = 0.0
        self._lengths = [0.0]  # along the string, to each point but the tip
        self._pending: list[Vec2] = []  # the samples that the last segment stands for
        self._cells: dict[int, list[int]] = {}  # the finished segments that pass near each cell

    @property
    def tip(self) -> Vec2:
        return self.points[-1]

    def extend(self, sample: Vec2) -> bool:
        """Follow the pointer to its next sample. Returns whether the tip moved."""
        tip, anchor = self.tip, self.points[-2]
        step = math.hypot(sample.x - tip.x, sample.y - tip.y)
        if step < TOLERANCE:
            if sample not in self._pending:
                self._pending.append(sample)
            return False
        bends = any(closest(anchor, sample, old)[1] > TOLERANCE**2 for old in self._pending)
        if bends or len(self._pending) >= MAX_PENDING:
            self._finish_segment()
        self.points[-1] = sample
        self._pending.append(sample)
        self.length += step
        return True

    def crossing(self, sample: Vec2) -> float | None:
        """How far (0 to 1) the tip can go towards `sample` before it crosses the string."""
        tip = self.tip
        way = sample - tip
        reach = math.hypot(way.x, way.y)
        first: float | None = None
        for cell in _cells_along(tip, sample, 0.0):
            for index in self._cells.get(cell, []):
                start = self.points[index]
                edge, offset = self.points[index + 1] - start, start - tip
                area = way.x * edge.y - way.y * edge.x
                if area == 0.0:
                    continue
                mine = (offset.x * edge.y - offset.y * edge.x) / area
                theirs = (offset.x * way.y - offset.y * way.x) / area
                if not (0.0 <= mine <= 1.0 and 0.0 <= theirs <= 1.0):
                    continue
                before, after = self._lengths[index], self._lengths[index + 1]
                loop = self.length + reach * mine - (before + (after - before) * theirs)
                if loop > SMALLEST_LOOP and (first is None or mine < first):
                    first = mine
        return first

    def near(self, point: Vec2, reach: float) -> bool:
        """Whether any part of the string is within `reach` of a point."""
        limit, points = reach * reach, self.points
        cell = _cell(point.x // CELL, point.y // CELL)
        if cell in self._cells:
            for index in self._cells[cell]:
                if closest(points[index], points[index + 1], point)[1] <= limit:
                    return True
        return closest(points[-2], points[-1], point)[1] <= limit

    def _finish_segment(self) -> None:
        index = len(self.points) - 2
        for cell in _cells_along(self.points[index], self.tip, MAX_REACH):
            self._cells.setdefault(cell, []).append(index)
        self._lengths.append(self.length)
        self.points.append(self.tip)
        self._pending.clear()


def _cell(column: float, row: float) -> int:
    return int(row) * 4096 + int(column)


def _cells_along(start: Vec2, end: Vec2, margin: float) -> list[int]:
    left, right = min(start.x, end.x) - margin, max(start.x, end.x) + margin
    top, bottom = min(start.y, end.y) - margin, max(start.y, end.y) + margin
    limit = (margin + CELL * 0.71) ** 2
    return [
        _cell(column, row)
        for row in range(int(top // CELL), int(bottom // CELL) + 1)
        for column in range(int(left // CELL), int(right // CELL) + 1)
        if closest(start, end, Vec2((column + 0.5) * CELL, (row + 0.5) * CELL))[1] <= limit
    ]
