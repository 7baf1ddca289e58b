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
    Achievement("wave5", "Appetiser", "Clear wave 5", reward={"stars": 3}, icon="ant0"),
    Achievement("wave15", "Main course", "Clear wave 15", reward={"stars": 10}, icon="queen0"),
    Achievement(
        "meadow", "In clover", "Clear wave 30 in Clover Meadow", reward={"stars": 25}, icon="daisy"
    ),
    Achievement(
        "pond", "Ducks in a row", "Clear wave 30 at Duck Pond", reward={"stars": 25}, icon="wasp0"
    ),
    Achievement(
        "orchard", "Windfall", "Clear wave 30 in Old Orchard", reward={"stars": 25}, icon="mushroom"
    ),
    Achievement("wave40", "Midnight feast", "Clear wave 40", reward={"stars": 60}, icon="spider0"),
    Achievement("whole", "Not a crumb", "Clear wave 10 with the cake whole", icon="cake"),
    Achievement("spread", "Full spread", "Have all six kinds of tower at once", icon="ketchup"),
    Achievement("gold", "Best china", "Upgrade a tower three times", icon="plate3"),
    Achievement("together", "Bring a friend", "Clear a wave with another player", icon="blanket"),
    Achievement("squash", "Shoo!", "Squash 500 bugs", "bugs", 500, {"stars": 5}, icon="beetle0"),
    Achievement(
        "plague", "Pest control", "Squash 10,000 bugs", "bugs", 10000, {"stars": 40}, icon="swatter"
    ),
    Achievement(
        "royal", "Uncrowned", "Squash 10 bosses", "bosses", 10, {"stars": 15}, icon="stag0"
    ),
    Achievement("eager", "Come and get it", "Call 25 waves early", "early", 25, icon="roach0"),
]
