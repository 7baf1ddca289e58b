"""Who comes when: thirty waves that were planned, and then as many as the picnic can stand."""

from bugs import ANT, BEETLE, QUEEN, ROACH, SNAIL, SPIDER, STAG, WASP, Species

Wave = list[tuple[Species, int]]

WAVES: list[Wave] = [
    [(ANT, 7)],
    [(ANT, 12)],
    [(ANT, 6), (ROACH, 6)],
    [(BEETLE, 4), (ANT, 8)],
    [(WASP, 8)],
    [(ROACH, 16)],
    [(SNAIL, 4), (ANT, 10)],
    [(SPIDER, 7)],
    [(BEETLE, 8), (WASP, 6)],
    [(STAG, 1), (ANT, 12)],
    [(ANT, 30)],
    [(SNAIL, 6), (ROACH, 12)],
    [(WASP, 16)],
    [(SPIDER, 8), (BEETLE, 8)],
    [(QUEEN, 1), (WASP, 8)],
    [(ROACH, 30)],
    [(BEETLE, 16)],
    [(SNAIL, 8), (SPIDER, 8)],
    [(ANT, 24), (WASP, 14)],
    [(STAG, 2), (BEETLE, 8)],
    [(SPIDER, 18)],
    [(WASP, 14), (ROACH, 22)],
    [(SNAIL, 14)],
    [(BEETLE, 14), (ANT, 30)],
    [(QUEEN, 2), (WASP, 12)],
    [(ROACH, 44)],
    [(SNAIL, 10), (BEETLE, 12)],
    [(SPIDER, 14), (WASP, 18)],
    [(ANT, 30), (BEETLE, 12), (ROACH, 20)],
    [(STAG, 3), (SPIDER, 10), (QUEEN, 2)],
]


def wave(number: int) -> Wave:
    """The groups of a wave, counted from 1. After the last, the final ten come round again."""
    return WAVES[number - 1] if number <= len(WAVES) else WAVES[20 + (number - 1) % 10]


def toughness(number: int) -> float:
    """What a wave multiplies its bugs' health by."""
    n = min(number, 200) - 1
    planned = 1 + 0.12 * n + 0.009 * n * n
    return planned * 1.09 ** max(0, n + 1 - len(WAVES))


def gap(number: int, species: Species) -> float:
    """The seconds until the next bug sets out: the larger the wave, the tighter it marches."""
    if species.boss:
        return 3.0
    crowd = sum(count for _, count in wave(number))
    return min(0.9, 10 / crowd) / min(1.0, species.speed)
