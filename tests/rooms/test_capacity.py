"""The limits on rooms, their galleries and their sockets, at their edges."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.net.orders import TALLY
from tests.rooms.races import Gate
from tests.server.harness import ONE_LONG_WINDOW, Server
from tests.server.processes import eventually
from truetick.net.room import MAX_SPECTATORS
from truetick.server import limits


def test_a_full_gallery_still_lets_a_player_sit(visitor):
    ann = visitor().join(mode="create")
    for _ in range(MAX_SPECTATORS):
        visitor(http=ann.http).join(ann.code, watch=True)
    assert visitor().refusal(ann.code, watch=True) == "full"
    assert visitor().join(ann.code).joined["seat"] == 1


def test_a_full_node_opens_no_room_until_one_ends(visitor, tmp_path):
    with Server(tmp_path, TALLY, "--max-rooms", 2) as server:
        ann, bob = (visitor(server=server).join(mode="create") for _ in range(2))
        assert visitor(server=server).refusal(mode="create") == "server_full"
        visitor(server=server).join(bob.code)
        ann.send("end").wait_for("results")
        eventually(lambda: "joined" in visitor(server=server).knock(mode="create").notices)


def test_looking_for_a_room_takes_up_none(visitor, tmp_path):
    slow = "'SLOW' in arguments"
    gate = Gate(tmp_path, "truetick.server.db.database", "Database.read", when=slow)
    with Server(tmp_path, TALLY, "--max-rooms", 1, prelude=gate.prelude) as server:
        visitor(server=server).call("SLOW", watch=True)
        eventually(gate.is_reached)
        assert visitor(server=server).join(mode="create").joined["seat"] == 0


def test_new_rooms_count_against_their_rate_limit(visitor, tmp_path):
    scale = 0.05
    with Server(tmp_path, TALLY, "--rate-limit-scale", scale, prelude=ONE_LONG_WINDOW) as server:
        for _ in range(round(limits.ROOMS.count * scale)):
            last = visitor(server=server).join(mode="create")
        assert visitor(server=server).refusal(mode="create") == "rate_limited"
        visitor(server=server).join(last.code)


def test_a_full_node_takes_no_more_sockets(visitor, tmp_path):
    with Server(tmp_path, TALLY, "--max-sockets", 2) as server:
        for _ in range(2):
            visitor(server=server).join()
        with pytest.raises(InvalidStatus, match="503"):
            visitor(server=server).join()
