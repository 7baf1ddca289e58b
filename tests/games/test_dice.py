import math

import pytest

from bench import dice as fairness
from truetick.testing import Match, verify


def settle(match):
    for _ in range(60):
        match.advance(20)
        game = match.game
        if game.box.settled and game.thrower is None:
            return game
    raise AssertionError("The dice never stopped")


def table(dice="2d6", seed=1, **settings):
    match = Match("dice", seed=seed, **settings)
    match.send(0, "choose", dice)
    settle(match)
    return match


def poses(game):
    return [(die.position, die.rotation) for die in game.box.dice]


def shake(match, strength):
    for tick in range(60):
        match.motion(0, (0, 0, -9.8), (strength * math.sin(tick / 2), strength / 3, 0))
        match.advance(1)
    match.motion(0, (0, 0, -9.8), (0, 0, 0))


@pytest.mark.parametrize("sides", fairness.SIDES)
def test_throws_are_even_forget_their_start_and_end_flat(sides):
    result = fairness.throw(sides, 4000)
    assert result.chance_if_even > 0.001
    assert result.chance_if_independent > 0.001
    assert result.seconds_for_99_in_100 < 3
    assert result.faults == 0


def test_the_fairness_check_catches_a_loaded_die_and_a_sticky_one():
    assert fairness.judge([[130, 100, 100, 100]] * 4)[0] < 0.01
    sticky = [[150 if a == b else 100 for b in range(4)] for a in range(4)]
    even, independent = fairness.judge(sticky)
    assert even > 0.99
    assert independent < 0.001


@pytest.mark.parametrize(("sides", "count", "aspect"), [(4, 8, 0.25), (12, 30, 1), (20, 12, 4)])
def test_a_crowd_ends_flat_and_inside(sides, count, aspect):
    assert fairness.throw(sides, 40, count, aspect).faults == 0


def test_a_throw_is_read_recorded_and_replayed():
    match = table("2D6 + d20 - 3")
    match.send(0, "throw", (10.0, 4.0))
    game = settle(match)
    (roll,) = game.history
    assert roll.dice == "2d6+1d20-3"
    assert roll.values == [die.value for die in game.box.dice]
    assert roll.total == sum(roll.values) - 3
    assert verify("dice", match.replay()).hash == match.hash


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2d7", "no d7"),
        ("", "like this"),
        ("2d", "like this"),
        ("d6-d4", "like this"),
        ("٢d6", "like this"),
        ("31d6", "1 to 30"),
        ("5", "1 to 30"),
        ("d6+9999+1", "at most"),
    ],
)
def test_bad_notation_says_why_and_changes_nothing(text, reason):
    match = Match("dice", seed=1)
    match.send(0, "choose", text)
    match.advance(1)
    assert reason in match.refusals[0].reason
    assert match.game.notation == "2d6"


def test_a_held_die_stays_while_the_rest_roll():
    match = table("3d6")
    before = poses(match.game)
    match.send(0, "hold", match.game.box.dice[0])
    match.send(0, "throw", (20.0, 0.0))
    after = poses(settle(match))
    assert [old[0] == new[0] for old, new in zip(before, after)] == [True, False, False]


def test_a_tremor_does_nothing_and_a_jolt_rolls_within_the_box():
    match = table()
    before = poses(match.game)
    shake(match, 2)
    assert poses(settle(match)) == before
    shake(match, 300)
    game = settle(match)
    assert len(game.history) == 1
    assert poses(game) != before
    assert all(wall.distance(die.position) > 0 for wall in game.box.walls for die in game.box.dice)


def test_dice_stay_behind_as_the_hand_moves():
    match = table("d6")
    match.motion(0, (0, 0, -9.8), (12, 0, 0))
    match.advance(3)
    assert match.game.box.dice[0].velocity.x < -1


# A crowd heaps up, and the nudges that flatten it spread it out again.
@pytest.mark.parametrize(("dice", "least"), [("2d6", 1), ("8d20", 0.5)])
@pytest.mark.parametrize("down", [-1, 1])
def test_a_steady_tilt_slides_them_down_and_they_come_to_lie_flat(dice, least, down):
    match = table(dice)
    match.motion(0, (0, 8 * down, -5), (0, 0, 0))
    box = settle(match).box
    assert down * sum(die.position.y for die in box.dice) / len(box.dice) > least
    assert all(die.lies_flat for die in box.dice)


@pytest.mark.parametrize("aspect", [0.45, 2.2])
def test_a_turned_screen_keeps_every_corner_in_view(aspect):
    match = Match("dice", seed=3)
    match.send(0, "fit", 1 / aspect)
    match.send(0, "choose", "9d6")
    match.send(0, "throw", (20.0, 20.0))
    settle(match)
    match.send(0, "fit", aspect)
    box = settle(match).box
    seen = [box.camera.project(corner) for die in box.dice for corner in die.corners()]
    assert max(max(abs(x) / aspect, abs(y)) for x, y in seen) < 1.005


def test_a_shared_table_keeps_its_shape_and_nobody_touches_a_throw():
    match = table(players=2, room=True)
    match.send(0, "fit", 2.0)
    match.send(0, "throw", (5.0, 0.0))
    match.advance(5)
    match.send(1, "throw", (5.0, 0.0))
    game = settle(match)
    assert game.box.aspect == 1
    assert len(game.history) == 1
    assert [(refusal.seat, refusal.reason) for refusal in match.refusals] == [
        (1, "Wait for the dice to stop")
    ]


def test_a_thousand_dice_leave_nothing_behind():
    match = table("d6")
    before = len(match.simulation.image())
    for _ in range(1000):
        match.send(0, "add", 20)
        match.advance(2)
        match.send(0, "remove")
        match.advance(1)
    settle(match)
    assert len(match.simulation.image()) < before + 200
