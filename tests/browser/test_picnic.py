"""Picnic alone, with no server."""

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.display import Display


def test_it_plays_by_keyboard_alone(page, static_site):
    picnic = Display(page, static_site("picnic")).play()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            picnic.frames(5)

    press("ArrowLeft", "Space")
    expect(page.get_by_role("status")).to_contain_text("trail is in the way")
    press("ArrowRight", "Space", "Space", "u", "t", "n")
    expect(page.locator(".inspector")).to_contain_text("Pea Shooter ★")
    expect(page.get_by_role("button", name="Target Last")).to_be_visible()
    expect(page.locator(".ui-banner")).to_contain_text("Wave 1: Ants")
    press("Escape")
    assert violations(page) == []
    press("Escape")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


def test_a_booster_from_the_shop_counts_on_a_phone(new_page, static_site):
    page = new_page(phone=True, device_scale_factor=1)
    picnic = Display(page, static_site("picnic"))
    picnic.click("Lawns & shop")
    picnic.click("Buy Full hamper for 10 Stars")
    expect(page.get_by_role("checkbox")).to_be_checked()
    assert violations(page) == []
    picnic.click("Lay the blanket")
    picnic.frames()
    crumbs = page.locator(".pill").nth(1)
    expect(crumbs).to_have_text("210")
    page.touchscreen.tap(140, 270)
    picnic.frames(5)
    expect(crumbs).to_have_text("170")
