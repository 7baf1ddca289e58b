"""The edges of the runtime's short cuts: keys, searching, digits, padding and small copies."""

from collections import namedtuple
from dataclasses import dataclass
from enum import IntEnum

Pair = namedtuple("Pair", "x y")


class Level(IntEnum):
    LOW = -1
    HIGH = 2


@dataclass(frozen=True)
class Cell:
    x: float
    y: int


keys = {-1: "a", 2: "b", 1: "c", 2**62: "d", 0: "e", 0.5: "f"}
print([keys.get(key) for key in (-1.0, Level.LOW, Level.HIGH, True, 2.0**62, -0.0, 0.5, -2)])
pairs = {(-1, 2): 1, (0, 1): 2}
print(pairs[Pair(-1, 2)], pairs[Level.LOW, 2.0], pairs[False, True], pairs[tuple(range(2))])
edges = {((0, 1), (2, 3)), ((0, 2), (1, 3))}
print((Pair(0, 1), Pair(2, 3)) in edges, ((0, 3), (1, 2)) in edges, len(edges))
print(Cell(1.0, 2) in {Cell(1, 2)}, hash(Cell(1.0, -1)) == hash((1, -1)), hash((3, -4)))

for text in ("abcdefghij" * 2 + "\xff\x80\x00\x01z", "abc\u20acdefghij\xffz", ""):
    for part in ("a", "j", "z", "\x00", "\x01", "\xff", "\u20ac", "\u0161", "ja", "hijx", ""):
        spans = [(0, 99), (1, 9), (3, 10), (9, 24), (30, 40)]
        print(part in text, text.count(part), [text.find(part, a, b) for a, b in spans])
    print([text[:n] + "\u20ac"[: n % 2] + text[n:] == text for n in range(20)], text[:1] * 9)

print([str(10**n + d) for n in range(19) for d in (-1, 0, 1)], str(-7), str(2**63 - 1))
print(all(int(str(n)) == n for n in range(0, 10**8 + 10**4, 9973)))
for n in (0, 7, -7, 123456, True):
    print(f"{n:02d}|{n:5}|{n:<5}|{n:>5d}|{n:05}|{n:d}|{n:0}|{n:>}|{n:6.1f}")
for x in (-0.0, 2.675, -12.5, float("inf"), float("nan")):
    print(f"{x:07.2f}|{x:<7.1f}|{x:>7.0f}|{x:3.3f}|{x:8}|{x:<.1f}")
print(f"{'ab':5}|{'ab':>5}|{'ab':<1}|{'ab':05}|{Level.HIGH:3d}|{Level.LOW:<3}|")

total = 0
for size in [*range(40), 130, 133, 140]:
    for gap in (1, 2, 5, 17):
        for items in ([n % 3 == 0 for n in range(size)], [str(n) for n in range(size)]):
            copy = items[:]
            del items[:gap]
            copy[:0] = copy[:gap]
            total = (total * 31 + sum(map(ord, str(items + copy)[::7]))) % 1000003
print(total)

rooms = {1: [1, 2], 2: []}
print([[n for n in rooms.get(room, ())] for room in range(3)])
print([[n for n in rooms.get(room, (8, 9))] for room in range(3)])
