"""What can be won and bought. The server reads these lists, and holds the prices."""

from truetick import Achievement, Board, Currency, Item

STARDUST = Currency("stardust", "Stardust", start=50, icon="stardust")

BOARDS = [
    Board("score", "High score", options={"mode": "classic"}),
    Board("blitz", "Daily blitz", options={"mode": "blitz"}, daily_seed=True),
]

ITEMS = [
    Item("plating", "Plating", "Half as much health again", {"stardust": 40}, "booster", "repair"),
    Item("capacitor", "Capacitor", "Energy returns faster", {"stardust": 50}, "booster", "energy"),
    Item("charm", "Lucky charm", "More power-ups fall", {"stardust": 70}, "booster", "spread"),
    Item("moon", "A little moon", "Pretty, and yours to keep", {"stardust": 400}, "unlock", "moon"),
]

ACHIEVEMENTS = [
    Achievement("level1", "First light", "Clear level 1", reward={"stardust": 10}, icon="gun0"),
    Achievement("level5", "Holding on", "Clear level 5", reward={"stardust": 25}, icon="gun2"),
    Achievement("level10", "Guardian", "Clear level 10", reward={"stardust": 75}, icon="planet"),
    Achievement(
        "level15", "Legend of the sky", "Clear level 15", reward={"stardust": 200}, icon="stardust"
    ),
    Achievement("giant", "Giant slayer", "Break a giant rock", icon="iron"),
    Achievement("overkill", "Overkill", "Have rapid fire and spread shot at once", icon="rapid"),
    Achievement("close", "Close shave", "Clear a level with 15 health or less", icon="repair"),
    Achievement("together", "Better together", "Clear a level with a friend", icon="gun1"),
    Achievement(
        "gravel", "Gravel maker", "Break 250 rocks", "rocks", 250, {"stardust": 25}, icon="stone0"
    ),
    Achievement(
        "quarry",
        "Quarry master",
        "Break 5,000 rocks",
        "rocks",
        5000,
        {"stardust": 150},
        icon="stone1",
    ),
    Achievement("comets", "Ice breaker", "Break 50 comets", "comets", 50, icon="ice"),
    Achievement(
        "vapour",
        "Vaporiser",
        "Destroy 100 rocks with fields and novas",
        "vaporised",
        100,
        icon="field",
    ),
    Achievement("magpie", "Magpie", "Collect 50 power-ups", "drops", 50, icon="spread"),
    Achievement(
        "spotless", "Not a scratch", "Clear 10 levels without a hit", "flawless", 10, icon="moon"
    ),
]
