"""The three gauges, each of which is in balance near zero."""

import random

from kinds import Kind
from levels import Level

LIMIT = 30


class Balance:
    def __init__(self, level: Level, band: int) -> None:
        self.values = list(level.start)
        self.distance = sum(abs(value) for value in level.start)
        self.kinds = level.kinds
        self.band = band

    @property
    def reached(self) -> bool:
        return all(abs(value) <= self.band for value in self.values)

    @property
    def closeness(self) -> float:
        """From 0 at the start, to 1 with every gauge at zero."""
        return max(0.0, 1 - sum(abs(value) for value in self.values) / self.distance)

    def shifted(self, values: list[int], kind: Kind, weight: int) -> list[int]:
        """Where a burst would leave gauges that stand at `values`."""
        return [self._limit(g, value + kind.shift[g] * weight) for g, value in enumerate(values)]

    def burst(self, kind: Kind, weight: int) -> None:
        self.values = self.shifted(self.values, kind, weight)

    def drift(self) -> None:
        gauge = random.randrange(len(self.values))
        self.values[gauge] = self._limit(gauge, self.values[gauge] + random.choice([-1, 1]))

    def remedy(self, gauge: int, value: int) -> Kind | None:
        """The first of the level's kinds that brings this gauge back from `value`."""
        for kind in self.kinds:
            if kind.shift[gauge] * value < 0:
                return kind
        return None

    def needs(self, values: list[int]) -> list[tuple[Kind, int]]:
        """For each gauge out of balance, the kind that it needs, and how many."""
        needs: list[tuple[Kind, int]] = []
        for gauge, value in enumerate(values):
            kind = self.remedy(gauge, value)
            if kind is not None and abs(value) > self.band:
                needs.append((kind, max(2, round(abs(value / kind.shift[gauge])))))
        return needs

    def _limit(self, gauge: int, value: int) -> int:
        # A gauge never goes where nothing in the level could bring it back from.
        return 0 if self.remedy(gauge, value) is None else max(-LIMIT, min(LIMIT, value))
