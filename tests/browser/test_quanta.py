"""Quanta by touch, from the first string to a second device."""

import io
import re

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.display import Display
from tests.browser.visitor import Visitor

FIRST_LOAD_BYTES = 500_000
MENU = "Levels, store and elements"
CATCH_PIXELS = 30


@pytest.fixture(scope="module")
def url(arcade):
    return arcade("quanta") + "/play/quanta"


class Phone(Visitor):
    """Frames come only when asked for, so a busy machine cannot make a string rest and break."""

    def __init__(self, new_page, url):
        page = new_page(phone=True, device_scale_factor=1, reduced_motion="reduce")
        self.display = Display(page, "about:blank")
        self.devtools = page.context.new_cdp_session(page)
        super().__init__(page, url)

    def until(self, locator):
        for _ in range(600):
            if locator.count():
                return locator
            self.display.frames(1, hertz=10)
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{locator} never came. The game shows: {self.display.hud}")

    def press(self, name):
        self.until(self.page.locator(".tt-player").get_by_role("button", name=name)).first.tap()
        self.display.frames(2)

    def touch(self, kind, *point):
        points = [{"x": point[0], "y": point[1]}] if point else []
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def sweep(self):
        """One string, to and fro across the whole field."""
        box = self.page.locator(".hud").bounding_box()
        sides = [box["x"] + 20, box["x"] + box["width"] - 20]
        rows = range(int(box["y"]) + 140, int(box["y"] + box["height"]) - 20, CATCH_PIXELS)
        self.touch("touchStart", sides[0], rows[0])
        for y in rows:
            for x in sides:
                self.touch("touchMove", x, y)
            sides.reverse()
        self.display.frames(1)
        self.touch("touchEnd")

    def win_level_one(self):
        self.press("Play")
        self.until(self.page.get_by_text("Drag a string through the photons"))
        for _ in range(6):
            self.display.frames(7, hertz=10)
            if self.page.evaluate("truetick.status().finished"):
                break
            self.sweep()
            self.display.frames(15, hertz=10)
        self.until(self.page.get_by_text("Verified and saved"))

    def wallet(self):
        return [int(amount) for amount in self.page.locator(".wallet .amount").all_inner_texts()]

    def picture(self):
        shot = self.page.locator(".tt-layers").screenshot(style=".hud, .tt-bar { display: none }")
        return Image.open(io.BytesIO(shot)).convert("RGB")


def test_a_win_by_touch_earns_energy_and_an_element_that_a_second_device_has(new_page, url):
    first = Phone(new_page, url)
    first.win_level_one()
    expect(first.page.locator(".results")).to_contain_text("In balance")
    expect(first.page.get_by_role("button", name="Hydrogen: Matter")).to_be_visible()
    energy = int(re.search(r"\+(\d+)", first.page.locator(".haul").inner_text())[1])
    assert energy > 10
    first.register("Lemaitre")
    first.page.close()

    second = Phone(new_page, url)
    second.sign_in("Lemaitre")
    expect(second.account_button).to_have_accessible_name("Account: Lemaitre")
    second.close_sheet()
    second.press(MENU)
    second.until(second.page.get_by_role("button", name="Play level 2"))
    assert second.wallet() == [energy, 2]
    second.press("Elements")
    expect(second.page.locator(".table button")).to_have_count(118)
    second.press("Hydrogen: Matter")
    expect(second.page.locator(".specimen")).to_contain_text("Number 1 · Nonmetal")


def test_a_booster_and_a_timed_bonus_are_bought_and_used(new_page, url):
    phone = Phone(new_page, url)
    page = phone.page
    phone.press(MENU)
    phone.press("Store")
    for item in ("Long Epoch", "Gravity Well charge"):
        phone.press(f"Buy {item} for 1 Closed Strings")
        phone.until(page.locator(".hud").get_by_text(f"{item} × 1"))
    assert phone.wallet() == [0, 0]
    phone.press("Levels")
    phone.press("Play level 1")
    expect(phone.until(page.locator(".clock"))).to_have_text("80")  # 60 without the booster
    phone.press("Gravity Well")
    expect(phone.until(page.locator(".bonus.running"))).to_have_text("12 s")

    phone.press("Pause")
    with page.expect_response(lambda reply: reply.url.endswith("/replay") and reply.ok):
        phone.press("Quit")
    with page.expect_response(lambda reply: reply.url.endswith("/profile")) as profile:
        phone.press(MENU)
    balances = profile.value.json()["balances"]
    assert [balances.get(item, 0) for item in ("long_epoch", "well", "strings")] == [0, 0, 0]


def test_the_first_load_is_small(new_page, url):
    sizes = []
    phone = Phone(new_page, "about:blank")
    phone.devtools.on("Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"]))
    phone.devtools.send("Network.enable")
    phone.page.goto(url)
    phone.press("Play")
    phone.until(phone.page.locator("canvas[data-layer=webgl]"))
    assert 200_000 < sum(sizes) <= FIRST_LOAD_BYTES


def test_sprites_and_bloom_come_back_with_a_lost_context(new_page, url):
    phone = Phone(new_page, url)
    phone.press(MENU)
    phone.press("Ranked")
    phone.display.frames(20, hertz=10)
    phone.display.frames(1, hertz=10_000)
    before = phone.picture()
    phone.page.evaluate("""async () => {
        const canvas = document.querySelector("canvas[data-layer=webgl]");
        const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const after = (type) => new Promise((done) => canvas.addEventListener(type, done));
        context.loseContext();
        await after("webglcontextlost");
        showFrames(1, 10000);
        await new Promise((done) => setTimeout(done));
        context.restoreContext();
        await after("webglcontextrestored");
    }""")
    phone.display.frames(2, hertz=10_000)
    assert min(ImageStat.Stat(before).stddev) > 15
    assert max(ImageStat.Stat(ImageChops.difference(before, phone.picture())).mean) < 1


def test_the_menus_and_the_hud_are_accessible(new_page, url):
    phone = Phone(new_page, url)
    phone.press(MENU)
    for name in ("Store", "Elements", "Hydrogen", "Back to the table", "Levels", "Play level 1"):
        phone.press(name)
        phone.until(phone.page.locator(".hud .ui-screen"))
        assert violations(phone.page, ".hud") == []
