"""Class dispatch with sorting: five kinds of fighter act in order of initiative."""

from dice import Dice


class Fighter:
    speed = 5

    def __init__(self, dice):
        self.hp = 80 + dice.roll(40)
        self.power = 5 + dice.roll(10)
        self.initiative = 0

    def hurt(self, damage):
        self.hp -= damage

    def act(self, ally, foe):
        foe.hurt(self.power)


class Knight(Fighter):
    speed = 2

    def hurt(self, damage):
        super().hurt(max(1, damage - 4))


class Archer(Fighter):
    speed = 9

    def act(self, ally, foe):
        foe.hurt(self.power * 2 if foe.hp > self.hp else self.power)


class Healer(Fighter):
    def act(self, ally, foe):
        ally.hp = min(120, ally.hp + self.power)


class Rogue(Fighter):
    speed = 12

    def __init__(self, dice):
        super().__init__(dice)
        self.dodging = False

    def hurt(self, damage):
        self.dodging = not self.dodging
        if not self.dodging:
            super().hurt(damage)


KINDS = [Fighter, Knight, Archer, Healer, Rogue]


class Arena:
    def __init__(self):
        self.dice = Dice(31)
        self.fighters = []
        self.fallen = 0


def start():
    return Arena()


def step(arena):
    dice, fighters = arena.dice, arena.fighters
    while len(fighters) < 400:
        fighters.append(KINDS[dice.roll(5)](dice))
    for fighter in fighters:
        fighter.initiative = fighter.speed * 10 + dice.roll(200)
    fighters.sort(key=lambda fighter: fighter.initiative, reverse=True)
    for i, fighter in enumerate(fighters):
        if fighter.hp > 0:
            fighter.act(fighters[(i + 1) % 400], fighters[(i * 7 + 3) % 400])
    arena.fighters = [fighter for fighter in fighters if fighter.hp > 0]
    arena.fallen += 400 - len(arena.fighters)


def checksum(arena):
    return arena.fallen * 100000 + sum(fighter.hp for fighter in arena.fighters)
