"""The 118 chemical elements: names, categories, places in the table, and looks."""

from dataclasses import dataclass

NAMES = """
H Hydrogen He Helium Li Lithium Be Beryllium B Boron C Carbon N Nitrogen O Oxygen F Fluorine
Ne Neon Na Sodium Mg Magnesium Al Aluminium Si Silicon P Phosphorus S Sulfur Cl Chlorine Ar Argon
K Potassium Ca Calcium Sc Scandium Ti Titanium V Vanadium Cr Chromium Mn Manganese Fe Iron
Co Cobalt Ni Nickel Cu Copper Zn Zinc Ga Gallium Ge Germanium As Arsenic Se Selenium Br Bromine
Kr Krypton Rb Rubidium Sr Strontium Y Yttrium Zr Zirconium Nb Niobium Mo Molybdenum Tc Technetium
Ru Ruthenium Rh Rhodium Pd Palladium Ag Silver Cd Cadmium In Indium Sn Tin Sb Antimony
Te Tellurium I Iodine Xe Xenon Cs Caesium Ba Barium La Lanthanum Ce Cerium Pr Praseodymium
Nd Neodymium Pm Promethium Sm Samarium Eu Europium Gd Gadolinium Tb Terbium Dy Dysprosium
Ho Holmium Er Erbium Tm Thulium Yb Ytterbium Lu Lutetium Hf Hafnium Ta Tantalum W Tungsten
Re Rhenium Os Osmium Ir Iridium Pt Platinum Au Gold Hg Mercury Tl Thallium Pb Lead Bi Bismuth
Po Polonium At Astatine Rn Radon Fr Francium Ra Radium Ac Actinium Th Thorium Pa Protactinium
U Uranium Np Neptunium Pu Plutonium Am Americium Cm Curium Bk Berkelium Cf Californium
Es Einsteinium Fm Fermium Md Mendelevium No Nobelium Lr Lawrencium Rf Rutherfordium Db Dubnium
Sg Seaborgium Bh Bohrium Hs Hassium Mt Meitnerium Ds Darmstadtium Rg Roentgenium Cn Copernicium
Nh Nihonium Fl Flerovium Mc Moscovium Lv Livermorium Ts Tennessine Og Oganesson
"""
PERIOD_ENDS = [2, 10, 18, 36, 54, 86, 118]

CATEGORY_COLORS = {
    "Alkali metal": 0xFF7A70,
    "Alkaline earth metal": 0xFFB05C,
    "Transition metal": 0xF2D16B,
    "Post-transition metal": 0x8FD6A0,
    "Metalloid": 0x5FD4C8,
    "Nonmetal": 0x6FC3FF,
    "Halogen": 0x9AA8FF,
    "Noble gas": 0xCF9BFF,
    "Lanthanide": 0xFF9BD2,
    "Actinide": 0xB6E05A,
}

# The sample's own colour; for a colourless gas, that of its glow in a discharge tube.
# fmt: off
COLORS = {
    "H": 0xE07BFF, "He": 0xFFB08A, "B": 0x5A4638, "C": 0x34343A, "N": 0xB478FF, "O": 0x7FB8FF,
    "F": 0xF0F08A, "Ne": 0xFF5A2A, "Si": 0x66738C, "P": 0xA83A32, "S": 0xF2D930, "Cl": 0xC4E85A,
    "Ar": 0xA070FF, "Cu": 0xF2905E, "Se": 0x77605E, "Br": 0xB8401A, "Kr": 0xD0E0FF, "I": 0x4A3468,
    "Xe": 0x5A8CFF, "Cs": 0xF0D9A0, "Os": 0x9DB4DC, "Au": 0xFFC840, "Pb": 0x7C8494, "Bi": 0xE0B4D0,
    "Rn": 0xFF6A7A, "Ra": 0x7AFFC0, "U": 0x8CFF3A, "Pu": 0xFF6A20, "Ac": 0x5AB4FF, "Cm": 0xC060FF,
}
# fmt: on
SILVERS = [0xD8DCE4, 0xC4CEDC, 0xDCD6CC, 0xB8BCC4, 0xCCD8D8]
GLOWS = [0x50FF90, 0x40D8FF, 0xFFA030, 0xFF50B0, 0xB0FF40, 0x8080FF, 0xFF5040]


@dataclass(frozen=True)
class Element:
    number: int
    symbol: str
    name: str

    @property
    def period(self) -> int:
        return 1 + sum(self.number > end for end in PERIOD_ENDS)

    @property
    def cell(self) -> tuple[int, int]:
        """Its row and column, from 1. Lanthanides and actinides lie below, in rows 9 and 10."""
        period = self.period
        place = self.number - (PERIOD_ENDS[period - 2] if period > 1 else 0)
        if period >= 6 and 3 <= place <= 17:
            return period + 3, place
        if place <= 2 and self.number != 2:
            return period, place
        return period, 18 - (PERIOD_ENDS[period - 1] - self.number)

    @property
    def category(self) -> str:
        row, column = self.cell
        if row > 7:
            return "Lanthanide" if row == 9 else "Actinide"
        if self.symbol in ("H", "C", "N", "O", "P", "S", "Se"):
            return "Nonmetal"
        if self.symbol in ("B", "Si", "Ge", "As", "Sb", "Te"):
            return "Metalloid"
        if column <= 2:
            return "Alkali metal" if column == 1 else "Alkaline earth metal"
        if column >= 17:
            return "Halogen" if column == 17 else "Noble gas"
        return "Transition metal" if column <= 12 else "Post-transition metal"

    @property
    def look(self) -> str:
        """One of gas, glow (for the radioactive), rock and metal."""
        if self.symbol in ("H", "N", "O", "F", "Cl", "Br", "He", "Ne", "Ar", "Kr", "Xe", "Rn"):
            return "gas"
        if self.number >= 84 or self.symbol in ("Tc", "Pm"):
            return "glow"
        return "rock" if self.category in ("Nonmetal", "Metalloid", "Halogen") else "metal"

    @property
    def color(self) -> int:
        usual = GLOWS if self.look == "glow" else SILVERS
        return COLORS.get(self.symbol, usual[self.number % len(usual)])


_WORDS = NAMES.split()
ELEMENTS = [Element(i // 2 + 1, _WORDS[i], _WORDS[i + 1]) for i in range(0, len(_WORDS), 2)]
