import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.display import PROBE
from tests.server.harness import TRUETICK
from tests.server.processes import Service


class Dev(Service):
    def command(self):
        return [*TRUETICK, "dev", self.folder / "probe", "--port", self.port]

    def edit(self, old, new):
        source = self.folder / "probe" / "game.py"
        source.write_text(source.read_text().replace(old, new))


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dev")
    shutil.copytree(PROBE, folder / "probe")
    with Dev(folder) as running:
        yield running


@pytest.fixture
def playing(page, dev):
    """A match in which two shots have been fired."""
    page.goto(f"http://127.0.0.1:{dev.port}")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("truetick.tick > 0")
    for count in (1, 2):
        page.keyboard.press("Space")
        expect(page.locator(".hud")).to_contain_text(f"shots={count}")
    return page


def test_time_can_be_stopped_stepped_and_scrubbed_and_the_state_read(playing):
    page = playing
    page.get_by_role("button", name="Stop").click()
    stopped = page.evaluate("truetick.status()")
    page.get_by_role("button", name="Step").click()
    assert page.evaluate("truetick.tick") == stopped["tick"] + 1
    page.get_by_label("Tick").fill("0")
    expect(page.locator(".hud")).to_contain_text("shots=0")
    page.get_by_label("Tick").fill(str(stopped["tick"]))
    assert page.evaluate("truetick.status()") == stopped

    page.get_by_role("button", name="game").click()
    expect(page.get_by_role("button", name="shots 2")).to_be_visible()
    with page.expect_response(
        lambda reply: '"boxes":true' in (reply.request.post_data or "")
    ) as seen:
        page.get_by_label("Hit boxes").check()
    assert seen.value.json()["boxes"] == [[0, 280, 10, 10]]


def test_two_players_sit_side_by_side(playing):
    page = playing
    page.get_by_role("button", name="2", exact=True).click()
    huds = page.locator(".hud")
    expect(huds).to_contain_text(["shots=0", "shots=0"])
    page.get_by_label("Lag").fill("100")
    page.locator(".tt-surface").last.click(position={"x": 200, "y": 500})
    page.keyboard.press("Space")
    expect(huds).to_contain_text(["heard=['fired 1']", "heard=['fired 1']"])


def test_a_save_keeps_the_place_and_errors_show_their_line(playing, dev):
    page = playing
    dev.edit("self.shots += 1", "self.shots += = 1")
    expect(page.locator(".problem")).to_contain_text("self.shots += = 1")
    dev.edit("self.shots += = 1", "self.shots += 5")
    expect(page.locator(".hud")).to_contain_text("shots=10")
    expect(page.locator(".problem")).to_be_hidden()
    page.get_by_role("button", name="Crash").click()
    expect(page.locator(".tt-card")).to_contain_text(
        "player.score = self.shots * 10 // self.divisor"
    )
