"""What someone who knows pygame writes first either works, or is told what to write instead."""

import pytest
from typer.testing import CliRunner

from truetick.cli.app import app
from truetick.engine.view.paint import css
from truetick.sim.check import check_game
from truetick.testing import Match, ProgramError

IMPORTS = "from truetick import Control, Rect, Vec2, View, bot, ui\n"
HABITS = """
class Mine(Game):
    seats = (1, 2)

    def __init__(self):
        self.at = Vec2(1, 2) + (3, 4) - (1, 1)
        self.box = Rect(0, 0, 10, 20).placed(right=50, top=5)
        self.kept = self.box.placed(center=Vec2(99, -9)).clamped(Rect(0, 0, 100, 100))
        self.facts = [self.at[1], self.at.distance_to((0, 1)), self.box.contains((45, 5))]
        self.add_bot(eager)

    @command
    def add(self, player, points: int):
        player.score += points

@bot
def eager(game, player, pad):
    pad.send("add", 2)

class Screen(View):
    background = (20, 30, 60)

    def draw(self, game, screen):
        screen.rect(*game.box, (90, 160, 90), stroke=(0, 0, 0, 128))
        screen.circle(*game.at, 8, "gold")
        screen.text(self.me.score, 10, 10, (255, 255, 255))
"""


def test_tuples_boxes_and_names_work(write_game):
    folder = write_game(IMPORTS + HABITS)
    match = Match(folder)
    match.advance(3)
    game = match.game
    assert (list(game.box), list(game.kept)) == ([40, 5, 10, 20], [90, 0, 10, 20])
    assert (list(game.at), game.facts, match.scores) == ([3, 5], [5, 5, True], [0, 6])
    assert [report.fault for report in check_game(folder, 1, 10)] == [None]


def test_a_tuple_is_a_colour():
    paints = [(255, 0, 16), (1, 2, 3, 128), "red"]
    assert [css(paint) for paint in paints] == ["#ff0010ff", "#01020380", "red"]


def test_a_bot_that_does_not_exist_is_not_seated(write_game):
    with pytest.raises(ProgramError, match="egar is not among the game's bots: eager"):
        Match(write_game(IMPORTS + HABITS.replace("(eager)", "('egar')")), engine="python")


DRAW = "def draw(self, game, canvas): "
BUTTON = "def hud(self, game): return ui.row(None, ui.button('Go', on_click={}))"


@pytest.mark.parametrize(
    ("rules", "view", "status", "advice"),
    [
        ("seats = 2", "pass", 2, "as in (2, 2)"),
        ("controls = [Control('a', 'Space')]", "pass", 2, "a list of keys"),
        ("controls = [Control('a', ['K_LEFT'])]", "pass", 2, "mean 'ArrowLeft'?"),
        ("def update(self, dt): pass", "pass", 2, "`def update(self)`. The seconds"),
        ("def update(self): self.box.right = 3", "pass", 2, "box.placed(right="),
        ("def update(self): self.box.colliderect(self.box)", "pass", 2, "Use `overlaps`"),
        ("pass", "def draw(self, screen): pass", 2, "`def draw(self, game, canvas)`"),
        ("pass", DRAW + "canvas.rect(game.box, 'red')", 2, "canvas.rect(*box"),
        ("pass", "def draw(self, game, screen): screen.sprite('hero', 1, 2)", 2, "named 'hero'"),
        ("pass", "def key_down(self, key): print(key == 'space')", 2, "mean 'Space'?"),
        ("pass", "def hud(self, game): return [ui.text(1)]", 1, "ui.screen(...)"),
        ("pass", BUTTON.format("self.send(game.roll)"), 1, "sends a command in every frame"),
        ("pass", BUTTON.format("lambda: game.roll(self.me)"), 1, "changed the game, game.rolls"),
        ("pass", "def pointer_down(self, at): self.game.rolls = 7", 1, " != 7"),
    ],
)
def test_check_says_what_to_write(write_game, monkeypatch, tmp_path, rules, view, status, advice):
    source = f"""
        {IMPORTS}
        class Mine(Game):
            {rules}
            def __init__(self): self.box, self.rolls = Rect(0, 0, 1, 1), 0
            @command
            def roll(self, player): self.rolls += 1
        class Screen(View):
            {view}
    """
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["check", str(write_game(source)), "--ticks", "200"])
    assert (result.exit_code, advice in result.output) == (status, True), result.output


def test_a_game_with_no_view_and_a_game_run_as_a_script_are_explained(write_game):
    folder = write_game("class Mine(Game):\n    def draw(self, screen): pass")
    checked = CliRunner().invoke(app, ["check", str(folder), "--ticks", "2"])
    assert (checked.exit_code, "no View class" in checked.output) == (0, True)
    run = CliRunner().invoke(app, ["run", str(folder / "game.py")])
    assert (run.exit_code, "truetick dev" in run.output) == (2, True)
