"""From a key press to the leaderboard."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from truetick.sim.build import build_game
from truetick.testing import Match, verify

WEB = Path(__file__).parents[2] / "web"
FIRST_LOAD_BYTES = 150_000

# The page's own host, with no page around it.
REPLAYER = """
import { Instance } from "./player/instance.ts";
import { Rules } from "./player/rules.ts";

globalThis.replay = (wasm, replay) => {
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  const body = new Uint8Array(replay);
  const reader = new Instance(module, 0);
  const setup = reader.text("replay_header", body);
  const rules = new Rules(new Instance(module, JSON.parse(setup).seed));
  rules.start(setup);
  rules.advance(reader.bytes("replay_log", body));
  return [rules.tick, rules.status().scores, rules.hash()];
};
"""
# Safari's engine, as a shell, has no text codecs.
JSC_CODECS = """
globalThis.TextEncoder = class {
  encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text)), (c) => c.charCodeAt(0));
};
globalThis.TextDecoder = class {
  decode(bytes) { return decodeURIComponent(escape(String.fromCharCode(...bytes))); }
};
"""


@pytest.fixture(scope="module")
def url(arcade):
    return arcade("orbit")


def start(page, url):
    page.goto(f"{url}/play/orbit")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => window.truetick?.tick > 0")


def shoot_until_a_rock_breaks(page):
    page.keyboard.down("Space")
    while not page.evaluate("truetick.status().scores[0]"):
        for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key, delay=60)
    page.keyboard.up("Space")


def is_verdict(response):
    return response.url.endswith("/replay") and response.ok


def assert_agreed(seen, answer):
    assert seen["scores"][0] > 0
    assert [answer[key] for key in ("score", "ticks", "hash")] == [
        seen["scores"][0],
        seen["tick"],
        seen["hash"],
    ]


def test_the_server_gets_the_browsers_score_and_hash_from_real_keys(page, url):
    start(page, url)
    shoot_until_a_rock_breaks(page)
    page.keyboard.press("Escape")
    seen = page.evaluate("truetick.status()")
    with page.expect_response(is_verdict) as verdict:
        page.get_by_role("button", name="Quit").click()
    assert_agreed(seen, verdict.value.json())


@pytest.mark.long
def test_a_whole_match_reaches_the_leaderboard(page, url):
    start(page, url)
    shoot_until_a_rock_breaks(page)
    with page.expect_response(is_verdict, timeout=600_000) as verdict:
        pass
    seen = page.evaluate("truetick.status()")
    assert seen["finished"]
    assert_agreed(seen, verdict.value.json())
    expect(page.locator(".tt-card")).to_contain_text("Verified")
    expect(page.locator("tr[aria-current=true]")).to_contain_text(f"{seen['scores'][0]:,}")


def test_the_first_load_is_small(page, url):
    sizes = []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    devtools.send("Network.enable")
    start(page, url)
    page.wait_for_function("() => truetick.tick > 60")
    assert len(gzip.compress(build_game("orbit").wasm)) < sum(sizes) <= FIRST_LOAD_BYTES


def test_one_replay_has_one_hash_under_wasmtime_chromium_and_jsc(page, tmp_path):
    match = Match("orbit", seed=7)
    match.bot(0)
    match.advance(3600)
    result = verify("orbit", match.replay())
    expected = [result.tick, result.scores, result.hash]
    assert result.scores[0] > 0

    esbuild = [WEB / "node_modules/.bin/esbuild", "--bundle"]
    host = subprocess.check_output(esbuild, input=REPLAYER, cwd=WEB, text=True)
    wasm, body = build_game("orbit").wasm, gzip.decompress(match.replay())
    call = f"replay({list(wasm)}, {list(body)})"
    page.add_script_tag(content=host)
    assert page.evaluate(call) == expected

    script = tmp_path / "replay.js"
    script.write_text(f"{JSC_CODECS}{host}print(JSON.stringify({call}))")
    assert json.loads(subprocess.check_output(["jsc", script])) == expected


def test_it_installs_and_starts_offline_as_practice(new_page, url):
    page = new_page(service_workers="allow")
    page.goto(f"{url}/play/orbit")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    devtools = page.context.new_cdp_session(page)
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    devtools.send("Network.clearBrowserCache")
    page.context.set_offline(True)
    start(page, url)
    expect(page.get_by_text("This match is practice")).to_be_visible()
