"""Rooms outlive their node: it is stopped, killed, frozen or upgraded, or loses Redis."""

import shutil
from contextlib import ExitStack

import pytest

from tests.net.orders import REALM, TALLY
from tests.rooms.visitor import gold
from tests.server.harness import Server
from tests.server.processes import eventually
from tests.server.services import Postgres, Redis
from truetick.testing import verify

OFTEN = ("--checkpoint-seconds", 0.3)


def finish(player):
    """Ends the match, and checks its stored replay against what the player saw."""
    player.send("end").wait_for("results")
    replay = player.http.get(f"/api/replays/{player.joined['match']}/data").content
    assert verify(player.build.folder, replay).hash == player.follower.game.hash()
    return [line["score"] for line in player.notices["results"]["results"]]


def test_a_room_goes_on_after_its_only_node_is_killed_or_stopped(visitor, tmp_path):
    with Server(tmp_path, TALLY, "--checkpoint-seconds", 1) as server:
        ann = visitor(server=server).join("KEPT").send("add", 1)
        eventually(lambda: gold(ann) == 1)
        ann.send("add", 2)
        server.kill()
        server.start()
        ann.come_back().send("add", 4)
        assert ann.scores == [7]

        ann.send("roll")
        assert server.stop() == 0
        assert ann.closure() == "moved"
        sealed, rolls = ann.follower.sealed, ann.game.rolls
        server.start()
        assert ann.come_back().follower.sealed >= sealed
        assert ann.game.rolls == rolls
        assert (finish(ann), gold(ann)) == ([7], 7)
        assert "Traceback" not in server.log


def test_an_upgrade_keeps_running_rooms_and_saves(visitor, tmp_path):
    with Server(tmp_path, TALLY, REALM) as server:
        ann = visitor(TALLY, server).join("OLD").send("add", 3)
        bob = visitor(REALM, server).join().send("take")
        server.stop()
        newer = tmp_path / "newer"
        server.arguments = [shutil.copytree(game, newer / game.name) for game in (TALLY, REALM)]
        for folder in server.arguments:
            source = (folder / "game.py").read_text().replace("amount > 100", "amount > 1")
            source = source.replace("gems: int = 0", "gems: int = 0\n    keys: int = 2")
            (folder / "game.py").write_text(source)
        server.start()

        assert ann.come_back().send("add", 3).scores == [6]
        assert visitor(TALLY, server).refusal("NEW") == "stale_build"
        assert visitor(newer / "tally", server).refusal("OLD") == "old_room"
        reloaded = visitor(newer / "realm", server, bob.http).join()
        assert (reloaded.code != bob.code, reloaded.scores) == (True, [1])
        assert finish(ann) == [6]


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as running:
        redis, postgres = running.enter_context(Redis()), running.enter_context(Postgres())
        database = postgres.new_database()
        flags = [TALLY, "--redis", redis.url, *OFTEN]
        nodes = [running.enter_context(Server(tmp_path, *flags, database=database)) for _ in "ab"]
        yield redis, postgres, *nodes
        assert not any("Traceback" in node.log for node in nodes), [node.log for node in nodes]


def test_players_on_two_nodes_share_a_room_that_moves_when_its_node_freezes(visitor, cluster):
    *_, first, second = cluster
    ann = visitor(server=first).join().send("add", 1)
    bob = visitor(server=second).join().send("add", 2).play(60)
    assert (bob.code, bob.scores) == (ann.code, [1, 2])

    with first.frozen():
        ann.queue("add", 10)
        assert bob.closure() == "moved"
        bob.come_back().send("add", 20)
    assert ann.closure() == "moved"
    ann.come_back().send("add", 100)
    assert (finish(ann), gold(ann), gold(bob)) == ([111, 22], 111, 22)


@pytest.mark.long
def test_a_room_outlasts_redis_the_database_and_a_killed_node(visitor, cluster):
    redis, postgres, first, second = cluster
    ann = visitor(server=first).join("TOUGH")
    bob = visitor(server=second).join("TOUGH")
    redis.kill()
    bob.queue("add", 2)
    ann.send("add", 1).play(120)
    redis.start()
    bob.socket.close()
    bob.come_back().send("add", 20)

    postgres.kill()
    ann.send("add", 10).play(120)
    postgres.start()
    eventually(lambda: ann.http.get("/api/games/tally/profile").is_success and gold(ann) == 11)

    first.kill()
    ann.server, ann.http.base_url = second, second.url
    ann.come_back().send("add", 100)
    eventually(lambda: bob.http.get("/api/games/tally/profile").is_success)
    assert (finish(ann), gold(ann), gold(bob)) == ([111, 22], 111, 22)
