"""Rooms as a player meets them, on a real server."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.net.orders import TALLY
from tests.rooms.races import END_AS_ONE_SITS, Gate
from tests.rooms.visitor import gold, open_socket
from tests.server.harness import Server, truetick
from tests.server.processes import eventually
from truetick.net.protocol import MAX_MESSAGE
from truetick.sim.replay import ReplayError
from truetick.testing import verify


def test_a_match_ends_on_its_board_with_a_replay_and_its_earnings(visitor):
    ann = visitor().join("Board1").send("add", 7)
    bob = visitor().join("BOARD1")
    assert (bob.joined["seat"], bob.scores) == (1, [7, 0])
    bob.send("add", 9).send("add", 500).send("roll").play(60).send("end")
    results = ann.wait_for("results")["results"]
    assert [(line["score"], line["rank"]) for line in results] == [(7, 2), (9, 1)]
    assert (gold(ann), gold(bob), len(ann.game.rolls)) == (7, 9, 1)

    entries = ann.http.get("/api/games/tally/leaderboard?players=2").json()["entries"]
    assert [entry["score"] for entry in entries[:2]] == [9, 7]
    verdict = verify(TALLY, ann.http.get(f"/api/replays/{entries[0]['replay']}/data").content)
    assert (verdict.scores, verdict.hash) == ([7, 9], ann.follower.game.hash())
    assert ann.refusal("BOARD1", match=ann.joined["match"]) == "gone"


def test_one_who_knocks_while_the_result_is_stored_is_sent_to_the_next_match(visitor, tmp_path):
    gate = Gate(tmp_path, "truetick.server.rooms.ending", "conclude")
    with Server(tmp_path, TALLY, prelude=gate.prelude) as server:
        ann, bob = visitor(server=server).join("LATE"), visitor(server=server)
        ann.queue("end")
        eventually(gate.is_reached)
        assert (bob.refusal("LATE"), bob.notices["closed"]["retry"]) == ("too_late", True)
        gate.open()
        ann.wait_for("results")
        assert bob.join("LATE").joined["match"] != ann.joined["match"]


def test_a_full_room_is_watched(visitor):
    ann = visitor().join(mode="create")
    visitor().join(ann.code)
    watcher = visitor().join(ann.code)
    ann.send("add", 3)
    watcher.until(lambda: watcher.scores[0] == 3)
    assert watcher.joined["seat"] == -1
    assert watcher.notices["roster"]["spectators"] == 1


def test_a_seat_is_taken_back_while_the_old_socket_is_open(visitor):
    ann = visitor().join(mode="create").send("add", 4)
    again = visitor(http=ann.http).join(ann.code).send("add", 1)
    assert (again.joined["seat"], again.scores) == (0, [5])
    assert ann.closure() == "replaced"


def test_a_command_whose_answer_was_lost_runs_once(visitor):
    ann = visitor().join(mode="create")
    ann.queue("add", 2)
    ann.socket.close()
    assert ann.come_back().send("add", 1).scores == [3]


def test_a_crowd_fills_quick_rooms_in_turn(visitor, rooms_server):
    crowd = [visitor() for _ in range(5)]
    for one in crowd:
        one.call()
    codes = [one.wait_for("joined")["code"] for one in crowd]
    assert sorted(codes.count(code) for code in set(codes)) == [1, 2, 2]
    alone = next(one for one in crowd if codes.count(one.code) == 1)

    def listed():
        return alone.http.get("/api/games/tally/rooms").json()["rooms"]

    assert listed() == [
        {"code": alone.code, "players": 1, "capacity": 2, "options": {"mode": "open"}}
    ]
    assert visitor().join(options={"mode": "shut"}).code not in codes
    assert visitor(http=alone.http).join().code == alone.code


def test_an_empty_room_is_freed_and_keeps_what_was_earned(visitor):
    ann = visitor().join(mode="create").send("add", 1)
    ann.leave()
    eventually(lambda: gold(ann) == 1)
    watcher = visitor()
    eventually(lambda: watcher.refusal(ann.code, watch=True) == "no_room")


def test_a_bot_fills_a_seat_until_a_person_wants_it(visitor):
    ann = visitor().join(mode="create")
    ann.socket.send('{"type": "add_bot"}')
    ann.until(lambda: sum(ann.scores) > 5)
    assert [seat["bot"] for seat in ann.notices["roster"]["seats"]] == [False, True]
    bob = visitor().join(ann.code).play(60)
    assert (bob.joined["seat"], bob.scores) == (1, [0, 0])


def test_the_rules_may_turn_a_player_away(visitor):
    ann = visitor().join(mode="create", options={"mode": "shut"})
    closed = visitor().knock(ann.code).wait_for("closed")
    assert (closed["code"], closed["reason"]) == ("refused", "The gate is shut")


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"build": "0123"}, "stale_build"),
        ({"protocol": 99}, "stale_build"),
        ({"token": "x"}, "signed_out"),
        ({"game": "nothing"}, "no_such_game"),
        ({"mode": "code", "code": "no spaces"}, "bad_code"),
        ({"mode": "code", "code": "A" * 17}, "bad_code"),
        ({"mode": "code"}, "bad_code"),
        ({"mode": "sideways"}, "malformed"),
        ({"options": {"mode": "ajar"}}, "bad_options"),
        ({"options": {"mode": [{}]}}, "bad_options"),
        ({"mode": "code", "code": "NOWHERE", "watch": True}, "no_room"),
    ],
)
def test_a_bad_hello_is_told_why(visitor, hello, code):
    one = visitor()
    one.call(**hello)
    assert one.closure() == code
    assert one.notices["closed"]["reason"]


def test_a_first_message_that_is_no_hello_is_told_why(rooms_server):
    with open_socket(rooms_server.url) as socket:
        socket.send(b"\xff\x00")
        assert json.loads(socket.recv(10))["code"] == "malformed"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (b"\x63", "malformed"),
        ("[" * 5000, "malformed"),
        (bytes(MAX_MESSAGE + 1), "oversized"),
        ([b"\2" * 9000, b"\2" * 9000], "oversized"),
    ],
    ids=["kind", "nested", "large", "fragments"],
)
def test_a_bad_message_closes_that_socket_alone(visitor, message, code):
    ann = visitor().join(mode="create")
    bob = visitor().join(ann.code)
    with suppress(ConnectionClosed):  # The answer may come before the last fragment has gone.
        bob.socket.send(message)
    assert bob.closure() == code
    assert ann.send("add", 1).scores == [1, 0]


def test_a_number_that_is_not_finite_is_refused(visitor):
    ann = visitor().join(mode="create").send("move", float("inf"))
    assert ann.game.enemies[2].x == 200
    assert ann.follower.game.take_outputs()[1][0].reason == "The command needs a finite number"


def test_signing_out_closes_the_socket(visitor):
    ann = visitor().join(mode="create")
    ann.http.post("/api/auth/logout", json={}).raise_for_status()
    assert ann.closure() == "signed_out"


@pytest.mark.parametrize("fault", ["raise", "loop"])
def test_a_game_that_fails_stops_its_own_room(visitor, rooms_server, fault):
    reports = rooms_server.data / "reports"
    before = set(reports.glob("*.replay"))
    ann, bystander = visitor().join(mode="create"), visitor().join(mode="create")
    ann.send("add", 6).play(40).follower.game = None
    ann.queue("spoil", fault)
    assert ann.closure() == "crashed"
    assert bystander.send("add", 1).scores == [1]
    [report] = eventually(lambda: set(reports.glob("*.replay")) - before)
    if fault == "raise":
        assert gold(ann) == 6
        with pytest.raises(ReplayError, match="the rules broke"):
            verify(TALLY, eventually(report.read_bytes))


@pytest.mark.parametrize("bot", [[], ["--bot", "adder"]])
def test_loadtest(rooms_server, bot):
    done = truetick(
        "loadtest", rooms_server.url, TALLY, "--rooms", 3, "--seconds", 2, "--json", *bot
    )
    figures = json.loads(done.stdout)
    assert (done.returncode, figures["desyncs"], figures["disconnections"]) == (0, 0, {})
    assert 0 < figures["inputs_relayed"] <= figures["inputs_sent"]


def test_loadtest_plays_on_when_a_bot_comes_too_late(tmp_path):
    with Server(tmp_path, TALLY, prelude=END_AS_ONE_SITS) as server:
        done = truetick("loadtest", server.url, TALLY, "--rooms", 1, "--seconds", 2, "--json")
    assert json.loads(done.stdout)["disconnections"] == {}


def test_loadtest_names_a_wrong_call(rooms_server):
    done = truetick("loadtest", rooms_server.url, "tally", "--players", 9)
    assert (done.returncode, "from 1 to 2 players" in done.stderr) == (2, True)


def test_default_limits_admit_a_load_test_of_200_guests_in_50_rooms(tmp_path):
    with Server(tmp_path, "orbit") as server:
        size = ["--players", 4, "--seconds", 1, "--json"]
        done = truetick("loadtest", server.url, "orbit", "--rooms", 50, *size)
        assert done.returncode == 0, done.stdout + done.stderr
        assert json.loads(done.stdout)["inputs_relayed"] > 0
