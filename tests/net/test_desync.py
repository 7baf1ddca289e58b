"""Rollback and desync repair on a compiled game."""

import random
from functools import partial

import pytest

from tests.net.network import Weather, World
from tests.net.orders import TALLY, order
from tests.net.test_convergence import any_weather, make_trouble, replayed_hash, settle
from truetick.engine.frames import COMMAND, INPUT, piece
from truetick.sim.build import build_game
from truetick.sim.simulation import Simulation


@pytest.fixture(scope="module")
def build():
    return build_game(TALLY)


def tally_world(build, seed=1, **terms):
    return World(partial(Simulation, build, seed, {"room": True}), seed, 60, (1, 2), **terms)


@pytest.mark.parametrize("seed", range(8))
def test_every_command_runs_once_or_is_refused(build, seed):
    chance, world = random.Random(seed), tally_world(build, seed)
    devices = [world.add(any_weather(chance)) for _ in range(2)]
    world.run(4.5)
    expected = [0, 0]
    for step in range(30):
        device, amount = chance.choice(devices), chance.randint(1, 150)
        device.queued += [(COMMAND, order(build, "add", amount)), (COMMAND, order(build, "roll"))]
        device.queued.append((INPUT, bytes([1, chance.randrange(32)])))
        expected[device.client.seat] += amount if amount <= 100 else 0
        world.run(chance.random() * 0.3)
        if step % 10 == 5:
            make_trouble(world, chance)
    for device in devices:
        device.hide(False)
    while any(device.queued for device in devices):
        world.run(1)
    tick = settle(world)
    assert world.room.referee.simulation.status().scores == expected
    assert len(world.room.referee.simulation.game().rolls) == 30
    assert sum(effect.amount for effect in world.effects) == sum(expected)
    assert {device.client.hash_at(tick) for device in devices} == {replayed_hash(world, tick)}
    assert [device.client.desyncs for device in devices] == [0, 0]


def test_a_planted_desync_is_named_and_repaired(build):
    world = tally_world(build)
    ann, bob = world.add(Weather(0.1)), world.add(Weather(0.2, 0.05))
    advance = bob.game.advance

    def astray(log):
        if bob.game.tick == 200:
            log = piece(1, COMMAND, order(build, "move", 7.5)) + log
        return advance(log)

    bob.game.advance = astray
    world.run(7)
    [report] = world.room.desyncs
    assert (report.seat, report.tick, report.exact) == (1, 201, True)
    assert report.difference == "game.enemies[2].x: 200.0 != 7.5"
    tick = settle(world)
    assert ann.client.hash_at(tick) == bob.client.hash_at(tick)
    assert (ann.client.desyncs, bob.client.desyncs) == (0, 1)


@pytest.mark.parametrize(
    ("spoil", "difference"),
    [
        (lambda image: image[::-1], "the client's state cannot be read"),
        (lambda image: image + bytes(1_000_000), "the size of the state"),
    ],
    ids=["reversed", "swollen"],
)
def test_garbage_as_evidence_is_reported_and_never_loaded(build, spoil, difference):
    world = tally_world(build)
    device = world.add()
    world.run(0.5)
    device.game.hash = lambda: "0" * 16
    imaged = device.client.imaged
    device.client.imaged = lambda image: imaged(spoil(image))
    world.run(2)
    assert world.room.desyncs[0].difference.startswith(difference)
    assert world.room.failure is None


def test_a_node_too_busy_to_trace_a_desync_still_repairs_it(build):
    world = tally_world(build, may_trace=lambda now: False)
    device = world.add()
    world.run(0.5)
    device.game.advance(piece(0, COMMAND, order(build, "move", 7.5)))
    world.run(3)
    assert (device.client.desyncs, world.room.desyncs) == (1, [])
    assert device.game.game().enemies[2].x == 200
