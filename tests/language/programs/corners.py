import sys
from collections import namedtuple
from dataclasses import FrozenInstanceError, dataclass
from enum import Enum
from typing import *

Grid = List[List[int]]
MaybeInt = int | None
Size = namedtuple("Size", "width height", defaults=[1])


class Planet(Enum):
    MARS = (6, 3.4)

    def __init__(self, mass, radius):
        self.mass = mass


class Only:
    instance = None

    def __new__(cls):
        if cls.instance is None:
            cls.instance = super().__new__(cls)
        return cls.instance

    def __init__(self):
        self.uses = getattr(self, "uses", 0) + 1


@dataclass(frozen=True)
class Spot:
    x: int


def exhausted():
    yield next(iter([]))


print(Size(2), Planet((6, 3.4)).mass, list(Planet.__members__), Only() is Only(), Only().uses)
template = "{} {:>3}"
print(template.format(1, "a"), "{0.x} {1[1]} {k:{w}}".format(Spot(1), [1, 2], k=5, w=3))
try:
    Spot(1).x = 2
except FrozenInstanceError as error:
    print(error)
try:
    list(exhausted())
except RuntimeError as error:
    print(error)
try:
    print(error)
except NameError as gone:
    print(gone)
sys.exit()
print("not reached")
