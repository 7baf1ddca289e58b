import pytest

from truetick.testing import Match, verify

GRASS = (4, 2)


def reasons(match):
    match.advance(1)
    return [refusal.reason for refusal in match.refusals]


def play(bot, lawn="meadow", seed=1, ticks=30 * 60 * 30):
    match = Match("picnic", seed=seed, options={"lawn": lawn})
    match.bot(0, bot)
    match.send(0, "set_speed", 3)
    match.advance(ticks)
    return match


def test_nothing_comes_until_the_first_tower():
    match = Match("picnic")
    match.advance(30 * 30)
    assert match.game.wave == 0
    match.send(0, "place", "PEA", GRASS)
    match.advance(30 * 13)
    assert match.game.wave == 1


def test_two_players_on_one_cell_get_one_tower_and_one_refusal():
    match = Match("picnic", players=2)
    match.send(0, "place", "PEA", GRASS)
    match.send(1, "place", "POPCORN", GRASS)
    assert reasons(match) == ["There is a tower there already"]
    assert len(match.game.towers) == 1
    assert match.game.spent == {0: 40, 1: 0}


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (("place", "PEA", (1, 1)), "The bugs' trail is in the way"),
        (("place", "PEA", (-1, 0)), "That is off the lawn"),
        (("place", "LENS", GRASS), "You need 20 more crumbs"),
        (("upgrade", GRASS), "There is no tower there"),
        (("set_speed", 99), "The speed is from 1 to 3"),
        (("swat",), "There is nothing to swat"),
    ],
)
def test_a_refusal_says_why(command, reason):
    match = Match("picnic")
    match.send(0, *command)
    assert reasons(match) == [reason]


def test_anyone_upgrades_but_only_the_builder_sells():
    match = Match("picnic", players=2)
    match.send(0, "place", "PEA", GRASS)
    match.advance(1)
    match.send(1, "upgrade", GRASS)
    match.send(1, "aim", GRASS, "LAST")
    match.send(1, "sell", GRASS)
    assert reasons(match) == ["Only its builder can sell that tower"]
    assert (match.game.towers[GRASS].level, match.game.towers[GRASS].aim.name) == (1, "LAST")
    match.send(0, "sell", GRASS)
    match.advance(1)
    assert match.game.towers == {}
    assert match.game.spent == {0: 40 - 62, 1: 50}


def test_rejoining_gains_no_crumbs():
    match = Match("picnic", players=2, room=True)
    match.send(1, "place", "PEA", GRASS)
    match.advance(1)
    match.leave(1)
    match.advance(1)
    match.join()
    match.advance(1)
    assert match.game.spent[1] == 40


def test_fast_forward_is_the_same_game_in_fewer_ticks():
    def bugs_after(speed):
        match = Match("picnic", seed=4)
        match.send(0, "place", "POPCORN", GRASS)
        match.send(0, "call_wave")
        match.send(0, "set_speed", speed)
        match.advance(240 // speed)
        return [(bug.hp, bug.position.x, bug.position.y) for bug in match.game.bugs]

    assert bugs_after(3) == bugs_after(1) != []
    team = Match("picnic", players=2)
    team.send(0, "set_speed", 2)
    assert reasons(team) == ["Fast-forward is for playing alone"]


def test_calling_a_wave_early_pays():
    match = Match("picnic")
    match.send(0, "call_wave")
    match.advance(30 * 7)
    before = match.game.income
    match.send(0, "call_wave")
    match.send(0, "call_wave")
    assert reasons(match) == ["This wave is still coming out"]
    assert match.game.income == before + 10


def test_a_swatter_is_spent():
    match = Match("picnic", profiles=[{"wallet": {"swatter": 1}}])
    match.send(0, "call_wave")
    match.advance(2)
    match.send(0, "swat")
    match.send(0, "swat")
    assert reasons(match) == ["Not enough swatter"]
    assert match.game.bugs[0].hp * 2 == match.game.bugs[0].max_hp


@pytest.mark.parametrize("lawn", ["meadow", "pond", "orchard"])
def test_waves_earn_stars_and_a_record_and_the_replay_verifies(lawn):
    match = play("planner", lawn, ticks=1500)
    cleared = match.game.cleared
    assert cleared >= 5
    assert sum(e.amount for e in match.effects if e.name == "stars") == cleared
    assert match.game.players[0].profile.saved.best == {lawn: cleared}
    assert verify("picnic", match.replay()).hash == match.hash


@pytest.mark.long
@pytest.mark.parametrize("lawn", ["meadow", "pond", "orchard"])
def test_planning_reaches_the_last_waves_and_carelessness_does_not(lawn):
    novice, planner = play("novice", lawn), play("planner", lawn)
    assert 8 <= novice.game.cleared < 26
    assert planner.finished
    assert 28 <= planner.game.wave < 45
