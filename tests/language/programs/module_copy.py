import copy
from dataclasses import dataclass


@dataclass(frozen=True)
class Spot:
    x: int


class Room:
    def __init__(self, name):
        self.name = name
        self.items = {"keys": [1, 2]}
        self.exits = []
        self.at = (Spot(1), [0])
        self.tags = {"dark"}


hall, cellar = Room("hall"), Room("cellar")
hall.exits += [cellar, cellar]
cellar.exits.append(hall)
shallow, deep = copy.copy(hall), copy.deepcopy(hall)
hall.items["keys"].append(3)
hall.at[1].append(1)
hall.tags.add("wet")
print(shallow.items, deep.items, deep.at, deep.tags, shallow.exits is hall.exits)
print(deep.exits[0] is deep.exits[1], deep.exits[0] is cellar, deep.exits[0].exits[0] is deep)
board = [[0, 1], [2, 3]]
other = copy.deepcopy(board)
other[0][0] = 9
print(board, other, copy.copy(board)[0] is board[0])
