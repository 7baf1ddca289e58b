"""How a room feels: response, the clock, hidden tabs, and coming and going."""

import pytest

from tests.net.ledger import Ledger
from tests.net.network import Weather, World
from truetick.engine import frames
from truetick.net import intake
from truetick.net.protocol import INPUTS, Reader, Writer


def pieces(world):
    """The tick, seat and kind of each piece that the room has sealed."""
    world.store()
    reader, tick, found = Reader(world.log), 0, []
    while reader.more():
        head = reader.number()
        if head & 7 == frames.RUN:
            tick += head >> 3
        else:
            reader.blob()
            found.append((tick, head >> 3, head & 7))
    return found


def time_to_show(world, device, payload=b"\0go"):
    before, start = device.game.checksum, world.now
    device.queued.append((frames.COMMAND, payload))
    while device.game.checksum == before:
        world.run(0.001)
    return world.now - start


@pytest.mark.parametrize("tick_rate", [30, 60])
def test_an_action_shows_within_50_ms_at_a_round_trip_of_150(tick_rate):
    world = World(Ledger, tick_rate=tick_rate)
    device = world.add(Weather(0.4, 0.02), frame_rate=60)  # A page that is loading answers late.
    world.run(4)
    device.weather.round_trip = 0.15
    world.run(15)
    for _ in range(40):
        world.run(world.random.uniform(0.3, 0.4))
        assert time_to_show(world, device) < 0.05


def test_ones_own_input_lands_where_it_was_predicted():
    world = World(Ledger, tick_rate=60)
    device = world.add(Weather(0.2, 0.01), frame_rate=60)
    world.run(4)
    ticks, steps = device.client.tick, device.peer.steps
    for _ in range(20):
        time_to_show(world, device)
        world.run(0.13)
    assert device.peer.steps - steps == device.client.tick - ticks


def test_anothers_input_rewinds_and_runs_again():
    world = World(Ledger, tick_rate=60)
    ann, bob = world.add(Weather(0.1)), world.add(Weather(0.1))
    world.run(4)
    time_to_show(world, ann)
    assert ann.game.checksum != bob.game.checksum
    world.run(0.5)
    assert ann.game.checksum == bob.game.checksum
    assert 4 <= bob.client.rewound <= 12


def test_an_unpredictable_command_waits_for_the_rooms_entropy():
    world = World(Ledger, tick_rate=60)
    device = world.add(Weather(0.1), frame_rate=60)
    world.run(4)
    assert time_to_show(world, device, b"\1roll") >= 0.1
    assert [kind for _, _, kind in pieces(world)[-2:]] == [frames.ENTROPY, frames.COMMAND]


def test_input_delay_follows_the_ping():
    world = World(Ledger, tick_rate=60)
    device = world.add(Weather(0.04))
    delays = []
    for round_trip in (0.04, 0.3, 0.04):
        device.weather.round_trip = round_trip
        world.run(20)
        delays.append(device.client.clock.delay)
        assert device.client.clock.round_trip == pytest.approx(round_trip * 1000, abs=2)
    assert delays == [0, 4, 0]


@pytest.mark.parametrize("drift", [-0.001, 0.001])
def test_a_drifting_clock_follows_the_room_without_jumps(drift):
    world = World(Ledger, tick_rate=60)
    device = world.add(Weather(0.08, 0.02, drift=drift), frame_rate=60)
    world.run(4)
    for _ in range(120):
        before = device.client.tick
        world.run(0.5)
        assert 27 <= device.client.tick - before <= 33
    assert 0 <= device.client.tick - world.room.timeline.open_tick(world.now) <= 9


def test_a_hidden_tab_holds_nobody_up_and_wakes_without_a_burst():
    world = World(Ledger)
    ann, bob = world.add(), world.add(Weather(0.1))
    world.run(2)
    bob.hide(True)
    world.run(1)
    received, steps = bob.socket.down.bytes, bob.peer.steps
    world.run(120)
    assert ann.client.confirmed > 120 * 30
    assert bob.socket.down.bytes == received
    bob.hide(False)
    world.run(1)
    assert abs(bob.client.tick - ann.client.tick) <= 4
    assert bob.peer.steps - steps < 45
    theirs = [kind for _, seat, kind in pieces(world) if seat == 1]
    assert theirs == [frames.JOIN, frames.DROP, frames.RESUME]


def test_a_match_waits_while_nobody_is_looking():
    world = World(Ledger)
    device = world.add()
    world.run(2)
    device.hide(True)
    world.run(60)
    device.hide(False)
    world.run(1)
    assert 80 < device.client.tick < 110


def test_prediction_stops_at_its_window_and_a_dead_socket_is_replaced():
    world = World(Ledger)
    device = world.add()
    world.run(2)
    dead = device.socket
    dead.down.open = False
    world.run(4)
    assert device.client.tick == device.client.sealed + 30
    world.run(5)
    assert device.socket is not dead
    assert device.client.seat == 0
    assert device.client.confirmed > 8 * 30
    assert len(world.room.members) == 1


def test_the_clock_starts_with_the_least_number_of_seats():
    world = World(Ledger, seats=(2, 2))
    ann = world.add()
    world.add(watching=True)
    world.run(3)
    assert not ann.client.ready
    world.add()
    world.run(1)
    assert [device.client.seat for device in world.devices] == [0, -1, 1]
    assert 25 <= ann.client.tick <= 32


def test_the_rules_never_hear_of_one_who_left_before_the_start():
    world = World(Ledger, seats=(2, 2))
    gone = world.add()
    world.run(1)
    world.room.disconnect(gone.socket.member, world.now)
    gone.hidden = True
    world.add(), world.add()
    world.run(1)
    assert pieces(world) == [(0, 0, frames.JOIN), (0, 1, frames.JOIN)]


def test_a_seat_is_held_for_a_minute_and_then_the_room_is_empty():
    world = World(Ledger)
    device = world.add()
    world.run(1)
    device.hidden = True  # It falls silent without a word.
    world.run(65)
    assert device.closures == ["silent"]
    assert not world.room.is_empty
    world.run(10)
    assert world.room.is_empty
    assert [kind for _, _, kind in pieces(world)] == [frames.JOIN, frames.DROP, frames.LEAVE]


def test_a_quiet_room_sends_little():
    world = World(Ledger, tick_rate=60, checkpoint_every=10)
    device = world.add()
    world.run(5)
    before = device.socket.down.bytes
    world.run(60)
    assert (device.socket.down.bytes - before) / 60 < 60


@pytest.mark.parametrize("seconds", [9.9, 10.02, 10.04, 10.1, 300])
def test_input_read_as_a_frozen_room_wakes_is_not_kept_waiting(seconds):
    world = World(Ledger)
    device = world.add()
    world.run(2)
    room, member, late = world.room, device.socket.member, world.now + seconds
    message = Writer(INPUTS).number(0).number(1).number(frames.COMMAND).blob(b"\0go").done()
    intake.receive(room, member, message, late)
    room.advance(late)
    room.advance(late + 0.1)
    assert len(room.checkpoint(late + 0.1).effects) == 1
    assert room.timeline.sealed < 13 * 30


@pytest.mark.parametrize(("tick_cost", "ticks"), [(0.00001, 30), (0.0005, 6), (0.005, 1)])
def test_a_heavy_game_runs_in_short_batches(tick_cost, ticks):
    batches = []

    class Counted(Ledger):
        def advance(self, log):
            before = self.tick
            batches.append(super().advance(log) - before)
            return self.tick

    world = World(Counted, stopwatch=lambda: sum(batches) * tick_cost, checkpoint_every=10)
    world.new_game = Ledger
    world.add()
    world.run(2)
    settled = len(batches)
    world.run(6)
    assert max(batches[settled:]) == pytest.approx(ticks, rel=0.3)
