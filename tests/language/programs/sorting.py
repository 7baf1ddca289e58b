seed = 1


def draw(limit):
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


for size in (0, 1, 9, 11, 100):
    pairs = [(draw(7), i) for i in range(size)]
    print(
        sorted(pairs, key=lambda pair: pair[0]),
        sorted(pairs, key=lambda pair: pair[0], reverse=True),
    )
    pairs.sort(reverse=True)
    print(pairs)


class Card:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        return self.rank < other.rank


print([card.rank for card in sorted(Card(draw(13)) for _ in range(20))], max(Card(1), Card(2)).rank)
print(sorted("the quick brown fox".split(), key=lambda w: (-len(w), w)), sorted([2.5, -1.0, 0.0]))
try:
    sorted([1, None])
except TypeError as error:
    print(error)
