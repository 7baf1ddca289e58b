"""At a table of Dice everyone sees one throw, and whoever throws cannot choose it."""

from functools import partial

from tests.net.network import Weather, World
from tests.net.orders import order
from truetick.engine.frames import COMMAND
from truetick.sim.build import build_game
from truetick.sim.simulation import Simulation


def throw(build):
    """The seed, the network, the tick and the hand's motion are the same every time."""
    world = World(partial(Simulation, build, 1, {"room": True}), 1, 60, (1, 8))
    devices = [world.add(Weather(trip), frame_rate=10) for trip in (0.15, 0.3)]
    world.run(2)
    devices[0].queued.append((COMMAND, order(build, "throw", (20.0, 5.0))))
    while not (history := world.room.referee.simulation.game().history):
        assert world.now < 60
        world.run(1)
    world.run(1)
    for device in devices:
        assert device.client.desyncs == 0
        assert device.game.game().history[0].values == history[0].values
    return tuple(history[0].values)


def test_all_see_one_throw_that_the_same_hand_cannot_repeat():
    build = build_game("dice")
    first = throw(build)
    assert any(throw(build) != first for _ in range(10))
