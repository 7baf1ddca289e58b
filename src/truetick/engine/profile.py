"""What a player brings to a match: name, belongings, achievements and save.

Hosts pass it as JSON, in which every key is optional:

    {"id": "…", "name": "Ann", "wallet": {"gold": 5}, "achievements": ["first"],
     "counters": {"rocks": 12}, "boosters": ["shield"], "save": {…}, "lease": true, "bot": "easy"}

Hosts order keys and spell numbers as they like, so nothing of the spelling may reach the state.
"""

from __future__ import annotations

from typing import TypeVar

from truetick.engine import declared
from truetick.engine.json_text import JsonReader

T = TypeVar("T")


class Profile:
    """One player's standing in this game. Rules change it through the effects of `Player`."""

    def __init__(self) -> None:
        from truetick.engine.saves import new_save  # it imports the game, which imports us

        self.id = ""
        self.name = ""
        self.wallet = dict(declared.WALLET)
        self.achievements: list[str] = []
        self.counters: list[tuple[str, int]] = []
        self.boosters: list[str] = []
        self.has_lease = True
        self.bot: str | None = None
        self.saved = new_save()

    def balance(self, name: str) -> int:
        """How much the player has of a currency or an item."""
        if name not in self.wallet:
            raise ValueError("The game declares no currency or item named " + name)
        return self.wallet[name]

    def owns(self, name: str) -> bool:
        """Whether the player has at least one of an item."""
        return self.balance(name) > 0

    def has(self, achievement: str) -> bool:
        """Whether the player has won an achievement."""
        return achievement in self.achievements

    def counter(self, name: str) -> int:
        """A counter's total over all of the player's matches."""
        for known, total in self.counters:
            if known == name:
                return total
        return 0

    def load(self, kind: type[T]) -> T:
        """The player's save, an instance of the game's `save_format`."""
        saved = self.saved
        if isinstance(saved, kind):
            return saved
        raise TypeError("To load a save, name its class in the Game class: save_format = ...")

    def _set_counter(self, name: str, total: int) -> None:
        index = 0
        while index < len(self.counters) and self.counters[index][0] < name:
            index += 1
        if index < len(self.counters) and self.counters[index][0] == name:
            self.counters[index] = (name, total)
        else:
            self.counters.insert(index, (name, total))

    def _read(self, reader: JsonReader) -> None:
        from truetick.engine.saves import read_save

        if not reader.enter("{"):
            return
        while reader.more():
            key = reader.key()
            if key == "id":
                self.id = reader.text("")
            elif key == "name":
                self.name = reader.text("")
            elif key == "achievements":
                self.achievements = reader.texts()
            elif key == "boosters":
                self.boosters = reader.texts()
            elif key == "lease":
                self.has_lease = reader.flag(True)
            elif key == "bot" and reader.is_text():
                self.bot = reader.text("")
            elif key == "bot":
                self.bot = "" if reader.flag(False) else None
            elif key == "save":
                self.saved = read_save(reader)
            elif key not in ("wallet", "counters"):
                reader.skip()
            elif reader.enter("{"):
                while reader.more():
                    name = reader.key()
                    amount = reader.integer(0)
                    if key == "counters":
                        self._set_counter(name, amount)
                    elif name in self.wallet:
                        self.wallet[name] = amount


def read_profile(text: str) -> Profile:
    """The profile that some JSON describes."""
    profile = Profile()
    profile._read(JsonReader(text.encode()))
    return profile
