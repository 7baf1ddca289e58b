"""Each bundled game starts in Firefox. Playwright cannot drive Debian's, so this speaks BiDi."""

import base64
import itertools
import json
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.server.harness import Server
from tests.server.processes import eventually
from truetick.sim.folder import bundled_games

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.long, pytest.mark.skipif(not FIREFOX, reason="needs Firefox")]

# Every name leads to loopback, so Firefox's own services reach nothing.
PREFERENCES = (
    'user_pref("network.dns.forceResolve", "127.0.0.1");user_pref("network.proxy.type", 0);'
)
PRESS_PLAY = "document.querySelector('.tt-main')?.click(), window.truetick?.tick > 60"


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.id = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def evaluate(self, code):
        options = {"target": {"context": self.id}, "awaitPromise": True, "userActivation": True}
        return self.call("script.evaluate", expression=code, **options)["result"].get("value")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(PREFERENCES)
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT) as firefox:
        try:
            address = profile / "WebDriverBiDiServer.json"
            eventually(lambda: address.exists() and address.read_text())
            url = f"ws://127.0.0.1:{json.loads(address.read_text())['ws_port']}/session"
            with connect(url, max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()


@pytest.mark.parametrize("game", bundled_games())
def test_it_starts(tab, game, tmp_path):
    with Server(tmp_path, game) as server:
        tab.errors.clear()
        url = f"{server.url}/play/{game}"
        tab.call("browsingContext.navigate", context=tab.id, url=url, wait="complete")
        eventually(lambda: tab.evaluate(PRESS_PLAY) or tab.errors)
        picture = tab.call("browsingContext.captureScreenshot", context=tab.id)["data"]
        (tmp_path / "screen.png").write_bytes(base64.b64decode(picture))
        tab.call("browsingContext.navigate", context=tab.id, url="about:blank", wait="complete")
    assert tab.errors == []
