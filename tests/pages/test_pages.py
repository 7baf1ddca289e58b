"""The arcade's documents and files, over HTTP."""

import json
import re

import httpx
import pytest

from tests.server.harness import Server

TITLE = '</script></title><b>"Café" & co'
GAME = f"""
from truetick import Game

class Odd(Game):
    title = {TITLE!r}
    description = title
"""
PLAY = "/play/caf%C3%A9%20game"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "café game"
    folder.mkdir()
    (folder / "game.py").write_text(GAME, encoding="utf-8")
    server = Server(folder.parent / "data", folder)
    with server, httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


def linked_files(client):
    return re.findall(r'(?:src|href)="(/(?:static|builds)/[^"]+)"', client.get(PLAY).text)


@pytest.mark.parametrize("path", ["/", PLAY])
def test_a_title_stays_text(client, path):
    html = client.get(path).text
    assert "<b>" not in html
    data = json.loads(re.search(r'id="page">(.*?)</script>', html)[1])
    assert data["games"][0]["title"] == TITLE


def test_a_page_runs_only_its_own_scripts(client):
    first, second = client.get(PLAY), client.get(PLAY)
    policy = first.headers["content-security-policy"]
    assert not re.search(r"'unsafe-(inline|eval)'|https:|\*", policy)
    assert re.search(r"'nonce-(.+?)'", policy)[1] in first.text
    assert second.headers["content-security-policy"] != policy
    assert "pagead" not in first.text


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, br", "br"), ("GZIP", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("identity", None)],
)
def test_pages_and_files_are_compressed_as_the_client_allows(client, accepted, encoding):
    for path in [PLAY, *(file for file in linked_files(client) if not file.endswith(".png"))]:
        response = client.get(path, headers={"Accept-Encoding": accepted}).raise_for_status()
        assert response.headers.get("content-encoding") == encoding
        assert "Accept-Encoding" in response.headers["vary"]


def test_files_are_cached_for_good_and_pages_are_not(client):
    assert client.get(PLAY).headers["cache-control"] == "no-cache"
    files = linked_files(client)
    assert any(file.endswith(".wasm") for file in files)
    for file in files:
        headers = client.head(file).headers
        assert "immutable" in headers["cache-control"]
        assert client.get(file, headers={"If-None-Match": headers["etag"]}).status_code == 304


def test_a_game_can_be_installed(client):
    manifest = client.get(f"{PLAY}/manifest.webmanifest").json()
    assert manifest["start_url"] == PLAY
    assert all(client.get(icon["src"]).status_code == 200 for icon in manifest["icons"])
    worker = client.get(f"{PLAY}/sw.js").text
    assert all(file in worker for file in linked_files(client) if not file.endswith(".png"))


@pytest.mark.parametrize(
    "path", ["/nope", "/play/nope", "/replay/nope", "/replay/%00", "/replay/%E9%9B%AA"]
)
def test_a_wrong_address_gets_a_page_that_says_so(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert '"page":"missing"' in response.text


@pytest.mark.parametrize(
    "path",
    ["/static/nope.js", "/static/%2E%2E", "/static/%00", "/builds/0/game.json", "/builds/%00/a"],
)
def test_a_wrong_file_is_an_error_of_the_usual_shape(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert response.json()["error"]["message"]
