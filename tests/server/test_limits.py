"""Each limit of size, count and time, at its edge. Rates are in test_http.py."""

import json
import random
import sqlite3
from contextlib import closing

import jwt
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.harness import VAULT, Server, ok, refusal, run
from tests.server.listener import Listener
from truetick.server.accounts import names, passwords, tokens
from truetick.server.ids import first_id_at, now
from truetick.server.progress.routes import MAX_QUANTITY
from truetick.server.scores.routes import MAX_OFFSET, MAX_PAGE
from truetick.server.social import chat, socket
from truetick.server.tickets.uploads import TICKET_SECONDS
from truetick.sim.replay import Replay

SMALLER = """
from truetick.server.social import presence, relations
presence.SILENCE_SECONDS, relations.MAX_OF_A_KIND = 1.0, 2
"""


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.data / "truetick.sqlite3", 30)) as database, database:
        return database.execute(statement, values).fetchone()


def test_lengths_and_counts(lite):
    ann, bob = lite.guest(), lite.guest()
    ann.befriend(bob)
    ann.play(("dig", 10 * MAX_QUANTITY))
    board, to_bob = "/api/games/vault/leaderboard", f"/api/chats/direct/{bob.id}"

    def password(length):
        return lite.guest().put("/api/me/password", json={"password": "é" * length})

    for request, edge, step in [
        (lambda n: ann.patch("/api/me", json={"name": "🐉" * n}), names.MAX_NAME, 1),
        (password, passwords.MAX_PASSWORD, 1),
        (password, passwords.MIN_PASSWORD, -1),
        (lambda n: ann.post(to_bob, json={"text": "🐉" * n}), chat.MAX_TEXT, 1),
        (lambda n: ann.buy("potion", quantity=n), MAX_QUANTITY, 1),
        (lambda n: ann.buy("shield", key="k" * n), 100, 1),
        (lambda n: ann.get(board, params={"limit": n}), MAX_PAGE, 1),
        (lambda n: ann.get(board, params={"offset": n}), MAX_OFFSET, 1),
    ]:
        assert refusal(request(edge + step))[0] == 422
        ok(request(edge))


@pytest.mark.parametrize(("seconds_left", "status"), [(600, 200), (-1, 410)])
def test_a_ticket_lasts_a_week(lite, seconds_left, status):
    ann = lite.guest()
    ticket = ann.ticket()
    older = ticket | {"id": first_id_at(now() - TICKET_SECONDS + seconds_left) + ticket["id"][14:]}
    backdate = "UPDATE tickets SET id = ?, body = ? WHERE id = ?"
    sql(lite, backdate, older["id"], json.dumps(older), ticket["id"])
    assert ann.upload(older, run(older, "win").replay()).status_code == status


def test_an_access_token_expires(lite):
    ann = lite.guest()
    [secret] = sql(lite, "SELECT value FROM server_keys WHERE name = 'tokens'")
    key = jwt.Key.load(bytes.fromhex(secret), "HS256")
    claims = jwt.decode(ann.token, key, ["HS256"])
    assert claims["exp"] <= now() + tokens.ACCESS_SECONDS
    ann.headers["Authorization"] = f"Bearer {jwt.encode(claims | {'exp': now() - 1}, key)}"
    assert refusal(ann.get("/api/me")) == (401, "token_expired")


def test_a_refresh_token_that_turns_up_long_after_it_was_replaced_ends_the_session(lite):
    ann = lite.guest().register()
    copied = {"refresh_token": ann.tokens["refresh_token"]}
    for _ in range(2):
        latest = {"refresh_token": ann.tokens["refresh_token"]}
        ann.adopt(ok(ann.post("/api/auth/refresh", json=latest)))
    sql(lite, "UPDATE sessions SET last_used = ? WHERE account = ?", now() - 61, ann.id)
    assert refusal(ann.post("/api/auth/refresh", json=copied)) == (401, "signed_out")
    assert refusal(ann.get("/api/me")) == (401, "signed_out")


def test_the_size_and_rate_of_social_messages(lite):
    ping = '{"type": "ping"}'
    with Listener(lite.guest()) as player:
        player.socket.send(ping.ljust(socket.MAX_FRAME))
        player.next("pong")
        player.socket.send(ping.ljust(socket.MAX_FRAME + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            player.next("pong")
    with Listener(lite.guest()) as player:
        for _ in range(socket.MAX_FRAMES_IN_TEN_SECONDS - 1):
            player.socket.send(ping)
            player.next("pong")
        player.socket.send(ping)
        assert player.next("error")["code"] == "rate_limited"


def test_full_lists_a_full_server_and_presence_that_expires(tmp_path):
    with Server(tmp_path, VAULT, "--max-sockets", 1, prelude=SMALLER) as server:
        ann, bob, cat, dan = (server.guest() for _ in range(4))
        ann.befriend(bob)
        ann.befriend(cat)
        ok(dan.put(f"/api/friends/{ann.id}"))
        assert refusal(ann.put(f"/api/friends/{dan.id}")) == (409, "list_full")

        with Listener(ann) as silent:
            assert silent.next("error")["code"] == "silent"
            assert ok(bob.get("/api/social"))["friends"][0]["online"] is False
        with Listener(ann, greet=False), pytest.raises(InvalidStatus, match="503"):
            Listener(bob)


def test_mangled_inputs_get_a_score_or_a_reason(lite):
    ann, chance, statuses = lite.guest(), random.Random(2), set()
    match = run(ann.ticket(), ("score", 300), ("dig", 5), "climb", ("pay", 1))
    log = Replay.from_bytes(match.replay()).log
    for _ in range(60):
        mangled = bytearray(log)
        at = chance.randrange(len(log))
        mangled[at : at + chance.randrange(2)] = chance.randbytes(chance.choice([0, 1, 1, 1, 12]))
        ticket = ann.ticket()
        response = ann.upload(ticket, Replay(ticket, 4, bytes(mangled)).to_bytes())
        statuses.add(response.status_code)
    assert statuses == {200, 422}
