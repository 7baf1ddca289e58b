import re
import shutil
from pathlib import Path

import pytest

from truetick.sim.folder import find_game
from truetick.testing import Match

MAREN, PIP = 0, 3


def visit(save=None, zone="village", room=True):
    profile = {"id": "ann", "save": save or {}}
    return Match("vale", seed=1, options={"zone": zone}, profiles=[profile], room=room)


def do(match, *command, ticks=1):
    match.send(0, *command)
    match.advance(ticks)
    return match.game.heroes[0]


def last_save(match):
    return [effect.data for effect in match.effects if effect.kind == "save"][-1]


def test_reading_stops_the_hero_and_ends_in_an_offer():
    match = visit()
    start = do(match, "approach", MAREN, ticks=30).position
    match.hold(0, "left")
    assert do(match, "accept", ticks=5).position == start
    assert match.refusals[0].reason == "Nobody has offered you a quest"
    for _ in range(5):
        do(match, "turn_page")
    assert do(match, "walk_away").progress.quests == {}
    match.hold(0)
    do(match, "approach", MAREN, ticks=30)
    for _ in range(3):
        do(match, "turn_page")
    assert do(match, "accept").talk is None
    assert last_save(match)["quests"] == [["berries", 0]]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (("use", "potion"), "You do not have that"),
        (("use", "no such thing"), "You do not have that"),
        (("use", "stick"), "You cannot eat that"),
        (("use", "bun"), "You are not hurt"),
        (("equip", "bun"), "You cannot wear that"),
        (("equip", "blade"), "You do not have that"),
        (("buy", "bun"), "You are not at a shop"),
        (("approach", -1), "There is nothing there"),
    ],
)
def test_the_rules_check_each_action(command, reason):
    match = visit()
    assert do(match, *command).progress.bag == {"stick": 1, "bun": 1}
    assert [refusal.reason for refusal in match.refusals] == [reason]


def test_use_drop_and_pick_up():
    match = visit({"hp": 5})
    assert do(match, "use", "bun").progress.hp == 20
    hero = do(match, "drop", "stick", ticks=30)
    assert (hero.progress.bag, hero.progress.worn) == ({}, {})
    do(match, "walk_to", (260.0, 300.0), ticks=40)
    assert do(match, "walk_to", (344.0, 312.0), ticks=40).progress.bag == {"stick": 1}


def test_the_shop():
    match = visit({"bag": [["jelly", 1], ["ember", 1]]})
    do(match, "approach", PIP, ticks=30)
    for command in [("buy", "bun"), ("sell", "ember"), ("sell", "jelly"), ("buy", "bun")]:
        progress = do(match, *command).progress
    assert (progress.coins, progress.bag) == (0, {"ember": 1, "bun": 1})
    assert len(match.refusals) == 2


def test_changing_zone_neither_copies_nor_loses_an_item():
    village = visit({"bag": [["tusk", 2]]})
    do(village, "walk_to", (690.0, 240.0), ticks=150)
    do(village, "drop", "tusk")
    assert [e.name for e in village.effects if e.kind == "travel"] == ["forest"]
    village.leave(0)
    village.advance(1)
    hero = visit(last_save(village), "forest").game.heroes[0]
    assert hero.progress.bag == {"tusk": 2}
    assert (hero.position.x, hero.position.y) == (56, 408)


def test_a_save_from_another_build_opens():
    hero = visit(
        {"bag": [["harp", 1], ["bun", 2]], "x": 520.0, "y": 390.0, "pet": "cat"}
    ).game.heroes[0]
    assert hero.progress.bag == {"bun": 2}
    assert (hero.position.x, hero.position.y) == (344, 312)


def test_a_bot_finishes_the_story_in_practice():
    match = visit(room=False)
    match.bot(0, "adventurer")
    while "ember" not in match.game.heroes[0].progress.done:
        assert match.tick < 20 * 60 * 10
        match.advance(400)
    assert match.refusals == []
    assert [e.name for e in match.effects if e.kind == "unlock"] == ["errand", "lantern"]


@pytest.mark.long
def test_a_room_does_not_grow_in_a_day():
    match = Match("vale", options={"zone": "forest"}, players=4, room=True)
    sizes = []
    for _ in range(24):
        seat = match.join()
        match.send(seat, "approach", 12)
        match.advance(20 * 3600)
        match.leave(seat)
        match.advance(1)
        sizes.append(len(match.simulation.image()))
    assert max(sizes[12:]) <= max(sizes[:12]) * 1.02


def test_the_example_in_the_manual_walks(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/tiles.md").read_text()
    (tmp_path / "game.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    shutil.copytree(find_game("vale") / "assets", tmp_path / "assets")
    match = Match(tmp_path)
    match.send(0, "walk_to", (264.0, 296.0))
    match.advance(120)
    assert (match.game.hero.x, match.game.hero.y) == (264, 296)
