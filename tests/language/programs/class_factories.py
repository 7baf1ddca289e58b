"""Classes that a call makes."""

import enum
from collections import namedtuple
from functools import cache, lru_cache
from typing import List, NamedTuple, TypedDict  # noqa: UP035

Suit = enum.Enum("Suit", "HEARTS SPADES")
Door = enum.Flag("Door", ["OPEN", "LOCKED", "TRAPPED"])
Rank = enum.IntEnum("Rank", "JACK QUEEN", start=11)
Size = enum.Enum("Size", {"SMALL": "s", "LARGE": "l"})
Card = NamedTuple("Card", [("rank", int), ("suit", Suit)])  # noqa: UP014
Row = TypedDict("Row", {"name": str})  # noqa: UP013
print(list(Suit), Door(5), Rank.QUEEN + 1, Size("l"), Card(3, Suit(2)), Row(name="a"))


def middle(a, b):
    Point = namedtuple("Point", "x y", defaults=[0])
    return Point((a + b) // 2)


class Hand(List[int]):  # noqa: UP006
    def total(self):
        return sum(self)


print(middle(1, 5), middle(0, 2).x, Hand([1, 2]).total())

try:

    @enum.unique
    class Twice(enum.Enum):
        FIRST = 1
        AGAIN = 1
except ValueError as error:
    print(error)

for remember in (cache, lru_cache(typed=True)):
    same = remember(lambda value: value)
    print(same(1), same(1.0), same(True))
