import math
import random

import pytest

from tests.rules import WORKSHOP
from truetick import Vec2
from truetick.engine import frames
from truetick.testing import Match, verify


def play(match, *commands):
    for command in commands:
        match.send(0, *command)
        match.advance(1)
    return match.game


def test_arguments_arrive_as_they_are_annotated(engine):
    match = Match(WORKSHOP, engine=engine)
    game = play(match, ("note", "é", 3, [(1, -2)], None), ("note", "", 0.5, [], -7), ("stamp",))
    assert game.notes[1:] == ["é 3.0 [(1, -2)] None", " 0.5 [] -7", "serial 101"]


def test_wrong_arguments_are_refused(engine):
    wrong = {
        "finite": ("note", "", math.nan, [], None),
        "500 characters": ("note", "x" * 501, 1.0, [], None),
        "needs a whole number": ("note", "", 1.0, [], 1.5),
        "wrong length": ("note", "", 1.0, [(1, 2, 3)], None),
        "too many": ("stamp", False, 1),
        "one of OAK, ASH": ("build", "ELM", (0, 0)),
        "needs a sequence": ("build", "OAK"),
    }
    match = Match(WORKSHOP, engine=engine)
    assert play(match, *wrong.values()).notes == ["hello Player 1"]
    for reason, refusal in zip(wrong, match.refusals, strict=True):
        assert reason in refusal.reason


def test_a_refused_command_is_undone_whole(engine):
    match = Match(WORKSHOP, seed=5, players=2, engine=engine)
    play(match, *[("build", "OAK", Vec2(x, 0)) for x in (0, 50, 100)])
    match.send(1, "build", "ASH", (150, 0))
    match.advance(1)
    game, dice = match.game, random.Random(5)
    assert [(r.seat, r.number, r.reason) for r in match.refusals] == [(0, 3, "Not enough gold")]
    assert game.rolls == [dice.randrange(1000) for _ in range(3)]
    assert game.notes[2:] == ["chair 1", "chair 2", "chair 3"]
    assert game.ledger.lines == ["OAK at 0.0", "OAK at 50.0", "ASH at 150.0"]
    assert [(e.number, e.kind) for e in match.effects if e.seat == 0] == list(
        enumerate(["count", "spend", "count", "unlock", "spend"], 1)
    )


def test_a_generator_is_undone_too(engine):
    match = Match(WORKSHOP, engine=engine)
    game = play(match, ("stamp",), ("stamp", True), ("stamp", True), ("stamp",))
    assert game.notes[1:] == ["serial 101", "serial 102"]
    assert [refusal.reason for refusal in match.refusals] == ["KeyError: 'ink'"] * 2


def test_a_command_names_an_object_until_it_is_gone(engine):
    match = Match(WORKSHOP, engine=engine)
    first, second = play(match, *[("build", "OAK", (x, 0)) for x in (0, 50)]).scene.entities
    game = play(match, ("burn", first), ("burn", first), ("burn", match.game.ledger))
    assert [chair.id for chair in game.scene.entities] == [second.id]
    assert [refusal.reason for refusal in match.refusals] == ["That is no longer there"] * 2
    assert verify(WORKSHOP, match.replay(), "python").tick == 5


def test_an_unpredictable_command_waits_for_entropy_and_depends_on_it(engine):
    def rolls(*before):
        match = Match(WORKSHOP, engine=engine)
        roll = frames.piece(0, frames.COMMAND, bytes([4 * 2 + 1]))
        match.simulation.advance(b"".join(before) + roll + frames.run(1))
        return match.game.rolls

    one, other = (rolls(frames.piece(0, frames.ENTROPY, noise)) for noise in (b"a", b"b"))
    assert rolls() == []
    assert len(one) == len(other) == 1 and one != other


def test_no_payload_stops_a_match(engine):
    dice = random.Random(2)
    match = Match(WORKSHOP, engine=engine)
    for _ in range(150):
        noise = bytes(dice.choice([dice.randrange(12), 255]) for _ in range(dice.randrange(24)))
        kind = dice.choice([frames.INPUT, frames.COMMAND])
        match.simulation.advance(frames.piece(0, kind, noise) + frames.run(1))
    assert match.simulation.tick == 150


def saved_after(engine, save):
    match = Match(WORKSHOP, profiles=[{"save": save}], engine=engine)
    play(match, ("keep",))
    return match.effects[0].data


def test_a_save_comes_back_as_it_went(engine):
    save = {
        "visits": 4,
        "favourite": "ASH",
        "nickname": 'Zoë "😀"\n',
        "stock": [[9, ["OAK"]], [7, []]],
        "seen": ["b", "a"],
        "shelves": [{"label": "top", "height": 0.1}],
        "home": {"x": -3.0, "y": 1e-7},
        "best": [-5, True],
    }
    changed = {"visits": 5, "stock": [[9, ["OAK"]], [7, ["ASH"]]], "seen": ["b", "a", "bench"]}
    assert saved_after(engine, save) == save | changed


@pytest.mark.parametrize(
    "old",
    [
        {"gone": {"deep": [1, {"x": "]"}]}},
        {"visits": "three", "favourite": "ELM", "nickname": 4, "best": [1], "home": []},
        {"visits": 0.0, "stock": [[7, ["ELM"]], ["x", []], 3], "shelves": [None]},
        "no record at all",
    ],
)
def test_fields_of_an_old_save_that_no_longer_fit_get_their_defaults(engine, old):
    assert saved_after(engine, old) == saved_after(engine, None)
