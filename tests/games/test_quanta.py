import itertools
import math
import random
import runpy

import pytest

from bench.quanta import five_minutes_of_touch
from truetick import Vec2
from truetick.sim.folder import find_game
from truetick.testing import Match, verify

FOLDER = find_game("quanta")
LEVELS = range(1, 37)
RADIUS = 20


def start(level=1, seed=1, mode="story", **profile):
    """A match whose quanta have formed, for a player who has every level open."""
    profile = {"save": {"stars": [1] * len(LEVELS)}} | profile
    match = Match("quanta", seed=seed, options={"level": level, "mode": mode}, profiles=[profile])
    match.advance(40)
    return match


def play(bot, **settings):
    match = start(**settings)
    match.bot(0, bot)
    match.advance(60 * 60 * 15)
    return match


def draw(match, *points, release=False):
    """Moves the pointer through all the points within one tick."""
    for x, y in points:
        match.point(0, x, y, True)
    if release:
        match.point(0, *points[-1], False)
    match.advance(1)
    return match.game.stroke


def places(match, sprite):
    quanta = match.game.field.quanta
    return [(q.position.x, q.position.y) for q in quanta if q.kind.sprite == sprite]


def total(match, kind, name):
    return sum(e.amount for e in match.effects if (e.kind, e.name) == (kind, name))


def test_one_fast_segment_catches_all_that_it_passes_in_order():
    stroke = draw(start(), (20, 280), (880, 280))
    assert [round(quantum.position.x) for quantum in stroke.caught] == [180, 450, 720]


def test_a_string_breaks_where_it_crosses_itself():
    stroke = draw(start(), (20, 60), (120, 60), (120, 20), (70, 20), (70, 100))
    assert stroke.ending.name == "CROSSED"
    assert (stroke.ended_at.x, stroke.ended_at.y) == pytest.approx((70, 60), abs=0.5)


def test_a_trembling_finger_does_not_cross_its_string():
    stroke = draw(start(), (20, 60), (60, 60), (60, 56), (56, 56), (56, 64), (120, 64))
    assert stroke.ending is None


def test_a_string_breaks_when_the_pointer_stops():
    match = start()
    draw(match, (20, 60), (120, 60))
    match.advance(20)
    assert match.game.stroke.ending is None
    match.advance(30)
    assert match.game.stroke.ending.name == "STOPPED"


def test_a_string_breaks_on_another_kind():
    match = start(2)
    stroke = draw(match, places(match, "photon")[0], places(match, "gluon")[0])
    assert stroke.ending.name == "MISMATCH"
    assert {quantum.kind.sprite for quantum in stroke.caught} == {"photon"}


def test_an_anti_quantum_breaks_a_string_and_costs_time():
    match = start(28)
    before = match.game.time_left
    assert draw(match, places(match, "anti")[0]).ending.name == "ANTI"
    assert match.game.time_left == pytest.approx(before - 3, abs=0.05)


def test_a_pointer_far_outside_stays_on_the_edge_of_the_field():
    stroke = draw(start(), (-1e6, -1e6), (1e6, -1e6))
    assert (stroke.strand.tip.x, stroke.strand.tip.y) == (900, 0)


def test_the_string_stays_within_its_tolerance_of_every_sample():
    module = runpy.run_path(str(FOLDER / "strand.py"))
    dice, heading, samples = random.Random(1), 0.0, [Vec2(0, 0)]
    strand = module["Strand"](samples[0])
    for _ in range(1500):
        heading += dice.gauss(0, 0.25)
        samples.append(samples[-1] + Vec2.from_angle(heading, dice.uniform(0, 6)))
        strand.extend(samples[-1])
    assert len(strand.points) < len(samples) / 4
    assert all(strand.near(sample, module["TOLERANCE"] + 1e-9) for sample in samples)


@pytest.mark.parametrize("seed", range(3))
def test_groups_rest_around_their_mean_without_overlap(seed):
    match, speeds = start(22, seed), {}
    match.bot(0, "practised")
    while not match.finished:
        match.advance(15)
        for group in match.game.field.groups:
            speeds[len(group.members)] = group.speed
            if group.charge > 0:
                at = [(member.position.x, member.position.y) for member in group.members]
                gaps = [math.dist(a, b) for a, b in itertools.combinations(at, 2)]
                assert min(gaps) == pytest.approx(2 * RADIUS, abs=1)
                assert min(gaps) > 2 * RADIUS - 1e-3
                centre = (group.centre.x, group.centre.y)
                assert min(math.dist(centre, one) for one in at) <= 2 * RADIUS
    assert len(speeds) > 1
    assert sorted(speeds, key=speeds.get) == sorted(speeds, reverse=True)


def test_the_clock_waits_for_a_catch_and_then_runs_out():
    match = start()
    match.advance(600)
    assert match.game.time_left == 60
    draw(match, (20, 280), (880, 280), release=True)
    match.advance(61 * 60)
    assert match.finished
    assert (match.game.stars, match.game.balance.values) == (0, [-11, 0, 0])
    assert total(match, "earn", "energy") == 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_wins_every_level(level):
    assert play("practised", level=level).game.stars > 0


def test_kinds_come_one_by_one_and_anti_quanta_last():
    seen, news = set(), []
    for level in LEVELS:
        game = start(level).game
        fresh = {quantum.kind.sprite for quantum in game.field.quanta} - seen
        assert fresh == ({game.level.new.sprite} if game.level.new else set())
        seen |= fresh
        news += fresh
    assert (len(news), news[-1]) == (10, "anti")


def test_a_level_is_shut_until_the_one_before_is_won():
    with pytest.raises(ValueError, match="Win level 2 first"):
        start(3, save={"stars": [2]})


def test_a_win_is_saved_and_its_replay_verifies():
    match = play("beginner", level=0, save={})
    result = verify("quanta", match.replay())
    assert (result.hash, result.effects) == (match.hash, match.effects)
    save = next(effect.data for effect in result.effects if effect.kind == "save")
    following = start(0, save=save).game
    assert following.number == 2
    assert following.table_before[:3] == [1, 0, 0]


def test_ranked_play_goes_on_by_epochs_and_pays_at_each():
    match = start(mode="ranked")
    match.bot(0, "practised")
    match.advance(60 * 90)
    game = match.game
    assert game.number > 3
    assert not match.finished
    assert 0 < total(match, "earn", "energy") == game.banked[0]
    assert game.progress.tallies["Bright balances"] == game.number - 1


def test_a_closed_string_is_caught_and_kept():
    match = start(3)
    at = match.game.pickup.position
    draw(match, (at.x, at.y), release=True)
    match.bot(0, "practised")
    match.advance(60 * 60)
    assert total(match, "earn", "strings") == match.game.strings >= 1


def test_an_unlocked_bonus_is_free_once_and_then_takes_charges():
    match = start(2, wallet={"well_unlock": 1, "well": 1})
    for spent, refused in [(0, 0), (1, 0), (1, 1)]:
        match.send(0, "use", 0)
        match.advance(1)
        assert (total(match, "spend", "well"), len(match.refusals)) == (spent, refused)
        assert ("well" in match.game.timers) == (not refused)
        match.advance(12 * 60 + 5)


def with_bonus(name, level):
    match = start(level, wallet={name: 1})
    match.send(0, "use", ["well", "dilation", "tunnel", "transmute", "nova", "shield"].index(name))
    match.advance(1)
    assert not match.refusals
    return match


def test_a_gravity_well_catches_from_further_off():
    assert len(draw(with_bonus("well", 1), (20, 280), (880, 280)).caught) == 7


def test_time_dilation_slows_the_clock():
    match = with_bonus("dilation", 2)
    match.advance(300)
    assert match.game.time_left == pytest.approx(50 - 5 * 0.35, abs=0.05)


def test_tunnelling_passes_other_kinds():
    match = with_bonus("tunnel", 2)
    assert draw(match, places(match, "photon")[0], places(match, "gluon")[0]).ending is None


def test_transmutation_leaves_only_needed_kinds():
    kinds = {quantum.kind.sprite for quantum in with_bonus("transmute", 12).game.field.quanta}
    assert kinds == {"neutrino", "graviton", "muon"}


def test_a_supernova_bursts_with_no_string():
    match = with_bonus("nova", 1)
    match.advance(180)
    assert match.game.balance.values == [-7, 0, 0]


def test_a_magnetic_bottle_passes_anti_quanta():
    match = with_bonus("shield", 28)
    assert draw(match, places(match, "anti")[0]).ending is None


def test_boosters_apply():
    game = start(boosters=["long_epoch", "wide_band"]).game
    assert (game.time_left, game.balance.band) == (80, 3)
    plain, rich = (play("practised", boosters=chosen) for chosen in ([], ["rich_vacuum"]))
    assert total(rich, "earn", "energy") == 2 * total(plain, "earn", "energy") > 0


def test_the_elements_are_in_their_true_places():
    elements = {e.symbol: e for e in runpy.run_path(str(FOLDER / "elements.py"))["ELEMENTS"]}
    assert len(elements) == len({element.cell for element in elements.values()}) == 118
    for column, symbols in [
        (1, "H Li Na K Rb Cs Fr"),
        (4, "Ti Zr Hf Rf"),
        (11, "Cu Ag Au Rg"),
        (14, "C Si Ge Sn Pb Fl"),
        (18, "He Ne Ar Kr Xe Rn Og"),
    ]:
        rows = range(8 - len(symbols.split()), 8)
        assert [elements[s].cell for s in symbols.split()] == [(row, column) for row in rows]
    facts = [(e.number, e.name, e.category, e.look) for e in map(elements.get, ["Au", "S", "U"])]
    assert facts == [
        (79, "Gold", "Transition metal", "metal"),
        (16, "Sulfur", "Nonmetal", "rock"),
        (92, "Uranium", "Actinide", "glow"),
    ]


def test_each_tier_of_an_element_needs_the_one_before():
    def hydrogen(*tiers):
        save = {"tallies": [[f"{tier} balances", 1] for tier in tiers]}
        return start(0, save=save).game.table_before[0]

    assert hydrogen("Anti", "Bright") == 0
    assert hydrogen("Matter", "Bright") == 1
    assert hydrogen("Matter", "Anti", "Bright") == 3


def test_five_minutes_of_touch_at_120_hz_is_under_100_kb():
    assert len(five_minutes_of_touch().replay()) < 100_000


@pytest.mark.long
def test_levels_get_harder_and_skill_counts():
    def stars(bot, levels):
        return sum(play(bot, level=n, seed=seed).game.stars for n in levels for seed in range(3))

    first, middle, last = (stars("beginner", LEVELS[at : at + 12]) for at in (0, 12, 24))
    assert first > middle > last
    assert stars("practised", LEVELS[24:]) > 2 * last
