"""A bad message costs its sender the connection, with a reason, and nobody else anything."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.net.ledger import Ledger
from tests.net.network import World
from truetick.engine import frames
from truetick.net import intake, protocol
from truetick.net.protocol import Writer


def inputs(tick=0, number=1, kind=frames.COMMAND, payload=b"\0x"):
    return Writer(protocol.INPUTS).number(tick).number(number).number(kind).blob(payload).done()


def after(messages, watching=False):
    """Gives the world, and why the sender was closed, once a bystander has played on."""
    world = World(Ledger)
    bystander, sender = world.add(), world.add(watching=watching)
    world.run(0.3)
    for message in messages:
        intake.receive(world.room, sender.socket.member, message, world.now)
    world.run(2.3)
    world.store()
    assert bystander.closures == []
    assert bystander.client.hash_at(60)
    assert bystander.client.desyncs == 0
    return world, sender.closures


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        ([b""], "malformed"),
        ([b"\x63"], "malformed"),
        ([b"\xff" * 20], "malformed"),
        ([inputs()[:-1]], "malformed"),
        ([Writer(protocol.DESYNC).done()], "malformed"),
        ([Writer(protocol.DESYNC).number(0).blob(b"").number(10**9).blob(b"").done()], "malformed"),
        ([b"\2" + bytes(protocol.MAX_MESSAGE)], "oversized"),
        ([inputs(payload=bytes(frames.MAX_PAYLOAD + 1))], "oversized"),
        ([inputs(tick=9 + 61)], "far_future"),
        ([inputs(kind=frames.JOIN)], "forged"),
        ([inputs(kind=frames.ENTROPY)], "forged"),
        ([inputs(kind=frames.RUN)], "forged"),
        ([inputs(kind=8 + frames.COMMAND)], "forged"),
        ([inputs(number=n) for n in range(2000)], "flooding"),
        ([b"\2\0"] * 5000, "flooding"),
        ([b"\3"] * 200, "flooding"),
    ],
)
def test_a_bad_message_closes_its_sender_alone(messages, code):
    assert after(messages)[1] == [code]


@pytest.mark.parametrize(
    "message",
    [
        inputs(payload=bytes(frames.MAX_PAYLOAD)),
        inputs(tick=9 + 60),
        b"\2" + bytes(protocol.MAX_MESSAGE - 1),
    ],
    ids=["payload", "future", "message"],
)
def test_the_edge_of_each_limit_is_accepted(message):
    assert after([message])[1] == []


def test_a_spectator_has_no_input():
    assert after([inputs()], watching=True)[1] == ["no_seat"]


def test_a_duplicate_runs_once():
    world, closures = after([inputs(), inputs(), inputs(payload=b"\0y")])
    assert (closures, len(world.effects)) == ([], 1)


def test_a_payload_cannot_pose_as_another_seats_piece():
    world, _ = after([inputs(payload=frames.piece(0, frames.COMMAND, b"\0x") + frames.run(500))])
    assert [effect.seat for effect in world.effects] == [1]
    assert world.room.referee.tick < 100


def test_a_pointer_at_60_ticks_a_second_is_no_flood():
    world = World(Ledger, tick_rate=60)
    device = world.add(frame_rate=60)
    for _ in range(60 * 20):
        device.queued.append((frames.INPUT, bytes(64)))
        world.run(1 / 60)
    assert device.closures == []


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.builds(lambda kind, rest: bytes([kind]) + rest, st.integers(0, 7), st.binary())))
def test_no_bytes_harm_the_room(messages):
    world, _ = after(messages)
    assert world.room.failure is None
