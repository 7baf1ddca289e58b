import math

import pytest

from truetick.testing import Match, verify


def play(bot, seed, **settings):
    match = Match("orbit", seed=seed, **settings)
    match.bot(0, bot)
    match.advance(60 * 60 * 15)
    return match


def test_an_undefended_planet_falls_in_about_a_minute():
    match = Match("orbit", seed=1)
    match.advance(60 * 90)
    assert match.finished
    assert match.tick > 60 * 20
    assert match.scores == [0]


def test_the_first_rock_comes_down_the_barrel():
    match = Match("orbit", seed=1)
    match.hold(0, "fire")
    match.advance(60 * 4)
    assert match.scores[0] >= 10


def test_keys_and_the_pointer_turn_the_gun():
    def angle():
        return match.game.scene._entities[1].angle

    match = Match("orbit", seed=1)
    match.hold(0, "right")
    match.advance(20)
    assert angle() > -1
    match.hold(0)
    match.point(0, 0, 300, True)
    match.advance(40)
    assert angle() == pytest.approx(math.pi / 2, abs=0.01)


def test_boosters_apply():
    match = Match("orbit", profiles=[{"boosters": ["plating"]}])
    assert match.game.planet.health == 150


def test_a_team_shares_its_score():
    match = Match("orbit", seed=2, players=2)
    match.bot(0)
    match.bot(1)
    match.advance(60 * 25)
    assert match.scores[0] == match.scores[1] > 0
    assert {e.seat for e in match.effects if e.name == "together"} == {0, 1}


def test_blitz_ends_on_time_and_its_replay_verifies():
    match = play("ace", 3, options={"mode": "blitz"})
    assert 90 * 60 <= match.tick <= 92 * 60
    result = verify("orbit", match.replay())
    assert (result.scores, result.hash) == (match.scores, match.hash)
    assert sum(e.amount for e in match.effects if e.name == "stardust") > 0


@pytest.mark.long
def test_skill_decides_how_far_one_gets():
    novice, steady, ace = (
        sorted(play(bot, seed).game.level for seed in range(5))[2]
        for bot in ("novice", "steady", "ace")
    )
    assert 5 <= novice < steady < ace <= 35
