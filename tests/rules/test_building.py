import codecs

import pytest

from tests.rules import CATCH, WORKSHOP
from truetick.compiler import CompileError
from truetick.sim.build import build_game
from truetick.testing import Match

DECLARATIONS = "from truetick import Axis, Board, Control, Item, Option, asset_text, tile_map\n"


def test_a_bare_game_has_defaults(write_game):
    manifest = build_game(write_game("class Bare(Game): pass"), "python").manifest
    assert (manifest["title"], manifest["size"], manifest["seats"]) == ("Bare", [800, 600], [1, 1])
    assert [control["name"] for control in manifest["controls"]][-1] == "fire"
    assert [board["id"] for board in manifest["boards"]] == ["score"]


@pytest.mark.parametrize(
    ("body", "line", "reason"),
    [
        ("seats = (2, 1)", 5, "`seats` must be the least and the most"),
        ("size = 800", 5, "pair of numbers"),
        ("tick_rate = 0.5", 5, "an int from 1 to 240"),
        ("controls = ['left']", 5, "a list of Control"),
        ("controls = [Control('a'), Control('a')]", 5, "'a' is there twice"),
        ("controls = [Axis('x', negative='lift')]", 5, "names 'lift'"),
        ("items = [Item('a', 'A', price={'gold': 1})]", 5, "names 'gold'"),
        ("items = [Item('a', 'A', kind='hat')]", 5, "not 'hat'"),
        ("options = [Option('n', [1, 2], default=3)]", 5, "defaults among their values"),
        ("boards = [Board('b', 'B', options={'mode': 'x'})]", 5, "mode='x' is none"),
        ("save_format = dict", 5, "must be a dataclass"),
        ("@command\n    def go(self, player, where): pass", 6, "`where` needs an annotation"),
        ("@command\n    def go(self, player, x: dict[str, int]): pass", 6, "cannot be sent"),
        ("@command\n    def go(self): pass", 6, "takes the player"),
        ("def __init__(self, screen): pass", 5, "takes no arguments"),
        ("pass\nclass Other(Game): pass", 6, "Mine and Other both extend Game"),
        ("pass\nimport towers", 6, "no module 'towers'"),
        ("pass\nimport pygame", 6, "Draw with a `View`"),
        ("pass\nfrom truetick import Sprite", 6, "Sprite"),
        ("def __init__(self): self.players = {}", 5, "the engine's list"),
        ("speed = 1 / 0", 5, "ZeroDivisionError"),
        ("def update(self)", 5, "expected ':'"),
        ("plan = asset_text('level.txt')", 5, "no asset is named 'level.txt'"),
        ("def update(self): tile_map('cave')", 5, "no Tiled map is named 'cave'"),
    ],
)
def test_a_mistake_gets_its_line_and_reason(write_game, body, line, reason):
    with pytest.raises(CompileError) as caught:
        build_game(write_game(f"{DECLARATIONS}class Mine(Game):\n    {body}\n"), "python")
    assert reason in str(caught.value)
    assert f"game.py:{line}:" in str(caught.value) and "^" in str(caught.value)


def test_a_wrong_folder_or_a_missing_class_says_so(tmp_path, write_game):
    with pytest.raises(CompileError, match=r"has no game\.py.*orbit"):
        build_game(tmp_path)
    with pytest.raises(CompileError, match="no Game class"):
        build_game(write_game("x = 1"))
    with pytest.raises(CompileError, match=r"Rename .*View\.py to view\.py"):
        build_game(write_game("class Mine(Game): pass", View=""))


def test_a_main_loop_of_the_authors_own_is_stopped(write_game, monkeypatch):
    monkeypatch.setattr("truetick.sim.survey.IMPORT_SECONDS", 0.3)
    with pytest.raises(CompileError, match="does not end"):
        build_game(write_game("while True: pass"))


def test_files_as_windows_saves_them_give_the_same_match(tmp_path, engine):
    folder = tmp_path / "Mes Jeux é" / "workshop"
    (folder / "Assets").mkdir(parents=True)
    source = (WORKSHOP / "game.py").read_bytes().replace(b"\n", b"\r\n")
    (folder / "game.py").write_bytes(codecs.BOM_UTF8 + source)
    (folder / "Assets/Level1.TXT").write_bytes(codecs.BOM_UTF8 + b"wall\nfloor\n")
    ours, theirs = Match(WORKSHOP, engine=engine), Match(folder, engine=engine)
    assert theirs.game.plan == ours.game.plan
    assert (theirs.build.id, theirs.hash) == (ours.build.id, ours.hash)


def test_an_edit_to_any_module_makes_a_new_build(write_game, engine):
    source = """
        import rules
        class Mine(Game):
            def update(self):
                self.players[0].score = rules.POINTS
    """
    for points in (3, 4):
        match = Match(write_game(source, rules=f"POINTS = {points}"), engine=engine)
        match.advance(1)
        assert match.scores == [points]


def test_an_unchanged_game_is_built_once():
    assert build_game(CATCH, "python") is build_game(str(CATCH / "game.py"), "python")
