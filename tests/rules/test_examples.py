from pathlib import Path

from truetick.testing import Match, verify

EXAMPLES = Path(__file__).parents[2] / "examples"
ROUTE = [
    ("right jump", 30),
    ("right", 70),
    ("right jump", 20),
    ("right", 20),
    ("right jump", 20),
    ("right", 10),
    ("right jump", 10),
    ("right", 60),
    ("right jump", 30),
    ("right", 10),
    ("right jump", 20),
    ("right", 10),
    ("right jump", 10),
    ("right", 30),
    ("right jump", 30),
    ("right", 20),
    ("right jump", 10),
    ("right", 40),
]


def test_pong_is_short_and_is_won_by_the_paddle_that_moves(engine):
    assert len((EXAMPLES / "pong/game.py").read_text().splitlines()) < 80
    match = Match(EXAMPLES / "pong", seed=1, engine=engine)
    match.hold(0, "up")
    match.advance(20_000)
    assert (match.finished, match.game.points[1]) == (True, 7)


def test_the_platformers_flag_can_be_reached(engine):
    match = Match(EXAMPLES / "platformer", players=2, engine=engine)
    for keys, ticks in ROUTE:
        match.hold(1, *keys.split())
        match.advance(ticks)
    assert match.finished
    assert match.scores[0] == 0 and match.scores[1] > 300


def test_ladders_keeps_turns_and_is_played_to_the_end(engine):
    match = Match(EXAMPLES / "ladders", seed=2, players=2, room=True, engine=engine)
    match.send(1, "roll")
    match.advance(1)
    assert match.refusals[0].reason == "It is not your roll"
    match.bot(0)
    match.bot(1)
    match.advance(10_000)
    assert max(match.scores) == 100
    assert verify(EXAMPLES / "ladders", match.replay(), engine).scores == match.scores


def test_alone_ladders_seats_a_bot(engine):
    match = Match(EXAMPLES / "ladders", seed=2, engine=engine)
    match.advance(500)
    assert match.game.players[1].is_bot
    assert match.scores[1] > 0
