from pathlib import Path

from truetick.testing import Match, verify

GAME = Path(__file__).parent


def test_the_basket_follows_the_keys():
    match = Match(GAME, seed=1)
    match.hold(0, "left")
    match.advance(10)
    assert match.game.basket == 210


def test_a_server_would_agree_with_the_score():
    match = Match(GAME, seed=1)
    match.bot(0)
    match.advance(20 * 60)
    assert match.scores[0] > 0
    assert verify(GAME, match.replay()).scores == match.scores
