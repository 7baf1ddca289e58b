"""A solo run, from its ticket to its score."""

import gzip
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.server.harness import VAULT, Server, ok, refusal, run
from tests.server.processes import children_of
from truetick.sim.replay import MAX_REPLAY_BYTES, Replay
from truetick.testing import Match, verify


def altered(replay, **changes):
    return replace(Replay.from_bytes(replay), **changes).to_bytes()


def test_the_server_works_out_the_score_and_keeps_the_replay(ann):
    ticket = ok(ann.post("/api/games/vault/tickets"))
    match = Match(VAULT, ticket=ticket)
    match.hold(0, "fire")
    match.advance(5)
    result = ok(ann.upload(ticket, match.replay()))
    assert (result["score"], result["hash"], result["ticks"]) == (5, match.hash, 5)
    [mine] = ann.board(view="around", limit=1)["entries"]
    assert (mine["rank"], mine["name"], mine["score"]) == (result["rank"], ann.account["name"], 5)
    assert verify(VAULT, ann.get(f"/api/replays/{mine['replay']}/data").content).hash == match.hash
    assert ok(ann.get(f"/api/replays/{mine['replay']}"))["scores"] == [5]


def test_the_same_upload_gets_the_same_answer_and_another_is_refused(ann):
    ticket = ann.ticket()
    replay = run(ticket, ("dig", 3)).replay()
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda _: ok(ann.upload(ticket, replay)), range(6)))
    assert answers == [answers[0]] * 6
    assert ann.gold() == 103
    assert refusal(ann.upload(ticket, run(ticket, ("dig", 9)).replay())) == (409, "ticket_used")


def test_a_ticket_is_its_owners_alone(ann, bob, arcade):
    ticket = ann.ticket()
    replay = run(ticket, "win").replay()
    assert refusal(bob.upload(ticket, replay)) == (404, "no_such_ticket")
    assert refusal(arcade.client().upload(ticket, replay)) == (401, "signed_out")


def test_a_bad_replay_is_told_why_and_does_not_use_up_the_ticket(lite):
    ann = lite.guest()
    other, ticket = ann.ticket(), ann.ticket()
    good = run(ticket, ("score", 4), ("score", 1)).replay()
    for replay, expected in [
        (b"", (422, "malformed")),
        (b"not a replay", (422, "malformed")),
        (gzip.compress(b"nor this"), (422, "malformed")),
        *((good[:length], (422, "malformed")) for length in (1, len(good) // 2, len(good) - 1)),
        (bytes(MAX_REPLAY_BYTES), (422, "malformed")),
        (bytes(MAX_REPLAY_BYTES + 1), (413, "oversized")),
        (iter([bytes(MAX_REPLAY_BYTES), b"!"]), (413, "oversized")),
        (run(other, "win").replay(), (422, "wrong_ticket")),
        (altered(good, ticket=ticket | {"build": "0" * 16}), (422, "wrong_build")),
        (altered(good, ticks=3), (422, "malformed")),
    ]:
        assert refusal(ann.upload(ticket, replay)) == expected
    assert ok(ann.upload(ticket, good))["score"] == 5


def test_a_run_cannot_arrive_sooner_than_it_lasts(lite):
    ann = lite.guest()
    ticket = ann.ticket()
    match = Match(VAULT, ticket=ticket)
    match.advance(600 * 60)
    response = ann.upload(ticket, match.replay())
    assert refusal(response) == (425, "too_early")
    assert 0 < int(response.headers["Retry-After"]) <= 600


def test_an_altered_run_gets_what_it_really_earns(lite):
    ann = lite.guest()
    ticket = ann.ticket()
    rich = ticket | {"players": [ticket["players"][0] | {"boosters": ["shield"]}]}
    match = run(rich, ("score", 2))
    assert match.scores == [1002]
    result = ok(ann.upload(ticket, match.replay()))
    assert result["score"] == 2
    assert verify(VAULT, ann.get(f"/api/replays/{result['replay']}/data").content).scores == [2]


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ({"options": {"mode": "easy"}}, (422, "bad_options")),
        ({"options": {"speed": 2}}, (422, "bad_options")),
        ({"options": {"mode": "secret"}}, (422, "refused")),
        ({"boosters": ["potion"]}, (422, "bad_booster")),
        ({"boosters": ["shield"]}, (409, "insufficient_funds")),
        ({"build": "older"}, (409, "stale_build")),
        ({"seed": 1}, (422, "bad_request")),
    ],
)
def test_a_ticket_is_refused_with_a_reason(lite, wish, expected):
    assert refusal(lite.guest().ask_ticket(**wish)) == expected


def test_a_daily_board_shares_its_seed(lite):
    def seeds(mode):
        return {lite.guest().ticket(options={"mode": mode})["seed"] for _ in range(3)}

    assert len(seeds("daily")) == 1 or len(seeds("daily")) == 1  # Midnight comes only once.
    assert len(seeds("plain")) == 3


def sabotaged(tmp_path, ticket, command):
    """A run of Vault that hangs or raises, recorded on a copy of the game that does neither."""
    copy = tmp_path / "vault"
    copy.mkdir(exist_ok=True)
    source = (VAULT / "game.py").read_text()
    harmless = source.replace("stuck = True", "stuck = False").replace("divisor = 0", "divisor = 1")
    (copy / "game.py").write_text(harmless)
    match = Match(copy)
    match.send(0, command)
    match.advance(1)
    return altered(match.replay(), ticket=ticket)


def test_a_loop_a_crash_or_a_dead_worker_costs_only_its_own_job(tmp_path):
    with Server(tmp_path, VAULT, "--verify-seconds", 1) as server, ThreadPoolExecutor() as threads:
        ann, bob = server.guest(), server.guest()
        ticket = ann.ticket()
        flood = [sabotaged(tmp_path, ticket, "crash")] * 6
        assert all(it.is_error for it in threads.map(lambda one: ann.upload(ticket, one), flood))
        assert len(children_of(server.pid)) == 1  # One player never needs a second verifier.

        endless = threads.submit(ann.upload, ticket, sabotaged(tmp_path, ticket, "hang"))
        assert bob.play(("score", 3))["score"] == 3
        assert refusal(endless.result()) == (503, "verification_timeout")

        crashed = ann.upload(ticket, sabotaged(tmp_path, ticket, "crash"))
        assert refusal(crashed) == (422, "crashed")
        assert "ZeroDivisionError" in server.log

        workers = children_of(server.pid)
        assert workers
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        assert ann.play(("score", 8), ticket=ticket)["score"] == 8  # A deadline is no verdict.
