import random

import pytest

from tests.rules import CATCH, WORKSHOP
from truetick.testing import Match, ProgramError, verify


def test_the_designs_game_plays_to_its_end_and_verifies(engine):
    match = Match(CATCH, seed=1, players=2, engine=engine)
    match.hold(0, "left", "fire")
    match.send(1, "shower", 400.0)
    match.advance(10)
    assert match.game.baskets == {0: 340.0, 1: 400.0}
    assert match.game.coins[0].x == random.Random(1).uniform(0, 800)
    assert [refusal.reason for refusal in match.refusals] == ["A shower costs 5 coins"]
    match.advance(10_000)
    assert (match.tick, match.finished) == (3601, True)
    assert match.scores[1] > 0
    verdict = verify(CATCH, match.replay(), engine)
    assert (verdict.tick, verdict.scores, verdict.hash) == (3601, match.scores, match.hash)


def test_a_tap_counts_for_one_tick_and_a_changed_mind_for_none(engine):
    match = Match(WORKSHOP, engine=engine)
    match.tap(0, "fire")
    match.advance(5)
    match.hold(0, "fire")
    match.hold(0)
    match.advance(5)
    assert (match.scores, match.game.presses) == ([1], 1)


def test_axes_fall_back_on_their_controls_and_the_pointer_is_quantised(engine):
    match = Match(WORKSHOP, engine=engine)
    match.hold(0, "left")
    match.advance(3)
    match.axis(0, "steer", 1)
    match.point(0, 10.2, -7.9, down=True)
    match.advance(1)
    player = match.game.players[0]
    assert match.game.steering == -2
    assert (player.pointer.x, player.pointer.y, player.pointer_down) == (10, -8, True)


def test_players_join_drop_and_leave(engine):
    match = Match(WORKSHOP, profiles=[{"name": "Ann"}], engine=engine)
    seat = match.join({"name": "Zoë"})
    match.hold(seat, "fire")
    match.advance(4)
    match.drop(seat)
    match.advance(4)
    assert not match.game.players[1].connected
    match.leave(seat)
    match.join({"name": "Mallory"})
    match.advance(1)
    assert match.game.notes == ["hello Ann", "hello Zoë", "bye Zoë"]
    assert match.scores == [0, 4]
    assert (match.refusals[0].command, match.refusals[0].reason) == ("join", "We are closed")
    assert verify(WORKSHOP, match.replay(), engine).scores == [0, 4]


def test_another_match_goes_on_from_a_save(engine):
    first = Match(WORKSHOP, seed=3, engine=engine)
    first.hold(0, "fire")
    first.send(0, "stamp")
    first.advance(50)
    second = Match(WORKSHOP, seed=4, players=2, engine=engine)
    second.advance(7)
    second.load(first.save())
    for match in (first, second):
        match.send(0, "stamp")
        match.send(0, "build", "OAK", (1, 2))
        match.advance(50)
    assert (second.tick, second.scores, second.hash) == (100, [100], first.hash)
    assert (second.game.notes, second.game.rolls) == (first.game.notes, first.game.rolls)
    assert second.replay() == first.replay()


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b"x" * 99])
def test_a_damaged_save_is_refused_and_nothing_is_lost(engine, damage):
    match = Match(WORKSHOP, engine=engine)
    match.advance(5)
    with pytest.raises(ValueError, match="not what Match"):
        match.load(damage(match.save()))
    with pytest.raises(ValueError, match="another game"):
        match.load(Match(CATCH, engine=engine).save())
    match.advance(1)
    assert match.tick == 6


def test_game_is_a_copy(engine):
    match = Match(WORKSHOP, engine=engine)
    before = match.game
    before.notes.clear()
    match.advance(3)
    assert (before.tick, match.game.tick, match.game.notes) == (0, 3, ["hello Player 1"])
    assert match.game.plan == ["wall", "floor", ""]


def test_a_bot_plays_a_seat_without_using_the_matchs_random(engine):
    match = Match(WORKSHOP, seed=9, engine=engine)
    match.bot(0)
    match.advance(10)
    assert match.scores == [10]
    assert match.game.rolls == [random.Random(9).randrange(1000)]
    assert verify(WORKSHOP, match.replay(), engine).hash == match.hash


def test_a_crash_names_its_line_and_its_replay_repeats_it(engine):
    match = Match(WORKSHOP, profiles=[{"name": "Clumsy"}], engine=engine)
    match.advance(3)
    match.hold(0, "up", "down")
    with pytest.raises(ProgramError, match=r"self\.rolls\.append\(1 //") as crash:
        match.advance(3)
    assert crash.value.kind == "ZeroDivisionError"
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        verify(WORKSHOP, match.replay(), engine)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 4}, "seats up to 3"),
        ({"options": {"mode": "wild"}}, "mode cannot be wild"),
        ({"options": {"mod": "calm"}}, "not among the game's options"),
        ({"options": {"mode": "closed"}}, "We are closed"),
        ({"seed": -1}, "A seed is"),
    ],
)
def test_a_wrong_start_says_why(engine, arguments, message):
    with pytest.raises(ValueError, match=message):
        Match(WORKSHOP, engine=engine, **arguments)


def test_wrong_input_says_why():
    match = Match(WORKSHOP, engine="python")
    with pytest.raises(ValueError, match="controls: left, right"):
        match.hold(0, "jump")
    with pytest.raises(ValueError, match="Nobody is in seat 1"):
        match.hold(1, "left")
    with pytest.raises(ValueError, match="commands: build, burn"):
        match.send(0, "update")
