"""Each limit of size, count, rate and time, at its edge."""

import gzip
import json
import random
import sqlite3
from contextlib import closing, suppress
from socket import create_connection
from types import SimpleNamespace

import jwt
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.fuzz.mutations import mutations
from tests.server.harness import ONE_LONG_WINDOW, VAULT, Server, ok, refusal, run
from tests.server.listener import Listener
from tests.server.processes import eventually
from truetick.server import limits
from truetick.server.accounts import names, passwords, tokens
from truetick.server.errors import ApiError
from truetick.server.ids import first_id_at, now
from truetick.server.progress.routes import MAX_QUANTITY
from truetick.server.scores.routes import MAX_OFFSET, MAX_PAGE
from truetick.server.social import chat, socket
from truetick.server.tickets import uploads
from truetick.server.tickets.uploads import TICKET_SECONDS
from truetick.sim.replay import MAX_REPLAY_BYTES, MAX_SECONDS, MAX_UNPACKED_BYTES, Replay

SMALLER = """
from truetick.server.social import presence, relations
presence.SILENCE_SECONDS, relations.MAX_OF_A_KIND = 1.0, 2
from truetick.server import middleware
middleware.STALL_SECONDS = 2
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


def test_a_run_may_be_one_percent_longer_than_its_ticket_is_old(monkeypatch):
    monkeypatch.setattr(uploads, "time", SimpleNamespace(time=lambda: 5000))
    ticket = first_id_at(4000)
    uploads._refuse_if_early(ticket, 1010)
    with pytest.raises(ApiError, match="Wait 1 s"):
        uploads._refuse_if_early(ticket, 1011)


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


def test_full_lists_a_full_server_silence_and_a_stalled_body(tmp_path):
    with Server(tmp_path, VAULT, "--max-sockets", 1, prelude=SMALLER) as server:
        ann, bob, cat, dan = (server.guest() for _ in range(4))
        ann.befriend(bob)
        ann.befriend(cat)
        ok(dan.put(f"/api/friends/{ann.id}"))
        assert refusal(ann.put(f"/api/friends/{dan.id}")) == (409, "list_full")

        with Listener(ann) as silent:
            assert silent.next("error")["code"] == "silent"
            eventually(lambda: not ok(bob.get("/api/social"))["friends"][0]["online"])
        with Listener(ann, greet=False), pytest.raises(InvalidStatus, match="503"):
            Listener(bob)

        with create_connection(("127.0.0.1", server.port), 30) as stalled:
            stalled.sendall(b"POST /api/auth/login HTTP/1.1\r\nHost: here\r\n")
            stalled.sendall(b"Content-Length: 9\r\n\r\n{")
            assert stalled.recv(12) == b"HTTP/1.1 408"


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


def test_the_size_and_length_of_a_replay(lite):
    ann = lite.guest()
    ticket = ann.ticket()
    longest = MAX_SECONDS * 60

    def unpacking_to(size):
        return gzip.compress(bytes(size), 1)

    def with_log(size):
        return Replay(ticket, 0, bytes(size)).to_bytes()

    # At the edge, each gets as far as the next check.
    for replay, edge, next_check in [
        (bytes, MAX_REPLAY_BYTES, "malformed"),
        (unpacking_to, MAX_UNPACKED_BYTES, "malformed"),
        (with_log, uploads.LOG_BYTES, "malformed"),
        (lambda ticks: Replay(ticket, ticks, b"").to_bytes(), longest, "too_early"),
    ]:
        assert refusal(ann.upload(ticket, replay(edge)))[1] == next_check
        assert refusal(ann.upload(ticket, replay(edge + 1))) == (413, "oversized")


def test_each_route_counts_against_its_rate_limit(tmp_path):
    scale = 0.1
    flags = ["--rate-limit-scale", scale, "--trusted-proxy", "127.0.0.1"]
    with Server(tmp_path, VAULT, *flags, prelude=ONE_LONG_WINDOW) as server:
        ann, bob, nobody = server.guest(), server.guest(), "0" * 24
        ann.befriend(bob)

        def post(path, address, **body):
            return bob.post(f"/api/auth/{path}", json=body, headers={"X-Forwarded-For": address})

        def guess(address, name):
            return post("login", address, name=name, password="a guess")

        for limit, request, used in [
            (limits.GUESTS, lambda n: post("guest", "192.0.2.1"), 0),
            (limits.SIGN_INS, lambda n: guess("192.0.2.2", str(n)), 0),
            (limits.GUESSES, lambda n: guess("192.0.2.3", "Cat"), 0),
            (limits.GUESSES_ANYWHERE, lambda n: guess(f"198.51.100.{n}", "Dan"), 0),
            (limits.ACCOUNT_CHANGES, lambda n: ann.get("/api/me/export"), 0),
            (limits.TICKETS, lambda n: ann.ask_ticket(), 0),
            (limits.UPLOADS, lambda n: ann.upload({"id": nobody}, b""), 0),
            (limits.PURCHASES, lambda n: ann.buy("crown"), 0),
            (limits.CHAT, lambda n: ann.post(f"/api/chats/direct/{bob.id}", json={"text": "?"}), 0),
            (limits.CONTACTS, lambda n: ann.put(f"/api/friends/{nobody}"), 1),
        ]:
            allowed = round(limit.count * scale) - used
            refused = [request(n).status_code == 429 for n in range(allowed + 1)]
            assert refused == [False] * allowed + [True], limit.name

        for _ in range(round(limits.SOCKETS.count * scale)):
            Listener(ann).socket.close()
        with Listener(ann, greet=False) as one_more:
            one_more.socket.send(json.dumps({"type": "hello", "token": ann.token}))
            assert one_more.next("error")["code"] == "rate_limited"


def test_a_rooms_chat_is_not_for_those_who_use_its_code_later(lite):
    ann = lite.guest()
    code = ann.id[-10:]
    history = f"/api/chats/rooms/vault/{code}"
    with Listener(ann, game="vault", room=code):
        for text, age in [("old", chat.ROOM_MEMORY_SECONDS + 1), ("recent", 3000)]:
            said = ok(ann.post(history, json={"text": text}))["id"]
            older = first_id_at(now() - age) + said[14:]
            sql(lite, "UPDATE messages SET id = ? WHERE id = ?", older, said)
        assert [message["text"] for message in ok(ann.get(history))["messages"]] == ["recent"]


def test_pings_count_as_messages(lite):
    with Listener(lite.guest()) as player:
        for _ in range(socket.MAX_FRAMES_IN_TEN_SECONDS - 1):
            assert player.socket.ping().wait(30)
        player.socket.ping()
        assert player.next("error")["code"] == "rate_limited"


def test_mangled_social_messages_get_an_answer_or_a_reason(lite):
    ann, answers = lite.guest(), set()
    samples = [b'{"type":"ping"}', b'{"type":"hello","game":"vault","room":"A1","token":""}']
    for message in mutations(samples, 60):
        with Listener(ann) as player, suppress(ConnectionClosed):
            player.socket.send(message)
            answer = json.loads(player.socket.recv(30))
            answers.add(answer.get("code", answer["type"]))
    assert "bad_message" in answers and answers <= {"bad_message", "pong"}
    assert "Traceback" not in lite.log
