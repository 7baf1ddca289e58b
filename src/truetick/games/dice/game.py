"""Dice: the phone is a clear box, and physics rolls what is in it."""

from dataclasses import dataclass

import notation
from box import Box, Die
from shapes import SIDES

from truetick import Game, Motion, Player, Pointer, Refused, Vec2, command
from truetick.physics import ContactKind, Vec3

UNIT = 100.0  # world units of the pointer to one of the box's
DRAG = 35.0  # how far a press must move to pick the dice up
COLOURS = [0xC8202F, 0xF4EDDC, 0x1F5FC4, 0x14804A, 0xF0A81C, 0x6B35B5, 0x23242B]
HISTORY = 40


@dataclass
class Knock:
    place: Vec3
    strength: float
    kind: str  # "die", "wall" or "floor"


@dataclass
class Roll:
    count: int
    thrower: str
    dice: str
    values: list[int]
    total: int


class Dice(Game):
    title = "Dice"
    description = "Lost the die? Shake your phone, and real physics rolls one."
    size = (660, 660)
    seats = (1, 8)
    controls = [Pointer(), Motion()]
    boards: list[object] = []

    def __init__(self) -> None:
        self.box = Box()
        self.bonus = 0
        self.colour = 0
        self.history: list[Roll] = []
        self.thrower: str | None = None  # Set while a roll is under way.
        self.pressed_at: dict[int, Vec2] = {}
        self.carrier = -1
        self.fill([6, 6])

    @property
    def total(self) -> int:
        return sum(die.value for die in self.box.dice) + self.bonus

    @property
    def notation(self) -> str:
        return notation.write([die.sides for die in self.box.dice], self.bonus)

    @property
    def locked(self) -> bool:
        """At a shared table, nobody may touch a throw."""
        return self.in_room() and self.thrower is not None

    def update(self) -> None:
        for player in self.players:
            self.follow_hand(player)
            if not self.in_room():
                self.box.tilt(Vec3(*player.gravity))
                if self.box.shake(Vec3(*player.acceleration), self.dt):
                    self.thrower = ""
        contacts = sorted(self.box.step(self.dt), key=lambda contact: -contact.impulse)
        for contact in contacts[:3]:
            surface = "floor" if contact.normal.z > 0.9 else "wall"
            kind = "die" if contact.kind is ContactKind.BODY else surface
            if contact.impulse > 1.5:
                self.emit(Knock(contact.point, contact.impulse, kind))
        if self.thrower is not None and self.box.settled:
            count = self.history[-1].count + 1 if self.history else 1
            values = [die.value for die in self.box.dice]
            roll = Roll(count, self.thrower, self.notation, values, self.total)
            self.history = self.history[1 - HISTORY :] + [roll]
            self.thrower = None
            self.emit(roll)

    def follow_hand(self, player: Player) -> None:
        seat, at = player.seat, player.pointer
        if not player.pointer_down or self.locked:
            self.let_go(seat)
        elif self.carrier == seat:
            self.box.carry(Vec3(at.x / UNIT, -at.y / UNIT, 2.0))
        elif self.pressed_at.setdefault(seat, at).distance_to(at) > DRAG and self.carrier < 0:
            self.carrier = seat

    def let_go(self, seat: int) -> None:
        self.pressed_at.pop(seat, None)
        if self.carrier == seat:
            self.carrier = -1

    def leave(self, player: Player) -> None:
        self.let_go(player.seat)

    def fill(self, dice: list[int]) -> None:
        for die in list(self.box.dice):
            self.box.remove(die)
        for sides in dice:
            self.box.add(sides)

    def check_unlocked(self) -> None:
        if self.locked:
            raise Refused("Wait for the dice to stop")

    @command(unpredictable=True)
    def throw(self, player: Player, velocity: Vec2) -> None:
        self.check_unlocked()
        if not self.box.loose:
            raise Refused("Every die is held. Tap one to let it go")
        self.box.throw(Vec3(velocity.x, velocity.y, 0).limited(100))
        self.thrower = player.name if self.in_room() else ""

    @command
    def hold(self, player: Player, die: Die) -> None:
        self.check_unlocked()
        if die.fixed or (die.asleep and die.lies_flat):
            die.fixed = not die.fixed

    @command
    def add(self, player: Player, sides: int) -> None:
        self.check_unlocked()
        if sides not in SIDES or len(self.box.dice) >= notation.MAX_DICE:
            raise Refused(f"The box takes {notation.MAX_DICE} dice, with 4 to 20 sides")
        self.box.add(sides)

    @command
    def remove(self, player: Player) -> None:
        self.check_unlocked()
        if len(self.box.dice) > 1:
            self.box.remove(self.box.dice[-1])

    @command
    def choose(self, player: Player, text: str) -> None:
        self.check_unlocked()
        dice, self.bonus = notation.read(text)
        self.fill(dice)

    @command
    def reset(self, player: Player) -> None:
        self.choose(player, "2d6")
        self.history.clear()

    @command
    def recolour(self, player: Player) -> None:
        self.colour = (self.colour + 1) % len(COLOURS)

    @command
    def fit(self, player: Player, aspect: float) -> None:
        """A shared box keeps its shape, and each camera fits itself to that."""
        if not self.in_room():
            self.box.fit(min(max(aspect, 0.25), 4.0))
