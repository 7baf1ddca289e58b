"""What a player has done over all matches, and the elements that this has won."""

from dataclasses import dataclass, field

from elements import ELEMENTS, Element
from kinds import MATTER
from levels import LEVELS


@dataclass
class Feat:
    """Something that is counted. Each of its `goals` is one element's objective."""

    id: str
    text: str
    goals: list[int]
    best: bool = False  # the highest is kept, not the sum


BALANCES = Feat("balances", "Restore the balance {} times", [1, 4, 8, 14, 22, 32, 45, 60])
GROUPS = Feat("groups", "Burst {} groups", [6, 30, 80, 160, 280, 440, 640, 900])
LARGEST = Feat("largest", "Burst a group of {}", [8, 9, 10, 11, 12, 13, 14, 16], best=True)
LENGTH = Feat(
    "length", "Draw {} light years of string", [80, 200, 400, 700, 1200, 1800, 2600, 3600]
)
LOOPS = Feat("loops", "Catch {} Closed Strings", [2, 4, 7, 11, 16, 22, 30, 40])
POINTS = Feat(
    "points", "Score {} points", [5000, 15000, 35000, 70000, 120000, 180000, 260000, 360000]
)
POWERS = Feat("powers", "Use {} bonuses", [2, 5, 10, 18, 28, 40, 55, 75])
BURSTS = [
    Feat(kind.sprite, "Burst {} " + kind.sprite + "s", [25, 60, 110, 170, 240, 320, 410, 520])
    for kind in MATTER
]
FEATS = [BALANCES, BURSTS[0], GROUPS, BURSTS[1], LENGTH, LARGEST, BURSTS[2], POINTS, LOOPS, POWERS]
FEATS += BURSTS[3:]

# An element is won three times over, by the same feat in harder company.
PLAIN, ANTI_TIER, BRIGHT = 0, 1, 2
TIERS = ["Matter", "Anti", "Bright"]
CONDITIONS = ["", " among anti-quanta", " in ranked play"]


@dataclass(frozen=True)
class Objective:
    text: str
    done: int
    goal: int


@dataclass
class Progress:
    stars: list[int] = field(default_factory=list)
    tallies: dict[str, int] = field(default_factory=dict)

    @property
    def next_level(self) -> int:
        """The furthest level that may be played, from 1."""
        return min(len(self.stars) + 1, len(LEVELS))

    def win(self, level: int, stars: int) -> None:
        if level > len(self.stars):
            self.stars.append(stars)
        self.stars[level - 1] = max(self.stars[level - 1], stars)

    def record(self, feat: Feat, amount: int, tier: int) -> None:
        key = _key(feat, tier)
        before = self.tallies.get(key, 0)
        self.tallies[key] = max(before, amount) if feat.best else before + amount

    def objective(self, element: Element, tier: int) -> Objective:
        feat, goal = _aim(element)
        text = feat.text.replace("{}", f"{goal:,}").replace(" 1 times", " once") + CONDITIONS[tier]
        return Objective(text, min(goal, self.tallies.get(_key(feat, tier), 0)), goal)

    def tiers_won(self, element: Element) -> int:
        """From 0 to 3. Each tier needs the one before."""
        feat, goal = _aim(element)
        won = 0
        while won < len(TIERS) and self.tallies.get(_key(feat, won), 0) >= goal:
            won += 1
        return won

    def table(self) -> list[int]:
        return [self.tiers_won(element) for element in ELEMENTS]


def _key(feat: Feat, tier: int) -> str:
    return TIERS[tier] + " " + feat.id


def _aim(element: Element) -> tuple[Feat, int]:
    step, index = divmod(element.number - 1, len(FEATS))
    return FEATS[index], FEATS[index].goals[step]
