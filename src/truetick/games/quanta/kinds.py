"""The kinds of quantum, and what each does to the three gauges."""

from dataclasses import dataclass

GAUGES = ["Temperature", "Pressure", "Energy"]


@dataclass(frozen=True)
class Kind:
    """`shift` is what one quantum adds to temperature, pressure and energy as it bursts."""

    name: str
    sprite: str
    color: int
    shift: tuple[int, int, int]
    about: str
    pace: float = 1.0


PHOTON = Kind("photon", "photon", 0xFF7043, (1, 0, 0), "raises temperature")
GLUON = Kind("gluon", "gluon", 0x3DDC84, (0, 1, 0), "raises pressure")
ELECTRON = Kind("electron", "electron", 0xFFE14D, (0, 0, 1), "raises energy")
NEUTRINO = Kind("neutrino", "neutrino", 0x5CD6FF, (-1, 0, 0), "lowers temperature")
GRAVITON = Kind("graviton", "graviton", 0xFF6FC0, (0, -1, 0), "lowers pressure")
MUON = Kind("muon", "muon", 0x9A7BFF, (0, 0, -1), "lowers energy")
QUARK = Kind("quark", "quark", 0xD9A066, (1, 1, 0), "raises temperature and pressure")
TACHYON = Kind("tachyon", "tachyon", 0x2EE6D0, (0, 0, 3), "is fast, and worth three electrons", 2.6)
HIGGS = Kind("Higgs boson", "higgs", 0xFFFFFF, (0, 0, 0), "joins any string, and counts twice", 0.6)
ANTI = Kind("anti-quantum", "anti", 0xFF2D55, (0, 0, 0), "cuts the string, and costs 3 seconds")

MATTER = [PHOTON, GLUON, ELECTRON, NEUTRINO, GRAVITON, MUON, QUARK, TACHYON]
