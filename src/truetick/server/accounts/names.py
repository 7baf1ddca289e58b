"""Player names: any script, shown as typed, and unique whatever the case or the Unicode form."""

import hashlib
import random
import unicodedata

from truetick.server.errors import ApiError

MAX_NAME = 24

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelt with these.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.
_MOODS = (
    "Agile Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosmic Cosy Crafty Dapper "
    "Daring Dizzy Eager Fancy Fleet Fluffy Frosty Gentle Giddy Glad Golden Grand Happy Hardy "
    "Jazzy Jolly Keen Kind Lively Lucky Lunar Mellow Merry Mighty Misty Nifty Nimble Noble Peppy "
    "Plucky Polar Proud Quick Quiet Rapid Rosy Rusty Shiny Silver Sleek Snappy Solar Speedy Spry "
    "Steady Sunny Swift Tidy Witty Zesty"
)
_ANIMALS = (
    "Alpaca Badger Beaver Bison Camel Cobra Condor Crab Crane Dingo Dodo Eagle Egret Falcon "
    "Ferret Finch Fox Gecko Gibbon Goose Hare Hawk Heron Hippo Ibex Iguana Jackal Koala Lemur "
    "Lion Llama Lynx Magpie Marmot Mole Moose Newt Ocelot Orca Osprey Otter Owl Panda Parrot "
    "Pika Puffin Puma Quail Rabbit Raven Robin Salmon Seal Shark Sloth Stork Swan Tapir Tiger "
    "Toucan Walrus Wombat Yak Zebra"
)
_GUEST_WORDS = (_MOODS.split(), _ANIMALS.split())


def guest_name() -> str:
    mood, animal = map(random.choice, _GUEST_WORDS)
    return f"{mood} {animal} {random.randrange(1000, 10000)}"


def clean_name(typed: str) -> str:
    """The name with its spacing tidied, or ApiError 422 if it could not be told from another."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise ApiError(422, "bad_name", f"A name has 1 to {MAX_NAME} characters.")
    kinds = [unicodedata.category(letter) for letter in name if letter not in _JOINERS]
    hidden = any(kind in ("Cc", "Cf", "Cs") for kind in kinds) or set(name) & set(_BLANKS)
    if hidden or all(kind[0] in "MZ" for kind in kinds):
        raise ApiError(422, "bad_name", "A name cannot have invisible characters. Remove them.")
    return name


def name_key(name: str) -> str:
    """Equal for names that read the same. A hash, so that no database's collation matters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    plain = "".join(c for c in folded if c not in _JOINERS and not "\ufe00" <= c <= "\ufe0f")
    return hashlib.sha256(" ".join(plain.split()).encode(errors="replace")).hexdigest()[:32]
