"""Dice on a phone, through Chromium's emulated sensors."""

from statistics import mean

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pixels import patches, pixels_where

FIRST_LOAD_BYTES = 450_000
WIDTH, HEIGHT = 320, 480
SENSORS = ["accelerometer", "linear-acceleration", "gyroscope"]
RESOURCES = "document.querySelector('[data-layer=webgl]').resources()"


@pytest.fixture(scope="module")
def url(arcade):
    return arcade("dice") + "/play/dice"


class Phone:
    def __init__(self, new_page, url):
        size = {"width": WIDTH, "height": HEIGHT}
        # Reading pixels hides the HUD with a style sheet, which the arcade's policy would refuse.
        page = new_page(phone=True, viewport=size, device_scale_factor=1, bypass_csp=True)
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self.sizes = []
        self.devtools.on(
            "Network.loadingFinished", lambda done: self.sizes.append(done["encodedDataLength"])
        )
        self.devtools.send("Network.enable")
        for sensor in SENSORS:
            self.devtools.send(
                "Emulation.setSensorOverrideEnabled", {"type": sensor, "enabled": True}
            )
        self.move((0, 0, 0))
        page.goto(url)
        self.button("Play").click()
        self.total = page.locator(".total")
        self.wait_until_still()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def move(self, acceleration, up=(0, 0, 9.8)):
        felt = [a + b for a, b in zip(acceleration, up)]
        for sensor, values in zip(SENSORS, [felt, acceleration, (0, 0, 0)]):
            reading = {"xyz": dict(zip("xyz", values))}
            self.devtools.send(
                "Emulation.setSensorOverrideReadings", {"type": sensor, "reading": reading}
            )

    def wait(self, ticks):
        until = self.page.evaluate("truetick.tick") + ticks
        self.page.wait_for_function(f"() => truetick.tick >= {until}")

    def wait_until_still(self):
        self.total.wait_for()
        self.wait(15)
        expect(self.total).not_to_have_text("…")

    def swipe(self, start, end):
        middle = [(a + b) / 2 for a, b in zip(start, end)]
        for kind, places in (("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])):
            points = [{"x": x, "y": y} for x, y in places]
            self.devtools.send(
                "Input.dispatchTouchEvent", {"type": "touch" + kind, "touchPoints": points}
            )
            self.wait(3)

    def pips_drawn(self):
        sizes = patches(pixels_where(self.page, lambda r, g, b: r > 190 and g > 180 and b > 170))
        return sum(size > max(sizes) / 2 for size in sizes)

    def die_place(self):
        red = pixels_where(self.page, lambda r, g, b: r > 150 and r > 3.2 * g)
        return [mean(axis) for axis in zip(*red)]


def test_shaking_rolls_what_is_shown_and_tilting_slides_it(new_page, url):
    phone = Phone(new_page, url)
    assert 100_000 < sum(phone.sizes) <= FIRST_LOAD_BYTES
    phone.button("Remove a die").click()
    for _ in range(3):
        for push in (16, -16, 16, -16):
            phone.move((push, push / 2, 0))
            phone.wait(8)
        phone.move((0, 0, 0))
        phone.wait_until_still()
        assert phone.pips_drawn() == int(phone.total.inner_text())
    expect(phone.page.locator(".earlier")).to_be_visible()
    for lean in (1, -1):  # The right edge goes down, and then the left.
        phone.move((0, 0, 0), up=(-6.3 * lean, 0, 7.5))
        phone.wait(60)
        phone.wait_until_still()
        assert (phone.die_place()[0] - WIDTH / 2) * lean > 0


@pytest.mark.parametrize("added", [56, pytest.param(1008, marks=pytest.mark.long)])
def test_the_menu_follows_swipes_and_keys_and_dice_leave_nothing_behind(new_page, url, added):
    phone = Phone(new_page, url)
    page, heading = phone.page, lambda name: phone.page.get_by_role("heading", name=name)
    before = page.evaluate(RESOURCES)
    tab = phone.button("Menu ▾").bounding_box()
    phone.swipe((tab["x"] + 20, tab["y"] + 20), (tab["x"] + 20, tab["y"] + 160))
    expect(heading("History")).to_be_visible()
    phone.wait(30)
    assert not violations(page)
    phone.swipe((260, 300), (60, 300))
    expect(heading("Usage")).to_be_visible()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(heading("Credits")).to_be_visible()
    page.keyboard.press("ArrowRight")

    for dice in ["30d6", "2d6"] * (added // 28):
        page.get_by_role("textbox").fill(dice)
        page.keyboard.press("Enter")
        expect(page.locator(".set")).to_have_text(dice)
    page.wait_for_function(f"() => {RESOURCES}.meshes === {before['meshes']}")
    assert page.evaluate(RESOURCES) == before
    phone.swipe((160, 330), (160, 130))
    expect(heading("History")).to_be_hidden()
