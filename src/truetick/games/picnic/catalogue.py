"""What can be won, bought and kept. The server reads these lists, and holds the prices."""

from dataclasses import dataclass, field

from truetick import Achievement, Board, Currency, Item


@dataclass
class Records:
    """The save: the most waves cleared on each lawn."""

    best: dict[str, int] = field(default_factory=dict)


STARS = Currency("stars", "Stars", start=10, icon="star")

BOARDS = [
    Board("score", "Clover Meadow", options={"lawn": "meadow"}),
    Board("pond", "Duck Pond", options={"lawn": "pond"}),
    Board("orchard", "Old Orchard", options={"lawn": "orchard"}),
]

ITEMS = [
    Item("hamper", "Full hamper", "Start with 80 more crumbs", {"stars": 10}, "booster", "crumb"),
    Item("seconds", "Second helping", "5 more slices of cake", {"stars": 15}, "booster", "cake"),
    Item("swatter", "Swatter", "Halves every bug's health", {"stars": 8}, "consumable", "swatter"),
    Item("blue", "Blue blanket", "Yours to keep", {"stars": 100}, "unlock", "blanket"),
]

ACHIEVEMENTS = [
    Achievement("wave5", "Appetiser", "Clear wave 5", reward={"stars": 3}),
    Achievement("wave15", "Main course", "Clear wave 15", reward={"stars": 10}),
    Achievement("meadow", "In clover", "Clear wave 30 in Clover Meadow", reward={"stars": 25}),
    Achievement("pond", "Ducks in a row", "Clear wave 30 at Duck Pond", reward={"stars": 25}),
    Achievement("orchard", "Windfall", "Clear wave 30 in Old Orchard", reward={"stars": 25}),
    Achievement("wave40", "Midnight feast", "Clear wave 40", reward={"stars": 60}),
    Achievement("whole", "Not a crumb", "Clear wave 10 with the cake whole"),
    Achievement("spread", "Full spread", "Have all six kinds of tower at once"),
    Achievement("gold", "Best china", "Upgrade a tower three times"),
    Achievement("together", "Bring a friend", "Clear a wave with another player"),
    Achievement("squash", "Shoo!", "Squash 500 bugs", "bugs", 500, {"stars": 5}),
    Achievement("plague", "Pest control", "Squash 10,000 bugs", "bugs", 10000, {"stars": 40}),
    Achievement("royal", "Uncrowned", "Squash 10 bosses", "bosses", 10, {"stars": 15}),
    Achievement("eager", "Come and get it", "Call 25 waves early", "early", 25),
]
