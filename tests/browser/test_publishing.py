import json
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from bench.measure import node
from tests.browser.display import PROBE
from tests.browser.sites import folder_server
from truetick.cli.app import app


def build(game, *arguments):
    result = CliRunner().invoke(app, ["build", str(game), *map(str, arguments)])
    assert result.exit_code == 0, result.output


def play(page, url):
    page.goto(url)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".hud")).to_contain_text("shots=0")
    page.keyboard.press("Space")
    expect(page.locator(".hud")).to_contain_text("shots=1")


def test_a_single_file_plays_from_a_disk(page, tmp_path):
    file = tmp_path / "my probé.html"
    build(PROBE, "--single-file", "-o", file)
    page.context.set_offline(True)
    play(page, file.as_uri())
    assert page.title() == "Probe <b>&"


def test_a_zip_plays_from_any_folder(page, tmp_path, serve_folder):
    build(PROBE, "-o", tmp_path / "probe.zip")
    zipfile.ZipFile(tmp_path / "probe.zip").extractall(tmp_path / "html" / "123")
    play(page, f"{serve_folder(tmp_path)}/html/123/index.html")


def test_an_update_never_mixes_two_builds(new_page, tmp_path):
    game, site = shutil.copytree(PROBE, tmp_path / "probe"), tmp_path / "site"
    build(game, "-o", site)
    page = new_page(service_workers="allow")
    with folder_server(site) as url:
        play(page, url)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        source = game / "game.py"
        source.write_text(source.read_text().replace("x={game.x}", "new={game.x}"))
        build(game, "-o", site)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        play(page, url)
        expect(page.locator(".hud")).to_contain_text("new=0")
    # The server is gone. Whichever build was kept, it must be whole.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    play(page, url)


def test_an_apps_pages_use_a_server_on_another_origin(page, tmp_path, serve_folder, arcade):
    origin = serve_folder(tmp_path)
    server = arcade(PROBE, "--allow-origin", origin)
    build(PROBE, "--android", "--server", server, "-o", tmp_path / "app")
    play(page, f"{origin}/app/www/")
    page.get_by_role("button", name="End", exact=True).click()
    expect(page.locator(".tt-card")).to_contain_text("Verified · Rank 1")
    board = page.request.get(f"{server}/api/games/probe/leaderboard").json()
    assert [entry["score"] for entry in board["entries"]] == [10]
    page.goto(f"{origin}/app/www/?room=FAR")
    page.wait_for_function("() => window.truetick?.confirmedTick > 10")


@pytest.mark.long
def test_capacitor_accepts_the_android_project(tmp_path, monkeypatch):
    build(PROBE, "--android", "--app-id", "com.example.probe", "-o", tmp_path)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "node").symlink_to(node())
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    for command in ("npm install", "npx cap add android", "npx cap sync"):
        subprocess.run(command.split(), cwd=tmp_path, check=True, timeout=600)
    main = tmp_path / "android/app/src/main"
    assert (main / "assets/public/index.html").is_file()
    assert (main / "AndroidManifest.xml").read_text().count('scheme="com.example.probe"') == 1
    plugins = json.loads((main / "assets/capacitor.plugins.json").read_text())
    assert {plugin["pkg"] for plugin in plugins} == {"@capacitor/app", "@capacitor/browser"}
