"""Rooms in Chromium, through a proxy that adds 150 ms to each round trip."""

import json

import pytest
from playwright.sync_api import expect

from tests.net.orders import TALLY
from tests.rooms.proxy import DelayingProxy
from tests.rooms.races import END_AS_ONE_SITS
from tests.server.harness import Server
from tests.server.processes import eventually

SMALL = {"viewport": {"width": 640, "height": 480}}

# Once `window.plant` is set, this page alone is told that seat 0 has dropped.
TAMPER = """
const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(listener) {
    set.call(this, (event) => {
      const bytes = typeof event.data === "string" ? [] : new Uint8Array(event.data);
      if (!window.plant || bytes[0] !== 3) return listener(event);
      window.plant = false;
      listener({data: new Uint8Array([3, 4, 0, ...bytes.subarray(1)]).buffer});
    });
  },
});
"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), "picnic", TALLY) as server:
        yield server


@pytest.fixture
def proxy(server):
    with DelayingProxy(server.port, 0.15) as proxy:
        yield proxy


@pytest.fixture
def enter(proxy, new_page):
    def enter(game, code):
        page = new_page(**SMALL)
        page.add_init_script(TAMPER)
        page.goto(f"{proxy.url}/play/{game}?room={code}")
        wait(page, "window.truetick?.confirmedTick > 0")
        return page

    return enter


def wait(page, condition):
    # The page's policy forbids the `eval` that `wait_for_function` polls with.
    return eventually(lambda: page.evaluate(condition))


def agree(*pages):
    """Waits for a tick that all have yet to reach, and compares their hashes of it."""
    tick = max(page.evaluate("truetick.tick") for page in pages) // 60 * 60 + 120
    assert len({wait(page, f"truetick.hashAt({tick})") for page in pages}) == 1


def test_two_players_and_a_late_joiner_agree_and_a_desync_is_repaired(enter, server):
    ann, bob = enter("picnic", "AGREE"), enter("picnic", "AGREE")
    for step in range(6):
        for page in (ann, bob):
            page.keyboard.press("Digit1")
            page.mouse.click(150 + 50 * step, 150 + 30 * step)
    cat = enter("picnic", "AGREE")
    cat.mouse.move(300, 200, steps=10)
    agree(ann, bob, cat)
    assert all(cat.evaluate("truetick.status().commands")[:2])
    assert [page.evaluate("truetick.desyncs") for page in (ann, bob, cat)] == [0, 0, 0]

    bob.evaluate("window.plant = true")
    [path] = eventually(lambda: list((server.data / "reports").glob("*-desync.json")))
    report = json.loads(eventually(path.read_text))
    assert (report["seat"], report["exact"]) == (1, True)
    assert report["difference"].endswith("players[0].connected: True != False")
    agree(ann, bob, cat)
    assert [page.evaluate("truetick.desyncs") for page in (ann, bob, cat)] == [0, 1, 0]


def test_a_lost_connection_a_hidden_tab_and_a_restart(enter, proxy, server):
    ann, bob = enter("tally", "ROUGH"), enter("tally", "ROUGH")
    expect(ann.get_by_role("button", name="Room ROUGH")).to_contain_text(" ms")
    ann.keyboard.down("ArrowRight")
    proxy.cut()
    bob.keyboard.press("Space")
    agree(ann, bob)

    bob.evaluate(SET_HIDDEN, True)
    wait(ann, f"truetick.confirmedTick > {bob.evaluate('truetick.tick') + 90}")
    bob.evaluate(SET_HIDDEN, False)
    agree(ann, bob)

    server.stop()
    expect(ann.get_by_role("button", name="Room ROUGH")).to_contain_text("Reconnecting")
    server.start()
    agree(ann, bob)
    assert [page.evaluate("truetick.desyncs") for page in (ann, bob)] == [0, 0]


def test_one_who_sits_down_as_the_match_ends_plays_the_next(new_page, tmp_path):
    with Server(tmp_path, TALLY, prelude=END_AS_ONE_SITS) as server:
        ann, bob = new_page(**SMALL), new_page(**SMALL)
        for page in (ann, bob):
            page.goto(f"{server.url}/play/tally?room=LATE")
            wait(page, "window.truetick?.confirmedTick > 0")
        ann.get_by_role("button", name="Play again").click()
        wait(bob, "truetick.status().seats.length == 2")
