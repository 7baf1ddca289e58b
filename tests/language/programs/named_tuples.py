from collections import namedtuple
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int = 0

    def moved(self, dx):
        return Point(self.x + dx, self.y)


Edge = namedtuple("Edge", "cost to")
p = Point(1, 2)
x, y = p
print(
    p,
    p.moved(2),
    x,
    y,
    p[1],
    len(p),
    p == (1, 2),
    (1, 2) == p,
    p < Point(2),
    tuple(p),
    list(p),
    2 in p,
)
print(
    p._replace(y=9),
    p._asdict(),
    p._fields,
    Point._make([3, 4]),
    {p: "here"}[1, 2],
    isinstance(p, tuple),
)
print(sorted([Edge(3, "b"), Edge(1, "z"), Edge(3, "a")]), max(p), "%d,%d" % p)
