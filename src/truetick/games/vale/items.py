"""Everything that fits in a bag. An item's icon is `assets/item_NAME.png`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ware:
    name: str
    about: str
    price: int = 0  # Pip pays half of it, and will not buy what has none.
    heals: int = 0
    attack: int = 0
    defence: int = 0

    @property
    def slot(self) -> str:
        return "weapon" if self.attack else "armour" if self.defence else ""


ITEMS = {
    "berry": Ware("Sunberry", "Sweet, and still warm from the bush.", 2, heals=5),
    "bun": Ware("Berry bun", "Tam's best. Tam says that of all of them.", 8, heals=15),
    "potion": Ware("Moon tonic", "Tastes like a cold night.", 24, heals=45),
    "jelly": Ware("Slime jelly", "Pip buys it, and will not say why.", 6),
    "tusk": Ware("Boar tusk", "Hard enough to make a hilt.", 12),
    "wing": Ware("Bat wing", "Thin as a shadow.", 14),
    "moonwort": Ware("Moonwort", "A pale flower that mends bones.", 6),
    "crystal": Ware("Glow crystal", "It keeps the last light it saw.", 16),
    "ember": Ware("The Ember", "The heart of the village lantern."),
    "stick": Ware("Stout stick", "Every story starts with one.", 4, attack=2),
    "sword": Ware("Tusk sword", "Bram's work: plain and true.", 90, attack=6),
    "blade": Ware("Crystal blade", "Things of the dark hate the sight of it.", 200, attack=11),
    "vest": Ware("Ranger's vest", "Green, with a great many pockets.", 50, defence=1),
    "mail": Ware("Bright mail", "Rings like a bell when you run.", 160, defence=3),
}

STOCK = ["bun", "potion", "vest", "sword", "mail"]
