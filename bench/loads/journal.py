"""String building: a combat log is formatted, wrapped to a panel, and its words are counted."""

from dice import Dice

NAMES = ["Ada", "Borin", "Cyra", "Dunstan", "Elowen", "Fitz"]
FOES = ["rat", "cave troll", "skeleton", "wisp", "bog witch"]
VERBS = ["hits", "slashes", "burns", "stuns"]


class Journal:
    def __init__(self):
        self.dice = Dice(59)
        self.tick = 0
        self.mentions = {}
        self.total = 0

    def entry(self):
        dice = self.dice
        clock = f"{self.tick // 60:02d}:{self.tick % 60:02d}"
        text = f"[{clock}] {NAMES[dice.roll(6)]} {VERBS[dice.roll(4)]} the {FOES[dice.roll(5)]}"
        damage = dice.roll(300)
        text += f" for {damage} ({damage / 3:.1f}%) " + "#" * (1 + damage // 40)
        return text.upper() + "!" if damage > 250 else text


def wrap(words, width):
    lines = []
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > width:
            lines.append(line.ljust(width))
            line = word
        else:
            line = line + " " + word if line else word
    return lines + [line]


def start():
    return Journal()


def step(journal):
    journal.tick += 1
    words = " ".join(journal.entry() for _ in range(20)).split(" ")
    for word in words:
        if not word.startswith("["):
            journal.mentions[word] = journal.mentions.get(word, 0) + 1
    panel = "\n".join(wrap(words, 32))
    journal.total += len(panel) + ord(panel[journal.tick % len(panel)]) + panel.find("troll")


def checksum(journal):
    return journal.total * 1000 + len(journal.mentions) + journal.mentions["rat"]
