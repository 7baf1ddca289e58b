"""Real messages, damaged at random, go to a room that runs a compiled game.

Random bytes seldom pass the first check. These reach the module's own readers of input and
commands, and the decoder of a desync's evidence.
"""

import random
from functools import partial

import pytest

from tests.net.links import Deaf
from tests.net.network import World
from tests.net.orders import TALLY
from tests.net.test_convergence import replayed_hash
from truetick.engine.frames import COMMAND, INPUT
from truetick.net import intake, protocol
from truetick.net.protocol import HASH_EVERY, Writer
from truetick.sim.build import build_game
from truetick.sim.monkey import Monkey
from truetick.sim.simulation import Simulation

EXTREMES = [b"\0", b"\x7f", b"\x80", b"\xff" * 4, b"\xff" * 6 + b"\x7f", b"\x80" * 12]


def damage(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(0, 3)):
        at = chance.randrange(len(data) + 1)
        patch = chance.choice([b"", chance.randbytes(1), chance.choice(EXTREMES)])
        data[at : at + chance.choice([0, 1, len(patch), len(patch)])] = patch
    return bytes(data)


def messages(room, member, monkey, chance):
    if member.inquiry is not None:
        image = damage(next(room.referee.retrace(member.inquiry.tick)).image(), chance)
        for at in range(0, len(image), 16_000):
            left = max(len(image) - at - 16_000, 0)
            yield Writer(protocol.EVIDENCE).number(left).done(image[at : at + 16_000])
        return
    if chance.random() < 0.05:
        room.next_inquiry = 0
        tick = max(room.referee.tick - chance.randrange(20), 0)
        message = Writer(protocol.DESYNC).number(tick).blob(b"wrong").done()
    else:
        kind, payload = chance.choice([(INPUT, monkey.input()), (COMMAND, monkey.command())])
        head = Writer(protocol.INPUTS).number(0).number(member.seat.last_received + 1)
        message = head.number(kind).blob(damage(payload, chance)).done()
    yield damage(message, chance) if chance.random() < 0.1 else message


@pytest.mark.parametrize(
    ("game", "rounds"),
    [
        (TALLY, 1500),
        *(
            pytest.param(game, 5000, marks=pytest.mark.long)
            for game in (TALLY, "orbit", "picnic", "vale", "dice")
        ),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_damaged_messages_cost_a_bystander_nothing(game, rounds):
    build, chance = build_game(game), random.Random(rounds)
    monkey, vandal = Monkey(build.manifest, 1), Deaf()
    start = partial(Simulation, build, 1, {"room": True})
    traced = agreed = 0
    while rounds > 0:
        world = World(start, rounds, build.manifest["tick_rate"], (1, 2))
        room, bystander = world.room, world.add(frame_rate=10)
        world.run(0.2)
        seat = room.seat(1, "vandal", {"name": "Vandal"}, world.now)
        while rounds > 0 and not room.over and seat.left is None:
            rounds -= 1
            if seat.member is None:
                room.admit(vandal, seat, f"page{rounds}", world.now)
                world.run(0.1)
            if member := seat.member:
                for message in messages(room, member, monkey, chance):
                    intake.receive(room, member, message, world.now)
            world.run(0.02)
        assert room.failure is None
        assert bystander.closures == []
        assert bystander.client.desyncs == 0
        traced += len(room.desyncs)
        tick = min(bystander.client.confirmed, room.referee.tick) // HASH_EVERY * HASH_EVERY
        if tick:
            world.store()
            assert bystander.client.hash_at(tick) == replayed_hash(world, tick)
            agreed += 1
    assert traced and agreed
    assert vandal.reasons
    assert all(vandal.reasons)
