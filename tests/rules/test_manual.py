"""Runs the manual's examples. A block's first line names its file, and may say "continued"."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

import truetick
from truetick.sim.check import check_game
from truetick.sim.folder import find_game
from truetick.sim.script import run_script

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"```(?:python|xml)\n(?:#|<!--) ([\w/.]+)(, continued)?.*\n((?s:.*?))```")


EVERY_PAGE = ["../README.md", *sorted(page.name for page in DOCS.glob("*.md"))]
PAGES = [page for page in EVERY_PAGE if "```python" in (DOCS / page).read_text()]


def test_every_link_leads_somewhere():
    for page in (DOCS / name for name in EVERY_PAGE):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_example_of_wrapping_compiles(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL)
    (tmp_path / "fnv.py").write_text(source)
    printed = []
    run_script(tmp_path / "fnv.py", printed.append)
    code = 0xCBF29CE484222325
    for byte in b"orbit":
        code = (code ^ byte) * 0x100000001B3
    assert "".join(printed) == f"{code & 0xFFFF}\n"


@pytest.mark.parametrize("page", [page for page in PAGES if page != "python.md"])
def test_every_example_runs(page, tmp_path):
    text = (DOCS / page).read_text()
    if page == "tiles.md":
        shutil.copytree(find_game("vale") / "assets", tmp_path / "stroll/assets")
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
