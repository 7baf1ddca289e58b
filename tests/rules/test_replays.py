import gzip
import pickle
from dataclasses import replace

import pytest

from tests.rules import CATCH, WORKSHOP
from truetick.engine import frames
from truetick.sim.build import Build
from truetick.sim.pieces import join_piece
from truetick.sim.replay import MAX_REPLAY_BYTES, MAX_UNPACKED_BYTES, Replay, ReplayError
from truetick.sim.verify import verify_replay
from truetick.testing import DeadlineError, Match, verify

TICKET = {"id": "t1", "seed": 7, "options": {}, "players": [{"wallet": {"gold": 4}}]}


def played(engine):
    match = Match(WORKSHOP, ticket=TICKET, engine=engine)
    match.advance(10)
    match.hold(0, "fire")
    match.send(0, "build", "OAK", (0, 0))
    match.send(0, "build", "OAK", (0, 0))
    match.advance(20)
    return match.build, Replay.from_bytes(match.replay())


def refusal(*arguments):
    with pytest.raises(ReplayError) as caught:
        verify_replay(*arguments)
    return pickle.loads(pickle.dumps(caught.value)).code


def test_the_servers_ticket_counts_and_not_the_replays_copy(engine):
    build, replay = played(engine)
    rich = replace(replay, ticket=replay.ticket | {"players": [{"wallet": {"gold": 99}}]})
    verdict = verify_replay(Build.from_bytes(build.to_bytes()), rich, TICKET)
    assert [effect.kind for effect in verdict.effects] == ["count", "spend"]
    assert verdict == verify_replay(build, replay)


def test_altered_input_gets_the_score_that_it_earns(engine):
    build, replay = played(engine)
    assert verify_replay(build, replay, TICKET).scores == [20]
    assert verify_replay(build, replace(replay, log=frames.run(30)), TICKET).scores == [0]


def test_a_replay_that_does_not_fit_its_heading_is_refused(engine):
    build, replay = played(engine)
    tap = frames.piece(0, frames.INPUT, b"\x02\x10")
    for log in (
        replay.log[:-1],
        replay.log + frames.run(1),
        replay.log + frames.run(1 << 50),
        replay.log + tap,
        replay.log + b"\x81",
        join_piece(0, {"wallet": {"gold": 999}}) + replay.log,
        tap * 200 + replay.log,
    ):
        assert refusal(build, replace(replay, log=log), TICKET) == "malformed"
    assert refusal(build, replay, TICKET | {"id": "t2"}) == "wrong_ticket"
    other = replace(replay, ticket=replay.ticket | {"build": "0" * 16})
    assert refusal(build, other, TICKET) == "wrong_build"
    assert refusal(build, replace(replay, ticks=1 << 40), TICKET) == "oversized"
    assert refusal(build, replace(replay, ticket=replay.ticket | {"seed": "x"})) == "refused"


def test_a_file_that_is_cut_anywhere_is_refused():
    data = played("python")[1].to_bytes()
    body = gzip.decompress(data)
    cuts = [data[:n] for n in range(len(data))] + [
        gzip.compress(body[:n]) for n in range(len(body))
    ]
    for cut in [*cuts, data + b"x", gzip.compress(frames.pack_replay(b"[" * 99_999, 0, b""))]:
        with pytest.raises(ReplayError) as caught:
            Replay.from_bytes(cut)
        assert caught.value.code == "malformed"


def test_oversized_files_are_refused():
    for data in (bytes(MAX_REPLAY_BYTES + 1), gzip.compress(bytes(MAX_UNPACKED_BYTES + 1), 1)):
        with pytest.raises(ReplayError, match="may"):
            Replay.from_bytes(data)


def test_a_piece_may_be_longer_than_what_is_read_at_once(engine):
    match = Match(WORKSHOP, engine=engine)
    match.join({"save": {"nickname": "x" * 40_000}})
    match.advance(3)
    assert verify(WORKSHOP, match.replay(), engine).scores == [0, 0]


def test_another_games_replay_is_refused():
    with pytest.raises(ValueError, match="another build"):
        verify(CATCH, Match(WORKSHOP).replay())


def test_four_quiet_hours_are_small_and_verify():
    match = Match(WORKSHOP, options={"length": 1_000_000})
    match.hold(0, "fire")
    match.advance(4 * 3600 * 60)
    assert len(match.replay()) < 250
    assert verify(WORKSHOP, match.replay()).scores == [864_000]


def test_an_endless_loop_meets_its_deadline(write_game):
    source = """
        class Stuck(Game):
            def update(self):
                while self.tick == 2:
                    pass
    """
    match = Match(write_game(source))
    replay = replace(Replay.from_bytes(match.replay()), ticks=5, log=frames.run(5))
    with pytest.raises(DeadlineError):
        verify_replay(match.build, replay, deadline=0.1)
