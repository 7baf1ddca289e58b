"""Whatever the network does, every client ends on the room's hash and no command runs twice."""

import random
from collections import Counter

import pytest

from tests.net.ledger import Ledger
from tests.net.network import Weather, World
from truetick.engine.frames import run
from truetick.net.protocol import HASH_EVERY, split_log


def any_weather(chance):
    return Weather(
        round_trip=chance.choice([0, chance.uniform(0, 0.4), 0.4]),
        jitter=chance.choice([0, chance.uniform(0, 0.15)]),
        stalls=chance.choice([0, 0.02]),
        drift=chance.uniform(-0.01, 0.01),
    )


def make_trouble(world, chance):
    device = chance.choice(world.devices)
    trouble = chance.choice(["cut", "cut", "hide", "crash"])
    if trouble == "cut":
        device.cut(noticed=chance.random() < 0.5)
    elif trouble == "hide":
        device.hide(not device.hidden)
    else:
        if chance.random() < 0.3:  # As when a node is stopped in good order.
            world.store()
        world.crash()


def settle(world):
    """Gives the first tick that all have confirmed, with a hash, after the last input."""
    for device in world.devices:
        device.busy = 0
        device.hide(False)
    clients = [device.client for device in world.devices]
    for _ in range(100):
        world.run(0.3)
        tick = world.room.timeline.sealed // HASH_EVERY * HASH_EVERY
        calm = all(device.socket.member in world.room.members for device in world.devices)
        if calm and all(c.following and c.hash_at(tick) and not c.outbox.pending for c in clients):
            world.store()
            return tick
    raise AssertionError("the clients never caught up")


def replayed_hash(world, tick):
    game = world.new_game()
    for frame, ticks in split_log(world.log):
        if game.tick < tick:
            game.advance(frame + run(min(ticks, tick - game.tick)))
    return game.hash().encode()


def check_outcome(world):
    tick = settle(world)
    expected = replayed_hash(world, tick)
    ran = Counter(bytes.fromhex(effect.name) for effect in world.effects)
    assert set(ran.values()) <= {1}
    for device in world.devices:
        assert device.client.hash_at(tick) == expected
        assert device.client.desyncs == 0
        assert set(device.closures) <= {"replaced"}
        # A command is given up only with its seat, which a crash before any checkpoint loses.
        kept = [command for command in device.commands if command in ran]
        assert len(kept) == len(device.commands) - device.client.outbox.lost
        assert kept == [command for command in ran if command in kept]
    assert not world.room.desyncs
    return len(ran)


@pytest.mark.parametrize("hundred", range(10))
def test_seeded_matches(hundred):
    commands = 0
    for seed in range(hundred * 100, hundred * 100 + 100):
        chance = random.Random(seed)
        world = World(Ledger, seed, tick_rate=chance.choice([20, 30, 60]), checkpoint_every=1)
        world.add(any_weather(chance), busy=6, frame_rate=20)
        for _ in range(chance.randint(1, 2)):
            world.run(chance.random() * 0.7)
            world.add(any_weather(chance), busy=6, frame_rate=20, watching=chance.random() < 0.15)
        for _ in range(4):
            world.run(chance.uniform(0.2, 1.5))
            make_trouble(world, chance)
        try:
            commands += check_outcome(world)
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
    assert commands > 300


def test_a_match_of_an_hour():
    chance = random.Random(60)
    world = World(Ledger, 60, tick_rate=20, checkpoint_every=10)
    world.add(Weather(0.4, 0.1, 0.005, 0.002), busy=2, frame_rate=10)
    world.add(Weather(0.05, 0.02, 0.0, -0.002), busy=2, frame_rate=10)
    world.run(11)
    while world.room.timeline.sealed < 3600 * 20:
        make_trouble(world, chance)
        world.run(chance.uniform(1, 20))
        for device in world.devices:
            device.hide(False)
        world.run(40)
    assert check_outcome(world) > 5000
    assert all(device.client.outbox.lost == 0 for device in world.devices)
    assert all(len(device.peer.copies) < 4 * HASH_EVERY for device in world.devices)
