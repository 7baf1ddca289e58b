"""Park and Miller's generator: its products fit a float, so JavaScript rolls the same numbers."""


class Dice:
    def __init__(self, seed):
        self.seed = seed

    def roll(self, n):
        self.seed = self.seed * 16807 % 2147483647
        return self.seed % n
