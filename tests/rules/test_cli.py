import json
import runpy
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from tests.rules import CATCH
from tests.rules.test_examples import EXAMPLES
from truetick.cli.app import COMMANDS, app
from truetick.sim.check import check_game, passes
from truetick.sim.folder import bundled_games
from truetick.testing import Match, verify


@pytest.fixture
def truetick(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, **more: CliRunner().invoke(app, list(map(str, words)), **more)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "truetick.cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Examples" in done.stdout
    assert not any(name in done.stderr for name in ("wasmtime", "fastapi", "truetick.sim"))


def test_the_version_is_the_packages(truetick):
    assert truetick("--version").output == f"truetick {version('truetick')}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(truetick, name):
    result = truetick(name, "--help")
    assert (result.exit_code, f" {name} " in result.output) == (0, True)


def test_verify_prints_the_result_or_why_not(truetick, tmp_path, engine):
    match = Match(CATCH, seed=2, engine=engine)
    match.advance(900)
    (tmp_path / "run").write_bytes(match.replay())
    (tmp_path / "cut").write_bytes(match.replay()[:-3])
    result = json.loads(truetick("verify", CATCH, "run", "--engine", engine, "--json").stdout)
    assert (result["tick"], result["scores"], result["hash"]) == (900, match.scores, match.hash)
    cut = truetick("verify", CATCH, "cut", "--engine", engine)
    assert (cut.exit_code, cut.stderr) == (1, "The replay is cut short.\n")
    assert truetick("verify", CATCH, "missing").exit_code == 2
    assert truetick("verify", "nowhere", "run").exit_code == 2


def test_verify_stops_in_the_tick_that_is_asked_for(truetick, tmp_path):
    match = Match(CATCH, engine="python")
    match.advance(100)
    (tmp_path / "run").write_bytes(match.replay())
    stepped = truetick("verify", CATCH, "run", "--stop-at", 61, input="n\np self.tick * 2\nc\n")
    assert "game.py" in stepped.stdout and "(Pdb) 122" in stepped.stdout
    assert "tick    100" in stepped.stdout
    left = truetick("verify", CATCH, "run", "--stop-at", 0, input="q\n")
    assert (left.exit_code, left.stderr) == (0, "")


@pytest.mark.parametrize("template", ["solo", "multiplayer"])
def test_a_new_game_passes_its_tests_and_check(truetick, tmp_path, template):
    assert truetick("new", "star party", "--template", template).exit_code == 0
    folder = tmp_path / "star party"
    for name, test in runpy.run_path(str(folder / "test_star_party.py")).items():
        if name.startswith("test_"):
            test()
    assert Match(folder).build.manifest["title"] == "Star Party"
    assert truetick("check", folder, "--ticks", 100, "--matches", 2).exit_code == 0


def test_new_overwrites_nothing(truetick, tmp_path):
    (tmp_path / "game.py").write_text("mine")
    for target in (".", "game.py"):
        result = truetick("new", target)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert (tmp_path / "game.py").read_text() == "mine"


def test_check_saves_a_crash_that_pdb_can_open(truetick, write_game, tmp_path):
    source = """
        class Mine(Game):
            def update(self):
                lives = [1, 2, 3]
                if self.players[0].held("fire"):
                    print(lives[3])
    """
    folder = write_game(source)
    result = truetick("check", folder, "--json")
    (fault,) = json.loads(result.stdout)["faults"]
    assert (result.exit_code, fault["kind"]) == (1, "crash")
    assert "print(lives[3])" in fault["detail"]
    with pytest.raises(ValueError, match="IndexError"):
        verify(folder, (tmp_path / fault["replay"]).read_bytes())
    debugged = truetick("verify", folder, fault["replay"], "--pdb", input="p sum(lives) * 7\nq\n")
    assert "(Pdb) 42" in debugged.stdout


@pytest.mark.parametrize(
    ("statement", "kind", "detail"),
    [
        ("game.coins[0] += 1", "view", "coins[0]: 5 != 6"),
        ("print(game.coins[1])", "crash", "Index"),
    ],
)
def test_check_finds_a_faulty_view(write_game, statement, kind, detail):
    folder = write_game(
        "class Mine(Game):\n    def __init__(self): self.coins = [5]",
        view=f"from truetick import View\nclass V(View):\n def draw(self, game, c): {statement}",
    )
    (report,) = check_game(folder, 1, 30)
    assert (report.fault.kind, detail in report.fault.detail) == (kind, True)


def test_check_names_the_tick_and_field_of_a_divergence(write_game, monkeypatch):
    source = """
        class Mine(Game):
            def __init__(self):
                self.hp = [0]
            def update(self):
                if self.tick == 37:
                    self.hp[0] = {}
    """
    compare = passes.compare

    def against_an_edit(compiled, plain, *rest):
        write_game(source.format(15))
        compare(compiled, plain, *rest)

    monkeypatch.setattr(passes, "compare", against_an_edit)
    (report,) = check_game(write_game(source.format(12)), 1, 90)
    assert str(report.fault).startswith("divergence at tick 37: game.hp[0]: 12 != 15")


@pytest.mark.parametrize(
    "game",
    [*bundled_games(), *sorted(EXAMPLES.glob("*/game.py"))],
    ids=lambda game: game if isinstance(game, str) else game.parent.name,
)
def test_our_games_pass_check(game):
    assert [report.fault for report in check_game(game, 2, 200)] == [None, None]
