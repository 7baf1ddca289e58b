from dataclasses import asdict, astuple, dataclass, field, fields, replace


@dataclass(frozen=True, order=True)
class Cell:
    x: int
    y: int = 0


@dataclass
class Unit:
    name: str
    at: Cell = Cell(0)
    bag: list[str] = field(default_factory=list)
    power: int = field(init=False, repr=False)

    def __post_init__(self):
        self.power = len(self.name)


@dataclass
class Boss(Unit):
    phase: int = 1


unit = Unit("orc")
unit.bag.append("axe")
print(
    unit,
    Unit("elf", Cell(1, 2)),
    Boss("dragon", phase=2),
    unit.power,
    unit == Unit("orc", bag=["axe"]),
)
print(
    Cell(1, 2) < Cell(1, 3),
    {Cell(1): "a"}[Cell(1, 0)],
    sorted([Cell(2), Cell(1, 5)]),
    Cell(1) != Cell(2),
)
print(
    replace(Cell(1, 2), y=5),
    replace(unit, name="imp"),
    astuple(unit),
    asdict(unit),
    [f.name for f in fields(unit)],
)
