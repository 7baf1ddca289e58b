"""The story's levels, and the epochs of ranked play."""

import random
from dataclasses import dataclass

from kinds import (
    ANTI,
    ELECTRON,
    GLUON,
    GRAVITON,
    HIGGS,
    MATTER,
    MUON,
    NEUTRINO,
    PHOTON,
    QUARK,
    TACHYON,
    Kind,
)


@dataclass
class Level:
    """`start` is how far each gauge is from balance, which it must come within `band` of.

    With a `drift`, one gauge slips by a step every that many seconds.
    """

    name: str
    kinds: list[Kind]
    start: tuple[int, int, int]
    seconds: int
    crowd: int
    speed: float
    band: int = 2
    drift: float = 0.0
    higgs: int = 0
    antis: int = 0
    new: Kind | None = None
    tip: str = ""


RAISERS = [PHOTON, GLUON, ELECTRON]
FOUR = [*RAISERS, NEUTRINO]
FIVE = [*FOUR, GRAVITON]
SIX = [*FIVE, MUON]
QUARKS = [QUARK, GLUON, ELECTRON, NEUTRINO, GRAVITON, MUON]
TACHYONS = [PHOTON, GLUON, TACHYON, NEUTRINO, GRAVITON, MUON]
EXOTIC = [QUARK, GLUON, TACHYON, NEUTRINO, GRAVITON, MUON]

MIXING = "One kind to a string: touch another, and it breaks."
LOOPS = "Catch the spinning Closed String. It buys things in the store."
OVERSHOOT = "Now you can overshoot. The hollow marker shows where a gauge will land."
DRIFTING = "The gauges now drift. Keep an eye on all three."
NARROW = "The balance is narrower from here on."

# fmt: off
LEVELS = [
    Level("First Light", [PHOTON], (-14, 0, 0), 60, 7, 5, new=PHOTON),
    Level("The Squeeze", [PHOTON, GLUON], (-10, -12, 0), 50, 18, 10, new=GLUON, tip=MIXING),
    Level("Closed Loop", [PHOTON, GLUON], (-18, -18, 0), 50, 24, 14, tip=LOOPS),
    Level("Spark", RAISERS, (-10, -10, -14), 50, 24, 14, new=ELECTRON),
    Level("Three Forces", RAISERS, (-18, -16, -20), 55, 30, 18),
    Level("Cold Snap", FOUR, (18, -10, -10), 50, 28, 18, new=NEUTRINO, tip=OVERSHOOT),
    Level("Thaw", FOUR, (-20, -16, -16), 55, 32, 20),
    Level("Planck Time", [PHOTON, NEUTRINO, GLUON], (22, -16, 0), 30, 30, 22),
    Level("Letting Go", FIVE, (-12, 20, -12), 50, 32, 20, new=GRAVITON),
    Level("Inflation", FIVE, (18, 24, -14), 55, 36, 22),
    Level("Quiet Field", SIX, (-12, -12, 22), 45, 36, 22, new=MUON),
    Level("Symmetry", SIX, (20, 20, 20), 55, 38, 24),
    Level("Slow Leak", SIX, (-16, 16, -16), 45, 38, 24, drift=6, tip=DRIFTING),
    Level("Reheating", SIX, (-26, -14, 18), 50, 40, 26, drift=6),
    Level("Giving Mass", SIX, (24, -22, 22), 50, 40, 26, higgs=3, new=HIGGS),
    Level("Heavy Water", SIX, (-26, 26, -24), 50, 44, 22, drift=6, higgs=4),
    Level("Fine Tuning", SIX, (16, -18, -16), 45, 38, 26, 1, higgs=1, tip=NARROW),
    Level("Thin Air", SIX, (-18, -20, 16), 50, 28, 28, 1, 7, 1),
    Level("Quark Soup", QUARKS, (-18, -22, 12), 36, 38, 26, 1, higgs=1, new=QUARK),
    Level("Side Effects", QUARKS, (-18, 6, -14), 45, 40, 28, 1, higgs=2),
    Level("Confinement", QUARKS, (-24, -10, 22), 45, 46, 28, 1, 7, 2),
    Level("Rush Hour", SIX, (20, 20, -20), 42, 54, 32, 1, higgs=2),
    Level("Faster Than Light", TACHYONS, (16, -16, -28), 38, 38, 28, 1, higgs=1, new=TACHYON),
    Level("Yesterday's News", TACHYONS, (-22, 22, -30), 46, 42, 30, 1, 6, 2),
    Level("Strange Matter", EXOTIC, (-20, 4, -28), 40, 42, 30, 1, 7, 2),
    Level("The Whole Zoo", MATTER, (24, 22, -26), 48, 48, 32, 1, 6, 2),
    Level("Three Minutes", MATTER, (-28, 28, 28), 56, 50, 34, 1, 5, 3),
    Level("Evil Twin", SIX, (-18, 18, -18), 42, 36, 28, 1, 0, 1, 3, new=ANTI),
    Level("Annihilation", SIX, (22, -22, 22), 44, 40, 30, 1, 7, 2, 5),
    Level("Minefield", SIX, (-20, -20, 20), 40, 36, 20, 1, 7, 2, 10),
    Level("Broken Mirror", QUARKS, (-22, 4, 20), 50, 42, 32, 1, 6, 2, 5),
    Level("Event Horizon", TACHYONS, (26, 26, -30), 48, 44, 36, 1, 6, 2, 6),
    Level("Dark Ages", SIX, (-24, 24, 24), 56, 32, 38, 1, 5, 1, 6),
    Level("False Vacuum", EXOTIC, (-24, 6, -30), 44, 46, 38, 1, 5, 2, 7),
    Level("One in a Billion", MATTER, (28, -28, 28), 54, 50, 40, 1, 5, 2, 8),
    Level("The Big Bang", MATTER, (-30, 30, -30), 55, 54, 44, 1, 4, 3, 9),
]
# fmt: on
ERAS = ["Singularity", "Inflation", "Symmetry Breaking", "Quark Era", "Antimatter", "Genesis"]
ERA_LENGTH = len(LEVELS) // len(ERAS)


def epoch(number: int) -> Level:
    """One round of ranked play, counted from 1. Its seconds are added to the clock."""
    kinds = MATTER[: min(len(MATTER), 2 + number)]
    reach = min(28, 8 + 2 * number)

    def start(lowerer: Kind) -> int:
        size = random.randint(reach - 4, reach)
        return size if lowerer in kinds and random.random() < 0.5 else -size

    return Level(
        f"Epoch {number}",
        kinds,
        (start(NEUTRINO), start(GRAVITON), start(MUON)),
        seconds=50 if number == 1 else max(10, 36 - 2 * number),
        crowd=min(56, 26 + 3 * number),
        speed=min(56.0, 14.0 + 4 * number),
        band=2 if number < 6 else 1,
        drift=0.0 if number < 5 else 6.0,
        higgs=min(3, number // 2),
        antis=min(10, max(0, number - 4)),
    )
