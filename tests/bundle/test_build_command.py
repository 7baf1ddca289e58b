import json
import shutil

import pytest
from typer.testing import CliRunner

from tests.browser.display import PROBE
from truetick.cli.app import app


def build(*arguments, game=PROBE):
    return CliRunner().invoke(app, ["build", str(game), *map(str, arguments)])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_site_has_only_what_its_game_needs_and_nothing_of_this_machine(tmp_path):
    report = json.loads(build("-o", tmp_path, "--json").stdout)
    files = contents(tmp_path)
    assert report["files"]["index.html"]["bytes"] == len(files["index.html"])
    assert not [name for name in files if name.startswith(("gl-", "net-", "dev-", "session-"))]
    for secret in (str(PROBE.parents[3]).encode(), b"/dev/inspect", b"self.divisor"):
        assert not [name for name, data in files.items() if secret in data]


def test_a_rebuild_replaces_its_own_files_and_leaves_others(tmp_path):
    game, site = shutil.copytree(PROBE, tmp_path / "probe"), tmp_path / "site"
    build("-o", site, game=game)
    first = contents(site)
    (site / "CNAME").write_text("example.com")
    (game / "assets" / "style.css").write_text("b { color: red }")
    assert build("-o", site, game=game).exit_code == 0
    assert len(list(site.glob("*.pack"))) == 1
    assert contents(site).keys() - first.keys() == {"CNAME", next(site.glob("*.pack")).name}


@pytest.mark.parametrize(
    ("output", "flags"),
    [("", []), ("", ["--android"]), ("index.html", []), ("index.html", ["--single-file"])],
)
def test_it_overwrites_nothing_of_the_authors(tmp_path, output, flags):
    (tmp_path / "index.html").write_text("mine")
    result = build("-o", tmp_path / output, *flags)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert contents(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--server", "example.com"], "--server takes an address"),
        (["--server", "https://example.com:port"], "--server takes an address"),
        (["--zip", "--android"], "Choose one of"),
        (["--android", "--app-id", "My App"], "is no app id"),
    ],
)
def test_a_wrong_call_says_why(tmp_path, flags, reason):
    result = build("-o", tmp_path, *flags)
    assert result.exit_code == 2
    assert reason in result.stderr
    assert not contents(tmp_path)
