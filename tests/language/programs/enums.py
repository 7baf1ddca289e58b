from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto


class Colour(Enum):
    RED = auto()
    GREEN = auto()
    CRIMSON = 1

    def other(self):
        return Colour.GREEN if self is Colour.RED else Colour.RED


print(
    Colour.RED,
    repr(Colour.GREEN),
    Colour.CRIMSON.name,
    Colour(2),
    Colour["RED"].other(),
    list(Colour),
    len(Colour),
)
print(
    f"{Colour.RED} {Colour.RED:>12}",
    {Colour.RED: 1}[Colour(1)],
    Colour.RED == 1,
    Colour.RED in Colour,
)


class Way(Enum):
    UP = (0, -1)
    RIGHT = (1, 0)


for way in Way:
    dx, dy = way.value
    print(way.name, dx, dy)


class Level(IntEnum):
    LOW = 1
    HIGH = 2


print(
    Level.LOW,
    repr(Level.LOW),
    Level.HIGH + 1,
    Level.LOW < Level.HIGH,
    Level.LOW == 1,
    "abc"[Level.HIGH],
    [5, 6][Level.LOW],
)
print(
    int(Level.HIGH),
    1.5 * Level.HIGH,
    max(Level),
    {1: "one"}[Level.LOW],
    f"{Level.HIGH:02d}",
    list(range(Level.HIGH)),
)


class Mode(StrEnum):
    EASY = auto()


class Suit(str, Enum):
    CLUBS = "c"


print(
    Mode.EASY,
    Mode.EASY == "easy",
    "is " + Mode.EASY,
    Mode.EASY.upper(),
    Suit.CLUBS,
    Suit("c"),
    ",".join(Suit),
)


class Can(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()


both = Can.READ | Can.WRITE
print(
    both,
    repr(both),
    Can.READ in both,
    both & Can.RUN,
    bool(both & Can.RUN),
    ~both,
    list(both),
    both is Can(3),
)


class Bit(IntFlag):
    A = 1
    B = 2


print(Bit.A | Bit.B, repr(Bit.A | 2), Bit.B + 1)
try:
    Colour(7)
except ValueError as error:
    print(error)
