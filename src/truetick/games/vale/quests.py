"""What a quest is, and what someone has to say to a hero. The words are in `story.py`."""

from dataclasses import dataclass, field

from items import ITEMS
from progress import Progress


@dataclass
class Quest:
    id: str
    title: str
    task: str
    giver: str
    receiver: str
    offer: list[str]  # One page a line.
    thanks: list[str]
    after: str = ""
    bring: dict[str, int] = field(default_factory=dict)
    prey: str = ""
    kills: int = 0
    coins: int = 0
    xp: int = 0
    gifts: dict[str, int] = field(default_factory=dict)

    @property
    def prizes(self) -> str:
        gifts = [f"{ITEMS[item].name} × {count}" for item, count in self.gifts.items()]
        return ", ".join(
            gifts + ([f"{self.coins} coins"] if self.coins else []) + [f"{self.xp} xp"]
        )

    def is_on_offer(self, progress: Progress) -> bool:
        taken = self.id in progress.quests or self.id in progress.done
        return not taken and (self.after == "" or self.after in progress.done)

    def is_ready(self, progress: Progress) -> bool:
        return progress.quests.get(self.id, -1) >= self.kills and not self.lacking(progress)

    def lacking(self, progress: Progress) -> list[str]:
        return [item for item, count in self.bring.items() if progress.count(item) < count]

    def goals(self, progress: Progress) -> list[tuple[str, int, int]]:
        """For each thing to do: its name, how many are done, and how many are needed."""
        goals = [
            (ITEMS[item].name, min(count, progress.count(item)), count)
            for item, count in self.bring.items()
        ]
        if self.kills:
            goals.append(
                (f"{self.prey.capitalize()}s", progress.quests.get(self.id, 0), self.kills)
            )
        return goals

    def hand_in(self, progress: Progress) -> None:
        for item, count in self.bring.items():
            progress.take(item, count)
        for item, count in self.gifts.items():
            progress.add(item, count)
        progress.coins += self.coins
        del progress.quests[self.id]
        progress.done.append(self.id)


@dataclass(frozen=True)
class Person:
    name: str
    zone: str
    greeting: str
    farewell: str  # Once the story is over.
    trades: bool = False


@dataclass
class Talk:
    """A hero's reading state. After the last page comes a quest's offer, its reward, or a shop."""

    speaker: str
    pages: list[str]
    offer: Quest | None = None
    reward: Quest | None = None
    shop: bool = False
    page: int = 0

    @property
    def reading(self) -> bool:
        return self.page < len(self.pages)
