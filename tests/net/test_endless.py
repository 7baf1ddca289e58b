"""An endless room that runs for a day, with players coming and going, does not grow."""

import pickle
import random
import zlib
from functools import partial
from types import FunctionType

import pytest

from tests.net.links import Deaf
from tests.net.orders import REALM
from truetick.engine.frames import INPUT
from truetick.net import intake, protocol
from truetick.net.checkpoint import Checkpoint
from truetick.net.room import Room, Terms
from truetick.sim.build import build_game
from truetick.sim.monkey import Monkey
from truetick.sim.simulation import Simulation

DAY = 24 * 3600
STEP = 8


class Weigher(pickle.Pickler):
    """Counts the bytes of all that a room refers to, apart from the game's machine."""

    def __init__(self):
        super().__init__(self)
        self.size = 0

    def write(self, data):
        self.size += len(data)

    def persistent_id(self, value):
        return "game" if isinstance(value, Simulation | partial | FunctionType) else None


def weigh(room):
    weigher = Weigher()
    weigher.dump(room)
    return weigher.size, len(room.referee.simulation._machine.memory)


@pytest.mark.parametrize(
    "game", [REALM, pytest.param("vale", marks=pytest.mark.long)], ids=["realm", "vale"]
)
def test_a_day_in_an_endless_room(game):
    build, chance = build_game(game), random.Random(1)
    manifest, monkey = build.manifest, Monkey(build.manifest, 1)
    terms = Terms(manifest["tick_rate"], (1, min(manifest["seats"][1], 4)), endless=True)
    room = Room(terms, partial(Simulation, build, 1, {"room": True}), Checkpoint(), 0.0)
    sizes = []
    for now in range(0, DAY, STEP):
        if (number := room.seating.free_number()) is not None:
            seat = room.seat(number, f"a{now}", {"id": f"a{now}", "name": "Ann"}, now)
            room.admit(Deaf(), seat, "page", now)
        elif len(room.members) > 1 and chance.random() < 0.1:
            room.release(chance.choice(room.members).seat, "left", "", now)
        for member in list(room.members):
            message = protocol.Writer(protocol.INPUTS).number(0).number(now + 1).number(INPUT)
            if member.welcomed:
                intake.receive(room, member, message.blob(monkey.input()).done(), now)
            member.heard = now
        room.advance(now + STEP / 2)
        checkpoint = room.checkpoint(now + STEP / 2)
        room.stored(checkpoint)
        if now % 600 == STEP:
            sizes.append((*weigh(room), len(zlib.decompress(checkpoint.packed_image))))
    assert room.failure is None
    assert room.timeline.sealed > 0.99 * DAY * terms.tick_rate
    for measures in zip(*sizes):
        assert max(measures[-36:]) <= 1.25 * max(measures[:36])
