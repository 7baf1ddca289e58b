"""Adverts, with a stand-in on this machine for Google's script."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import CONTEST, Visitor
from tests.server.harness import Server

STAND_IN = """
window.adsbygoogle = {
  push(command) {
    if (command.type) {
      command.beforeAd();
      window.closeAd = () => (command.afterAd(), command.adBreakDone());
    } else if (!command.preloadAdBreaks) {
      const unit = document.querySelector("ins.adsbygoogle");
      unit.textContent = `Advert ${unit.dataset.adClient} ${unit.dataset.adSlot}`;
    }
  },
};
"""
TICKS_IN_20_FRAMES = """async () => {
    const first = truetick.tick;
    for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
    return truetick.tick - first;
}"""


@pytest.fixture
def server(tmp_path, serve_folder):
    (tmp_path / "ads").mkdir()
    (tmp_path / "ads/ads.js").write_text(STAND_IN)
    script = serve_folder(tmp_path / "ads").rstrip("/") + "/ads.js"
    flags = ["--adsense-client", "ca-pub-1", "--adsense-slot", "2", "--adsense-script", script]
    with Server(tmp_path / "data", CONTEST, *flags) as server:
        yield server


def start_long_match(page, server):
    visitor = Visitor(page, f"{server.url}/play/contest")
    page.get_by_label("Length").select_option(label="Length: Long")
    visitor.click("Play")
    return visitor


def test_a_banner_keeps_its_distance_and_a_break_holds_the_game(page, server):
    # Google's script is open to every origin, and so must its stand-in be.
    cors = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
    page.route("**/ads.js?*", lambda route: route.fulfill(response=route.fetch(), headers=cors))
    visitor = start_long_match(page, server)
    banner = page.get_by_text("Advert ca-pub-1 2")
    expect(banner).to_be_in_viewport()
    stage = page.get_by_role("main").bounding_box()
    assert banner.bounding_box()["y"] >= stage["y"] + stage["height"] + 150
    visitor.click("Take a break")
    page.wait_for_function("() => window.closeAd !== undefined")
    assert page.evaluate(TICKS_IN_20_FRAMES) == 0
    page.evaluate("closeAd()")
    assert page.evaluate(TICKS_IN_20_FRAMES) > 0


def test_the_game_goes_on_when_the_script_is_blocked(page, server):
    page.route("**/ads.js?*", lambda route: route.abort())
    start_long_match(page, server).click("Take a break")
    assert page.evaluate(TICKS_IN_20_FRAMES) > 0
    expect(page.locator(".banner")).to_be_hidden()
