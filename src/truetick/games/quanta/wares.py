"""What the store sells. Quantum Energy unlocks a bonus; Closed Strings buy charges and boosters."""

from dataclasses import dataclass

from truetick import Currency, Item

ENERGY = "energy"
STRINGS = "strings"
CURRENCIES = [Currency(ENERGY, "Quantum Energy"), Currency(STRINGS, "Closed Strings", start=2)]


@dataclass(frozen=True)
class Bonus:
    """A power used in play: once a match for nothing when unlocked, and then by its charges."""

    id: str
    name: str
    about: str
    energy: int
    strings: int
    seconds: float = 0.0

    @property
    def unlock(self) -> str:
        return self.id + "_unlock"


WELL = Bonus("well", "Gravity Well", "Catch matching quanta from far off.", 60, 1, 12.0)
DILATION = Bonus("dilation", "Time Dilation", "Slow the quanta and the clock.", 200, 1, 10.0)
TUNNEL = Bonus("tunnel", "Tunnelling", "Pass through quanta that do not match.", 400, 2, 10.0)
TRANSMUTE = Bonus("transmute", "Transmutation", "Turn useless quanta into needed ones.", 650, 2)
NOVA = Bonus("nova", "Supernova", "Burst the most needed kind at once.", 900, 3)
SHIELD = Bonus("shield", "Magnetic Bottle", "Pass through anti-quanta.", 1200, 1, 20.0)
BONUSES = [WELL, DILATION, TUNNEL, TRANSMUTE, NOVA, SHIELD]

EXTRA_SECONDS = 20
LONG_EPOCH = Item(
    "long_epoch", "Long Epoch", description="20 more seconds.", price={STRINGS: 1}, kind="booster"
)
WIDE_BAND = Item(
    "wide_band", "Uncertainty", description="A wider balance.", price={STRINGS: 2}, kind="booster"
)
RICH_VACUUM = Item(
    "rich_vacuum",
    "Rich Vacuum",
    description="Twice the Energy.",
    price={STRINGS: 1},
    kind="booster",
)
BOOSTERS = [LONG_EPOCH, WIDE_BAND, RICH_VACUUM]

UNLOCKS = [
    Item(b.unlock, b.name, description=b.about, price={ENERGY: b.energy}, kind="unlock")
    for b in BONUSES
]
CHARGES = [
    Item(
        b.id, b.name + " charge", description=b.about, price={STRINGS: b.strings}, kind="consumable"
    )
    for b in BONUSES
]
ITEMS = BOOSTERS + UNLOCKS + CHARGES
