"""What the store sells. Quantum Energy unlocks a bonus; Closed Strings buy charges and boosters."""

from dataclasses import dataclass

from truetick import Currency, Item

ENERGY = "energy"
STRINGS = "strings"
CURRENCIES = [
    Currency(ENERGY, "Quantum Energy", icon="energy"),
    Currency(STRINGS, "Closed Strings", start=2, icon="strings"),
]


@dataclass(frozen=True)
class Bonus:
    """A power used in play: for a charge each time, and once a match for nothing when unlocked."""

    id: str
    name: str
    about: str
    energy: int
    strings: int
    seconds: float = 0.0

    @property
    def unlock(self) -> str:
        return self.id + "_unlock"

    @property
    def summary(self) -> str:
        return self.about + (f" Lasts {int(self.seconds)} s." if self.seconds else "")


WELL = Bonus("well", "Gravity Well", "Catch matching quanta from far off.", 60, 1, 12.0)
DILATION = Bonus("dilation", "Time Dilation", "Slow the quanta and the clock.", 200, 1, 10.0)
TUNNEL = Bonus("tunnel", "Tunnelling", "Pass through quanta that do not match.", 400, 2, 10.0)
TRANSMUTE = Bonus("transmute", "Transmutation", "Turn useless quanta into needed ones.", 650, 2)
NOVA = Bonus("nova", "Supernova", "Burst the most needed kind at once.", 900, 3)
SHIELD = Bonus("shield", "Magnetic Bottle", "Pass through anti-quanta.", 1200, 1, 20.0)
BONUSES = [WELL, DILATION, TUNNEL, TRANSMUTE, NOVA, SHIELD]


def _booster(id: str, name: str, about: str, strings: int) -> Item:
    return Item(id, name, about, {STRINGS: strings}, "booster", icon=id)


EXTRA_SECONDS = 20
LONG_EPOCH = _booster("long_epoch", "Long Epoch", f"Start with {EXTRA_SECONDS} more seconds.", 1)
WIDE_BAND = _booster("wide_band", "Uncertainty", "The balance is wider, and easier to hit.", 2)
RICH_VACUUM = _booster("rich_vacuum", "Rich Vacuum", "Gather twice the Quantum Energy.", 1)
BOOSTERS = [LONG_EPOCH, WIDE_BAND, RICH_VACUUM]

UNLOCKS = [Item(b.unlock, b.name, b.summary, {ENERGY: b.energy}, "unlock", b.id) for b in BONUSES]
CHARGES = [
    Item(b.id, b.name + " charge", b.summary, {STRINGS: b.strings}, icon=b.id) for b in BONUSES
]
ITEMS = BOOSTERS + UNLOCKS + CHARGES
