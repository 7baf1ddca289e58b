"""A player in a match: input to read, a score to set, and effects that outlast the match."""

from __future__ import annotations

from typing import TypeVar

from truetick.engine import declared, outputs
from truetick.engine.events import Emitter, Unlocked
from truetick.engine.inputs import HeldInput
from truetick.engine.profile import Profile
from truetick.engine.state import Refused

T = TypeVar("T")

MAX_AMOUNT = 1 << 40
MAX_COUNTER_NAME = 64
MAX_SAVE = 65536  # characters of JSON


class Player(HeldInput, Emitter):
    """Whoever sits in one seat.

    `unlock`, `earn`, `spend`, `count` and `save` are effects. They change `profile` at once, and
    the account when the server's own run of the match gets there.
    """

    def __init__(self, seat: int, profile: Profile) -> None:
        super().__init__()
        self.seat = seat
        self.profile = profile
        self.name = profile.name or "Player " + str(seat + 1)
        self.score = 0
        self.connected = True
        """False while the player's connection is down. The seat is kept for them."""

    @property
    def is_bot(self) -> bool:
        return self.profile.bot is not None

    @property
    def boosters(self) -> list[str]:
        """The boosters that the player chose for this match, and has paid for."""
        return self.profile.boosters

    def balance(self, name: str) -> int:
        """How much the player has of a currency or an item."""
        return self.profile.balance(name)

    def owns(self, name: str) -> bool:
        """Whether the player has at least one of an item."""
        return self.profile.owns(name)

    def has(self, achievement: str) -> bool:
        """Whether the player has won an achievement."""
        return self.profile.has(achievement)

    def counter(self, name: str) -> int:
        """A counter's total over all of the player's matches."""
        return self.profile.counter(name)

    def load(self, kind: type[T]) -> T:
        """The player's save, an instance of the game's `save_format`. Change it, then `save` it."""
        return self.profile.load(kind)

    def unlock(self, achievement: str) -> None:
        """Award an achievement. Nothing happens if the player has it."""
        if self.has(achievement):
            return
        for name, title, description, _, _ in declared.ACHIEVEMENTS:
            if name == achievement:
                self.profile.achievements.append(name)
                self._effect("unlock", name, 1)
                self.emit(Unlocked(self.seat, name, title, description))
                return
        raise ValueError("The game declares no achievement named " + achievement)

    def earn(self, name: str, amount: int = 1) -> None:
        """Give the player some of a currency or an item."""
        self.profile.wallet[name] = self.balance(name) + _checked(amount)
        self._effect("earn", name, amount)

    def spend(self, name: str, amount: int = 1) -> None:
        """Take some of a currency or an item. Raises Refused if the player has too little."""
        if self.balance(name) < _checked(amount):
            raise Refused("Not enough " + name)
        if not self.profile.has_lease:
            raise Refused("You are playing this game somewhere else")
        self.profile.wallet[name] -= amount
        self._effect("spend", name, amount)

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a counter that runs across matches, and unlock the achievements that reaches."""
        if not 0 < len(name) <= MAX_COUNTER_NAME:
            raise ValueError("A counter's name has 1 to 64 characters")
        total = self.counter(name) + _checked(amount)
        self.profile._set_counter(name, total)
        self._effect("count", name, amount)
        for achievement, _, _, counter, goal in declared.ACHIEVEMENTS:
            if total >= goal and counter == name:
                self.unlock(achievement)

    def save(self, progress: object) -> None:
        """Keep an instance of the game's `save_format`, as it is now, for later matches."""
        from truetick.engine.saves import write_save  # it imports the game, which imports us

        data = write_save(progress)
        if len(data) > MAX_SAVE:
            raise ValueError("A save may take up to 65,536 characters as JSON")
        self.profile.saved = progress
        if self.profile.has_lease:
            self._effect("save", "", 1, data)

    def travel(self, zone: str) -> None:
        """Ask the host to move the player to another of the game's `zones`. `leave` runs first."""
        if zone not in declared.ZONES:
            raise ValueError("The game declares no zone named " + zone)
        self._effect("travel", zone, 1)

    def _effect(self, kind: str, name: str, amount: int, data: str = "") -> None:
        if amount and not self.is_bot:
            outputs.add_effect(self.seat, self.profile.id, kind, name, amount, data)


def _checked(amount: int) -> int:
    if not isinstance(amount, int) or not 0 <= amount <= MAX_AMOUNT:
        raise ValueError("An amount is a whole number from 0 to 2**40")
    return int(amount)
