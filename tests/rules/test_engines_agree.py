"""Where compiled code differs from CPython, the Python engine differs in the same way."""

import pytest

from truetick.testing import Match, ProgramError

GAME = """
from dataclasses import dataclass
from typing import NamedTuple
from truetick import Vec2

count = 0

@dataclass
class Ship:
    fuel: float

class Pair(NamedTuple):
    weight: float
    number: int

def half(x: float) -> float:
    return x

class Mine(Game):
    total = 0

    def update(self):
        global count
        count += 1
        Mine.total += 2
        self.speed: float = 1
        self.speed = 2
        ship = Ship(3)
        first = ship.fuel
        ship.fuel = 4
        print(count, Mine.total, self.speed, first, ship, half(5), Vec2(1, 2), Pair(1, 2))
        seen = {9, 1, 5} | {n for n in (7, 0)}
        seen.discard(1)
        print(list(seen), seen & {0, 9}, sum([0.1] * 10))
        big = [1 << 62]
        big[0] += 1 << 62 if self.tick else 0
"""


def test_floats_sets_and_overflow(write_game, engine):
    for _ in range(2):  # the second match must not see the first one's globals
        match = Match(write_game(GAME), engine=engine)
        match.advance(1)
        assert "".join(match.printed).splitlines() == [
            "1 2 2.0 3.0 Ship(fuel=4.0) 5.0 Vec2(x=1.0, y=2.0) Pair(weight=1.0, number=2)",
            "[9, 5, 7, 0] {9, 0} 0.9999999999999999",
        ]
    with pytest.raises(ProgramError, match="OverflowError"):
        match.advance(1)


def test_undo_reaches_every_kind_of_state(write_game, engine):
    source = """
        from collections import deque

        def counter():
            n = 0
            def bump():
                nonlocal n
                n += 1
                return n
            return bump

        class Mine(Game):
            level = 0

            def __init__(self):
                self.bump, self.queue, self.seen = counter(), deque([1]), {1}
                self.table, self.dice = {"a": [1], "b": [2]}, random.Random(4)

            @command
            def go(self, player: Player, fail: bool):
                Mine.level += 1
                self.queue.append(self.bump())
                self.seen.add(self.dice.randrange(100))
                self.table["a"] = self.table.pop("a") + [Mine.level]
                if fail:
                    raise Refused()
                print(self.queue, self.seen, self.table)
    """
    match = Match(write_game(source), engine=engine)
    for fail in (True, False):
        match.send(0, "go", fail)
    match.advance(1)
    assert "".join(match.printed) == "deque([1, 1]) {1, 30} {'b': [2], 'a': [1, 1]}\n"
