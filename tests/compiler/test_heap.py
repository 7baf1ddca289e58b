"""The collector, snapshots, undo and the view's copy, through a small program of their own."""

import random

import pytest

from truetick.compiler import compile_program
from truetick.sim.decode import image_difference, read_global, read_image
from truetick.sim.instance import Executable, Instance, ProgramError

WORLD = """
import random
from dataclasses import dataclass
from truetick.runtime import system
from truetick.runtime.system import Transient, export

TABLE = [n * n for n in range(5000)]
notes: Transient[list[str]] = []
tick = 0
log = ""
blend = 0.0


@dataclass(frozen=True)
class Spot:
    x: float
    y: float


class Thing:
    def __init__(self, name, friend):
        self.name = name
        self.friend = friend
        self.at = Spot(1, 2) if len(name) % 2 else None
        self.age = 0


def waves():
    count = 0
    while True:
        batch = [count] * (count % 4)
        yield batch
        count += len(batch) + 1


things = []
ranks = {}
source = waves()
later = []
chosen = None


def step():
    global tick, log, blend
    tick += 1
    thing = Thing(f"é{tick}€" if tick % 5 else str(tick), random.choice(things) if things else None)
    things.append(thing)
    ranks[thing] = next(source)
    later.append(lambda: thing.age)
    log = log[-300:] + thing.name
    blend = float("inf") * (tick % 2) - float("inf")
    for other in things:
        other.age += 0.5 if tick % 3 else 1
    if len(things) > 20:
        gone = things.pop(random.randrange(20))
        del ranks[gone], later[0]
        for other in things:
            if other.friend is gone:
                other.friend = None


@export
def run(ticks: int) -> None:
    for _ in range(ticks):
        system.begin_tick(tick + 1)
        step()
        system.end_tick()


@export
def litter() -> int:
    notes.append(log + "!")
    return len({log: 1, **{thing.name: 2 for thing in things}})


@export
def try_a_step(keep: bool) -> str:
    system.checkpoint()
    step()
    return "" if keep else system.undo(f"undone € at {tick}")


@export
def hoard(megabytes: int, keep: bool) -> None:
    system.begin_tick(1)
    ranks[things[0]] = [0] * (megabytes << 17)
    if not keep:
        ranks[things[0]] = []
    system.end_tick()


@export
def choose(number: int) -> int:
    global chosen
    chosen = things[number]
    return system.object_id(chosen)


@export
def chosen_now() -> str:
    return f"{chosen.name} {chosen.age} {system.is_detached(chosen)}"


@export
def name_of(number: int) -> str:
    found = system.find_object(Thing, number)
    return found.name if found else "nobody"


@export
def digest() -> str:
    return str(system.digest())


@export
def collect() -> None:
    system.collect()


@export
def image() -> bytes:
    return system.image()


@export
def load(data: bytes) -> None:
    system.load(data)


@export
def adopt(data: bytes) -> None:
    system.adopt(data)


@export
def copy() -> bytes:
    return system.raw_copy()


@export
def restore(data: bytes) -> None:
    system.raw_restore(data)
"""


@pytest.fixture(scope="module")
def program():
    return Executable(compile_program("world", generated={"world": WORLD}))


def after(program, ticks, seed=7):
    instance = Instance(program, seed)
    instance.call("run", ticks)
    return instance


def test_collections_and_garbage_leave_no_trace(program):
    busy, dice = Instance(program, 7), random.Random(1)
    for _ in range(300):
        busy.call("run", 1)
        if action := dice.choice(["", "collect", "litter", "digest"]):
            busy.call(action)
    assert busy.call("image") == after(program, 300).call("image")


def test_an_image_leaves_out_unchanged_tables(program):
    assert len(after(program, 50).call("image")) < 5000 * 8 / 2


def test_an_image_carries_on_in_an_instance_with_another_seed(program):
    other = after(program, 3, seed=99)
    other.call("load", after(program, 40).call("image"))
    other.call("run", 60)
    assert other.call("digest") == after(program, 100).call("digest")
    assert other.call("digest") != after(program, 100, seed=8).call("digest")


def test_a_raw_copy_rewinds(program):
    instance = after(program, 40)
    copy = instance.call("copy")
    instance.call("run", 500)
    instance.call("restore", copy)
    instance.call("run", 10)
    assert instance.call("digest") == after(program, 50).call("digest")


def test_copies_do_not_pile_up(program):
    instance = after(program, 40)
    assert len({len(instance.call("copy")) for _ in range(20)}) == 1


def test_undo_takes_back_everything_but_its_text(program):
    instance, plain = after(program, 30), after(program, 30)
    for number in range(200):
        assert instance.call("try_a_step", False) == f"undone € at {31 + number}"
        instance.call("try_a_step", True)
        plain.call("try_a_step", True)
    assert instance.call("image") == plain.call("image")
    assert len(instance.memory) < 32 << 20


def test_a_view_follows_an_object_until_it_is_gone(program):
    rules, view = after(program, 25), Instance(program, 7)
    view.call("adopt", rules.call("image"))
    view.call("choose", 19)
    for _ in range(200):
        rules.call("run", 1)
        view.call("adopt", rules.call("image"))
        view.call("collect")
        name, age, detached = view.call("chosen_now").split()
        ages = {thing.name: thing.age for thing in read_global(rules, "world", "things")}
        assert name == "25"
        assert name not in ages or (detached, float(age)) == ("False", ages[name])
    assert detached == "True"


def test_garbage_is_never_found_by_its_id(program):
    number = after(program, 25).call("choose", 19)
    instance, answers = after(program, 25), []
    for _ in range(200):
        names = [thing.name for thing in read_global(instance, "world", "things")]
        answers.append(instance.call("name_of", number))
        assert answers[-1] in ("25", "nobody") and (answers[-1] == "25" or "25" not in names)
        before = answers[-1]
        instance.call("collect")
        assert instance.call("name_of", number) == before
        instance.call("run", 1)
    assert (answers[0], answers[-1]) == ("25", "nobody")


@pytest.mark.parametrize(
    "megabytes, keep, message", [(200, False, "in one tick"), (40, True, "state is larger")]
)
def test_limits_on_memory(program, megabytes, keep, message):
    instance = after(program, 1)
    instance.call("hoard", 40, False)
    with pytest.raises(ProgramError, match=f"MemoryError: .*{message}"):
        instance.call("hoard", megabytes, keep)


def test_an_image_decodes_and_differences_are_named(program):
    first, second = (after(program, 30, seed).call("image") for seed in (1, 2))
    things = read_image(program.module, first, "world", "things", None)
    assert things[-2].name == "é29€" and things[-2].age == 1.5
    assert image_difference(program.module, first, first) is None
    assert image_difference(program.module, first, second).startswith(("world.", "random."))


def test_a_damaged_image_is_refused_or_read_but_nothing_worse(program):
    image, dice, refused = after(program, 30).call("image"), random.Random(2), 0
    for _ in range(150):
        damaged = bytearray(image[: dice.choice([len(image), dice.randrange(len(image))])])
        for _ in range(20 if damaged else 0):
            damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        try:
            image_difference(program.module, image, bytes(damaged))
        except ValueError:
            refused += 1
    assert refused > 50


def test_modules_that_draw_random_numbers_tie_an_image_to_its_seed():
    source = WORLD + "\nSTARS = [random.random() for _ in range(3)]\n"
    program = Executable(compile_program("world", generated={"world": source}))
    expected = random.Random(7)
    stars = read_global(Instance(program, 7), "world", "STARS")
    assert stars == [expected.random() for _ in range(3)]
    with pytest.raises(ProgramError, match="its own seed"):
        Instance(program, 8).call("load", after(program, 5).call("image"))
