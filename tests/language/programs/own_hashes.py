"""A `__hash__` of the author's finds the builtin keys that it equals."""


class Place:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __eq__(self, other):
        return other == (self.x, self.y)

    def __hash__(self):
        return hash((self.x, self.y))


grid = {(x, y): x * y for x in range(-3, 4) for y in range(-3, 4)}
print([grid.get(Place(n, -n)) for n in range(-4, 5)])
