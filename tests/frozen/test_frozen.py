"""What each release stored must still open."""

import json
import shutil
from pathlib import Path

import pytest

from tests.rules import WORKSHOP
from tests.server.harness import VAULT, Server, ok
from truetick.engine.frames import run
from truetick.sim.build import Build
from truetick.sim.simulation import Simulation
from truetick.testing import Match, verify


@pytest.fixture(params=["0.1.0"])
def frozen(request):
    return Path(__file__).parent / request.param


@pytest.fixture
def facts(frozen):
    return json.loads((frozen / "facts.json").read_text())


def test_a_replay_gives_its_hash_on_its_own_build(frozen, facts):
    build = Build.from_bytes((frozen / "build").read_bytes())
    verdict = verify(build, (frozen / "replay").read_bytes())
    assert (verdict.scores, verdict.hash) == ([20], facts["hash"])


def test_a_replay_means_the_same_to_todays_engine(frozen):
    verdict = verify(WORKSHOP, (frozen / "replay").read_bytes(), "python")
    assert verdict.scores == [20]
    assert [effect.kind for effect in verdict.effects] == ["count", "spend", "save"]


def test_a_snapshot_goes_on(frozen, facts):
    simulation = Simulation(Build.from_bytes((frozen / "build").read_bytes()), 0, {})
    simulation.load((frozen / "snapshot").read_bytes())
    assert (simulation.advance(run(10)), simulation.hash()) == (20, facts["hash"])


def test_a_save_opens(frozen):
    match = Match(WORKSHOP, profiles=[{"save": json.loads((frozen / "save.json").read_text())}])
    progress = match.game.players[0].profile.saved
    assert (progress.visits, progress.stock[7][0].name, list(progress.seen)) == (
        1,
        "ASH",
        ["bench"],
    )


def test_a_database_keeps_its_player_score_wallet_and_replay(frozen, facts, tmp_path):
    server = Server(tmp_path, WORKSHOP, VAULT)
    server.data.mkdir()
    shutil.copy(*frozen.glob("*.sqlite3"), server.data)
    with server:
        player = server.client()
        player.adopt(ok(player.post("/api/auth/login", json=facts["login"])))
        (entry,) = player.board()["entries"]
        assert (entry["name"], entry["score"]) == ("Frosty", 1)
        assert player.profile()["items"]["potion"] == 1
        profile = ok(player.get("/api/games/workshop/profile"))
        assert (profile["balances"]["gold"], profile["for_rules"]["save"]["visits"]) == (6, 1)
        replay = player.get(f"/api/replays/{facts['replay']}/data").content
        assert verify(WORKSHOP, replay, "python").scores == [20]
