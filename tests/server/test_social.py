import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.server.harness import ok, refusal
from tests.server.listener import Listener

ROOM = "/api/chats/rooms/vault/"


def circle(player, kind):
    return [person["id"] for person in ok(player.get("/api/social"))[kind]]


def say(player, path, text):
    return player.post(path, json={"text": text})


def texts(player, path, **query):
    return [message["text"] for message in ok(player.get(path, params=query))["messages"]]


def test_a_request_is_accepted_or_declined(ann, bob):
    assert ok(ann.get("/api/players", params={"name": bob.account["name"].upper()}))["id"] == bob.id
    assert ok(ann.put(f"/api/friends/{bob.id}")) == {"status": "requested"}
    assert (circle(ann, "outgoing"), circle(bob, "incoming")) == ([bob.id], [ann.id])
    ok(bob.delete(f"/api/friends/{ann.id}"))
    assert circle(ann, "outgoing") == []
    ann.befriend(bob)
    assert (circle(ann, "friends"), circle(bob, "friends")) == ([bob.id], [ann.id])
    assert refusal(ann.put(f"/api/friends/{ann.id}")) == (422, "yourself")
    assert refusal(ann.put(f"/api/friends/{'0' * 24}")) == (404, "no_such_player")


def test_friends_see_each_other_come_and_go(ann, bob):
    ann.befriend(bob)
    with Listener(ann) as watching:
        with Listener(bob, game="vault", room="abc"):
            assert watching.next("presence")["game"] == "vault"
            [friend] = ok(ann.get("/api/social"))["friends"]
            assert (friend["online"], friend["room"]) == (True, "abc")
            ok(
                bob.post(
                    "/api/invitations", json={"account": ann.id, "game": "vault", "room": "abc"}
                )
            )
            assert watching.next("invitation")["room"] == "abc"
        assert watching.next("presence")["online"] is False


def test_direct_chat_is_delivered_kept_and_paged(ann, bob):
    to_bob, to_ann = f"/api/chats/direct/{bob.id}", f"/api/chats/direct/{ann.id}"
    assert refusal(say(ann, to_bob, "hi")) == (403, "not_friends")
    ann.befriend(bob)
    text = "<img src=x> '; DROP TABLE messages; -- 你好 👋🏽"
    with Listener(bob) as hearing:
        ok(say(ann, to_bob, text + "\0"))
        assert hearing.next("message")["message"]["text"] == text
    sent = [ok(say(ann, to_bob, str(number))) for number in range(50)]
    assert ok(bob.get("/api/social"))["friends"][0]["unread"] == 51
    assert texts(bob, to_ann) == [str(number) for number in range(50)]
    assert texts(bob, to_ann, before=sent[0]["id"]) == [text]
    assert ok(bob.get("/api/social"))["friends"][0]["unread"] == 0


def test_room_chat_is_for_those_in_the_room(ann, bob):
    code = ann.id[-10:]
    with Listener(ann, game="vault", room=code) as hearing:
        ok(say(ann, ROOM + code, "anyone?"))
        assert hearing.next("message")["message"]["text"] == "anyone?"
        assert refusal(bob.get(ROOM + code)) == (403, "not_in_room")
        with Listener(bob, game="vault", room=code.upper()):
            assert texts(bob, ROOM + code) == ["anyone?"]


def test_a_block_holds_on_every_path(ann, bob):
    ann.befriend(bob)
    ok(ann.put(f"/api/blocks/{bob.id}"))
    for one, other in ((ann, bob), (bob, ann)):
        assert circle(one, "friends") == []
        assert refusal(one.put(f"/api/friends/{other.id}")) == (403, "unreachable")
        assert refusal(say(one, f"/api/chats/direct/{other.id}", "hi")) == (403, "not_friends")
        invitation = {"account": other.id, "game": "vault", "room": "abc"}
        assert refusal(one.post("/api/invitations", json=invitation)) == (403, "not_friends")
    assert refusal(bob.get("/api/players", params={"name": ann.account["name"]}))[0] == 404

    place = {"game": "vault", "room": ann.id[-10:]}
    with Listener(ann, **place) as anns, Listener(bob, **place) as bobs:
        ok(say(bob, ROOM + place["room"], "Bob's"))
        ok(say(ann, ROOM + place["room"], "Ann's"))
        assert anns.next("message")["message"]["text"] == "Ann's"
        assert bobs.next("message")["message"]["text"] == "Bob's"
        assert texts(ann, ROOM + place["room"]) == ["Ann's"]
        assert texts(bob, ROOM + place["room"]) == ["Bob's"]
    ok(ann.delete(f"/api/blocks/{bob.id}"))
    ann.befriend(bob)


def test_a_mute_hides_without_telling(ann, bob):
    ann.befriend(bob)
    ok(ann.put(f"/api/mutes/{bob.id}"))
    with Listener(ann) as hearing:
        ok(say(bob, f"/api/chats/direct/{ann.id}", "unheard"))
        assert texts(ann, f"/api/chats/direct/{bob.id}") == []
        ok(ann.delete(f"/api/mutes/{bob.id}"))
        ok(say(bob, f"/api/chats/direct/{ann.id}", "heard"))
        assert hearing.next("message")["message"]["text"] == "heard"


def test_signing_out_closes_the_socket(ann):
    with Listener(ann) as hearing:
        ok(ann.post("/api/auth/logout"))
        assert hearing.next("error")["code"] == "signed_out"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("not json", "bad_message"),
        (b"\xff\x00", "bad_message"),
        ('{"type": "hello", "room": "../x"}', "bad_message"),
        ('{"type": "ping"}', "signed_out"),
        ('{"type": "hello", "token": "forged"}', "signed_out"),
    ],
)
def test_a_bad_message_closes_its_socket_with_a_reason(lite, message, code):
    with connect(f"ws://127.0.0.1:{lite.port}/ws/social", proxy=None) as socket:
        socket.send(message)
        assert json.loads(socket.recv(30))["code"] == code
        with pytest.raises(ConnectionClosed):
            socket.recv(30)


def test_a_socket_checks_its_origin(lite):
    url = f"ws://127.0.0.1:{lite.port}/ws/social"
    for origin in (lite.url, "https://games.example"):
        with connect(url, origin=origin, proxy=None) as socket:
            assert socket.response.status_code == 101
    refused = pytest.raises(InvalidStatus, match="403")
    with refused, connect(url, origin="https://elsewhere.example", proxy=None):
        pass
