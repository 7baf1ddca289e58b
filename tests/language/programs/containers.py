class Grid:
    def __init__(self):
        self.cells = {}

    def __getitem__(self, at):
        return self.cells.get(at, ".")

    def __setitem__(self, at, value):
        self.cells[at] = value

    def __delitem__(self, at):
        del self.cells[at]

    def __contains__(self, at):
        return at in self.cells

    def __len__(self):
        return len(self.cells)

    def __iter__(self):
        return iter(self.cells)


grid = Grid()
print(bool(grid))
grid[1, 2] = "#"
grid[0, 0] += "!"
del grid[1, 2]
print(grid[0, 0], (1, 2) in grid, len(grid), list(grid))


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Squares:
    def __len__(self):
        return 4

    def __getitem__(self, i):
        if i >= 4:
            raise IndexError(i)
        return i * i


print(
    list(Countdown(3)),
    1 in Countdown(3),
    list(Squares()),
    list(reversed(Squares())),
    9 in Squares(),
)


class Hand(list):
    def total(self):
        return sum(self)


class Bag(dict):
    def __init__(self, owner):
        self.owner = owner

    def __missing__(self, key):
        return 0


hand, bag = Hand([1, 2]), Bag("me")
hand.append(4)
bag["gold"] += 2
print(hand, hand.total(), type(hand[:1]).__name__, bag, bag.owner)
