"""A room learns late that its game has finished, so a player may sit down after the end."""

from functools import partial

import pytest

from tests.net.links import Deaf
from tests.net.orders import TALLY, order
from truetick.engine.frames import COMMAND
from truetick.net.checkpoint import Checkpoint
from truetick.net.room import Room, Terms
from truetick.sim.build import build_game
from truetick.sim.simulation import Simulation

RATE = 60
END = 10


def at(tick):
    return (tick + 0.5) / RATE


def started():
    """A room with one player, who ends the match in tick `END`."""
    build = build_game(TALLY)
    room = Room(Terms(RATE, (1, 2)), partial(Simulation, build, 1, {"room": True}), Checkpoint(), 0)
    ann = room.seat(0, "ann", {}, 0)
    room.admit(Deaf(), ann, "ann", 0)
    room.advance(0)
    room.advance(at(1))
    room.seating.stamp(ann, COMMAND, order(build, "end"), END)
    return room


def arrive(room, tick):
    line = Deaf()
    room.admit(line, room.seat(1, "bob", {}, at(tick)), "bob", at(tick))
    return line


def run_out(room, first):
    for tick in range(first, 3 * RATE):
        room.advance(at(tick))
    assert room.over
    return [occupant.account for occupant in room.occupants.values()]


@pytest.mark.parametrize(
    ("tick", "closure", "scored"),
    [(END - 1, None, ["ann", "bob"]), (END, "too_late", ["ann"]), (END + 5, "too_late", ["ann"])],
)
def test_only_a_join_before_the_end_counts(tick, closure, scored):
    room = started()
    bob = arrive(room, tick)
    assert (run_out(room, tick), bob.closure) == (scored, closure)


def test_a_join_that_is_not_yet_sealed_when_the_end_is_noticed():
    room = started()
    bob = arrive(room, RATE + 1)
    assert (run_out(room, RATE + 1), bob.closure) == (["ann"], "too_late")


@pytest.mark.parametrize("tick", [END, END + 5])
def test_a_bots_score_does_not_pass_to_one_who_came_after_the_end(tick):
    room = started()
    room.seat(1, "", {"bot": "adder"}, at(2))
    room.advance(at(3))
    bob = arrive(room, tick)
    assert (run_out(room, tick), bob.closure) == (["ann", ""], "too_late")
