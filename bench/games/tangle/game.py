"""Quanta's own field and string, kept at their busiest. `bench/quanta.py` adds their modules."""

from field import Field
from kinds import PHOTON
from stroke import Stroke

from truetick import Game, Vec2

ROW = 280  # corners


class Tangle(Game):
    def __init__(self) -> None:
        self.field = Field()
        for _ in range(300):
            self.field.sow(PHOTON, 1, 40.0)
        self.stroke = Stroke(self.corner(0))

    def corner(self, number: int) -> Vec2:
        """A zigzag that sweeps to and fro across the whole field, so no sample can be dropped."""
        row, along = divmod(number, ROW)
        x = 30 + 3 * (ROW - along if row % 2 else along)
        return Vec2(x, 20 + 64 * row + 8 * (number % 2))

    def update(self) -> None:
        for sample in (1, 2):
            self.stroke.follow(self.corner(2 * self.tick + sample), self.field.quanta)
        self.stroke.wait(self.dt, self.field.quanta)
        # A caught quantum costs nothing more, so all are let go, to be tested again.
        for quantum in self.stroke.caught:
            quantum.caught = False
        self.stroke.caught.clear()
        self.field.update(self.dt, 1.0)
