"""Endless rooms: travel can neither copy nor lose an item, and a client cannot pick its zone."""

import pytest

from tests.net.orders import REALM
from tests.server.harness import Server
from tests.server.processes import eventually


@pytest.fixture(scope="module")
def crashing_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("zones"), REALM) as server:
        yield server


def total(player):
    return player.scores[player.joined["seat"]]


def travel(player, zone):
    player.queue("go", zone)
    assert player.closure() == "travel"
    return player.join()


def test_a_bag_follows_its_player_and_the_world_rests_meanwhile(visitor):
    ann = visitor(REALM).join(options={"zone": "cave"})
    town, ground = ann.code, ann.game.ground
    assert ann.game.zone == "town"
    ann.send("take").queue("take")
    assert (travel(ann, "cave").game.zone, total(ann)) == ("cave", 2)
    ann.send("take").leave()
    assert (ann.join().game.zone, total(ann)) == ("cave", 3)
    assert (travel(ann, "town").code, total(ann), ann.game.ground) == (town, 3, ground - 2)
    ann.leave()


def test_a_reloaded_page_goes_back_to_its_seat(visitor):
    ann = visitor(REALM).join().send("take")
    ann.socket.close()
    again = visitor(REALM, http=ann.http).join()
    assert (again.code, total(again)) == (ann.code, 1)
    again.leave()


def test_going_to_a_friends_copy_stores_the_bag_first(visitor):
    ann = visitor(REALM).join().send("take")
    again = visitor(REALM, http=ann.http).join("FRIEND")
    assert (again.code, total(again), ann.closure()) == ("FRIEND", 1, "replaced")
    again.leave()


def test_a_code_is_no_way_into_another_zone(visitor):
    ann = travel(visitor(REALM).join(), "cave")
    bob = visitor(REALM).join(ann.code)
    assert bob.game.zone == "town"
    bob.leave()
    assert bob.refusal(ann.code, match=ann.joined["match"]) == "gone"
    ann.leave()


def test_a_full_zone_gets_another_copy(visitor):
    crowd = [visitor(REALM).join() for _ in range(3)]
    assert crowd[0].code == crowd[1].code != crowd[2].code
    for player in crowd:
        player.leave()


@pytest.mark.parametrize("moment", ["asked", "left", "arrived"])
def test_a_crash_during_travel_neither_copies_nor_loses_a_gem(visitor, crashing_server, moment):
    server = crashing_server
    ann = visitor(REALM, server).join(moment).send("take").send("take")
    ann.queue("go", "cave")
    if moment != "asked":
        assert ann.closure() == "travel"
    if moment == "arrived":
        ann.join()
    server.kill()
    server.start()

    # A new page repeats no command, so the gems may be back on the ground, but nowhere twice.
    again = visitor(REALM, server, ann.http)
    eventually(lambda: "joined" in again.knock().notices)
    bag = total(again.until(lambda: again.follower.following))
    ground = visitor(REALM, server).join(moment).game.ground
    assert bag + ground == 10
    if moment == "arrived":
        assert (again.game.zone, bag) == ("cave", 2)
