"""Each stated difference from CPython, by every road that leads to it."""

import math
import operator
from dataclasses import dataclass

LEAST = min(0, -(2**63))
speed: float = 1

for attempt in [
    lambda: -LEAST,
    lambda: abs(LEAST),
    lambda: LEAST // -1,
    lambda: int(1e19),
    lambda: int("9" * 20),
    lambda: round(1e19),
    lambda: math.floor(1e19),
    lambda: math.factorial(21),
    lambda: math.comb(99, 40),
    lambda: math.prod([2**32, 2**32]),
    lambda: operator.mul(2**32, 2**32),
    lambda: sum([2**62, 2**62, -5]),
]:
    try:
        print(attempt())
    except OverflowError:
        print("overflow")


@dataclass
class Ball:
    x: float = 0
    drag: float | None = None


def widened(step: float) -> float:
    global speed
    speed = 2
    early = 1
    print(early, speed, step)
    early: float = 2
    for step in range(2):  # noqa: B020
        print(step, (early := 3), early)

    def reset():
        nonlocal early
        early = 4

    reset()
    print(early)
    return 5


print(speed, widened(1), Ball(), Ball(1, 2), isinstance(int(2.5), int), type(3) is int)

first, second = {9: 0, 1: 0, 5: 0, 3: 0}, {5: 0, 8: 0, 9: 0, 0: 0}
print(
    first.keys() & second.keys(), first.keys() - {5}, first.keys() | second, first.keys() ^ second
)
items = {9, 1, 5}
items ^= {4, 1}
items |= {0}
print(
    items, items & {0, 9}, {0, 9} & items, items.pop(), items, set.union({7}, [2]), frozenset(first)
)
print(all(x**2 == x * x for x in [n / 997 for n in range(3000)]), 2.5**0.3, math.tan(1e5))
