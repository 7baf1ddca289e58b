"""The names that browsers give to places on a keyboard. A wrong one would just never fire."""

import difflib
import string

_NAMED = """
    Space Enter Tab Backspace Escape Delete Insert Home End PageUp PageDown CapsLock NumLock
    ScrollLock Pause PrintScreen ContextMenu Backquote Backslash BracketLeft BracketRight Comma
    Period Equal Minus Quote Semicolon Slash IntlBackslash IntlRo IntlYen
"""
_FAMILIES = {
    "Key": string.ascii_uppercase,
    "Digit": string.digits,
    "Arrow": ["Left", "Right", "Up", "Down"],
    "Numpad": [*string.digits, "Add", "Subtract", "Multiply", "Divide", "Decimal", "Enter"],
    "F": [str(number) for number in range(1, 25)],
    **{name: ["Left", "Right"] for name in ("Shift", "Control", "Alt", "Meta")},
}
KEYS = _NAMED.split() + [family + end for family, ends in _FAMILIES.items() for end in ends]
_BY_SPELLING = {key.lower(): key for key in KEYS} | {"": "Space", "return": "Enter"}


def key_advice(name: str) -> str:
    """What to write for a name that is not in KEYS, such as "a", "left" or "K_SPACE"."""
    plain = name.lower().strip().removeprefix("k_")
    spellings = [family + plain for family in ("", "key", "digit", "arrow")]
    spellings += difflib.get_close_matches(plain, _BY_SPELLING, 1, 0.5)
    meant = next((_BY_SPELLING[word] for word in spellings if word in _BY_SPELLING), None)
    usual = "Keys have names such as 'KeyA', 'Digit1', 'ArrowLeft', 'Space' and 'ShiftLeft'."
    return f"Did you mean {meant!r}? {usual}" if meant else usual
