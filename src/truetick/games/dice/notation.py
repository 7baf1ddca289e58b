"""Sets of dice as players write them: "2d6+3", "d20 + d4 - 1"."""

from shapes import SIDES

from truetick import Refused

MAX_DICE = 30
MAX_BONUS = 9999


def read(text: str) -> tuple[list[int], int]:
    """The sides of each die, and the number to add."""
    dice: list[int] = []
    bonus = 0
    plain = text.replace("D", "d").replace(" ", "")
    for term in plain.replace("-", "+-").removeprefix("+").split("+"):
        count, letter, sides = term.partition("d")
        if not letter:
            bonus += -number(term[1:]) if term.startswith("-") else number(term)
        elif number(sides) not in SIDES:
            raise Refused(f"There is no d{sides}. Use d4, d6, d8, d10, d12 or d20")
        else:
            dice += [number(sides)] * number(count or "1")
    if not 1 <= len(dice) <= MAX_DICE:
        raise Refused(f"The box takes 1 to {MAX_DICE} dice")
    if abs(bonus) > MAX_BONUS:
        raise Refused(f"Add or take away at most {MAX_BONUS}")
    return dice, bonus


def number(digits: str) -> int:
    if not 1 <= len(digits) <= 4 or any(digit not in "0123456789" for digit in digits):
        raise Refused("Write dice like this: 2d6+3")
    return int(digits)


def write(dice: list[int], bonus: int) -> str:
    terms = [f"{dice.count(sides)}d{sides}" for sides in SIDES if sides in dice]
    return "+".join(terms) + ("" if bonus == 0 else f"+{bonus}" if bonus > 0 else str(bonus))
