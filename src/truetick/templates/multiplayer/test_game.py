from pathlib import Path

from truetick.testing import Match, verify

GAME = Path(__file__).parent


def test_sowing_needs_gems():
    match = Match(GAME, seed=1, players=2)
    match.send(1, "sow")
    match.advance(1)
    assert [refusal.reason for refusal in match.refusals] == ["Sowing costs 3 gems"]


def test_a_late_joiner_scores_and_a_server_would_agree():
    match = Match(GAME, seed=1)
    match.advance(60)
    match.bot(match.join({"name": "Bo"}))
    match.advance(10 * 60)
    assert match.scores[1] > 0
    assert verify(GAME, match.replay()).scores == match.scores
