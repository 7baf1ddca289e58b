"""Runs the manual's examples. A block's first line names its file, and may say "continued"."""

import re
import runpy
from pathlib import Path

import pytest

import truetick
from truetick.sim.check import check_game

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"```(?:python|xml)\n(?:#|<!--) ([\w/.]+)(, continued)?.*\n((?s:.*?))```")


@pytest.mark.parametrize("page", ["tutorial.md", "testing.md", "from-pygame.md", "drawing.md"])
def test_every_example_runs(page, tmp_path):
    text = (DOCS / page).read_text()
    assert len(BLOCK.findall(text)) == len(re.findall(r"```(python|xml)", text)) > 0
    for section in text.split("\n## "):
        written = []
        for name, continued, source in BLOCK.findall(section):
            written.append(path := tmp_path / name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text((path.read_text() if continued else "") + source)
        for folder in {path.parent for path in written if path.name in ("game.py", "view.py")}:
            assert [report.fault for report in check_game(folder, 1, 60)] == [None]
        for path in written:
            if path.name.startswith("test_"):
                (test,) = [v for k, v in runpy.run_path(str(path)).items() if k[:5] == "test_"]
                test()


def test_every_public_name_loads_and_is_on_the_api_page():
    page = (DOCS / "api.md").read_text()
    names = truetick.__all__
    assert len(names) > 50
    assert all(getattr(truetick, name) is not None for name in names)
    assert [name for name in names if not re.search(rf"`@?{name}\b", page)] == []
