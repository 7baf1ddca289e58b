import shutil

from playwright.sync_api import expect

from tests.server.harness import Server
from truetick.sim.folder import find_game

# The middle of the canvas, where the hero stands, and the size of a map pixel as the view sets it.
FRAMING = """canvas => {
  const box = canvas.getBoundingClientRect();
  const scale = (Math.round(canvas.height / 230) * box.height) / canvas.height;
  return [box.x + box.width / 2, box.y + box.height / 2, scale];
}"""
DOWNLOADS = """() => Object.fromEntries(
  performance.getEntriesByType("resource").map(({ name, transferSize }) => [name, transferSize]))"""


def enter(page, url):
    page.goto(f"{url}/play/vale")
    button(page, "Play").click()
    expect(page.locator(".status")).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click_world(page, dx, dy):
    """Clicks this many map pixels from the hero, once the camera has had two seconds to settle."""
    page.wait_for_function("t => truetick.tick > t + 40", arg=page.evaluate("truetick.tick"))
    x, y, scale = page.locator("canvas").first.evaluate(FRAMING)
    page.mouse.click(x + scale * dx, y + scale * dy)


def read(page, pages):
    for number in range(1, pages + 1):
        page.get_by_text(f"{number}/{pages} ▶").click()


def expect_progress(page):
    expect(page.locator(".status")).to_contain_text("Go to Ranger Wren")
    page.keyboard.press("i")
    expect(button(page, "Berry bun, 3")).to_be_visible()
    page.keyboard.press("q")
    expect(page.get_by_text("✓ Breakfast first")).to_be_visible()


def test_a_quest_outlasts_a_restart_and_an_upgrade(page, tmp_path):
    game = shutil.copytree(find_game("vale"), tmp_path / "vale")
    progress = game / "progress.py"
    progress.write_text(progress.read_text().replace("hp: int = 30", "hp: int = 1"))  # Hurt.
    with Server(tmp_path, game) as server:
        enter(page, server.url)
        assert 0 < sum(page.evaluate(DOWNLOADS).values()) <= 350_000
        page.keyboard.press("i")
        button(page, "Berry bun, 1").click()
        page.get_by_text("Use", exact=True).click()
        expect(button(page, "Berry bun, 1")).to_have_count(0)

        page.keyboard.press("c")
        expect(page.get_by_label("Say something")).to_be_focused()
        page.keyboard.type("aaaa wait <b>", delay=50)
        page.keyboard.press("Enter")
        expect(page.locator(".lines")).to_contain_text("aaaa wait <b>")

        click_world(page, 32, -48)  # This would miss if the typing had moved the hero.
        read(page, 3)
        button(page, "Accept").click()
        for dx, dy, news in [(-140, 76, "1/3"), (-51, 32, "2/3"), (-37, -43, "Go to Tam")]:
            click_world(page, dx, dy)
            expect(page.locator(".status")).to_contain_text(news)
        click_world(page, 19, -78)
        click_world(page, 0, -48)
        read(page, 1)
        read(page, 2)
        button(page, "Accept").click()
        expect_progress(page)
        page.goto("about:blank")

        server.stop()
        server.start()
        enter(page, server.url)
        again = page.evaluate(DOWNLOADS)
        assert {size for url, size in again.items() if url.endswith((".wasm", ".pack"))} == {0}
        expect_progress(page)
        page.goto("about:blank")

        server.stop()
        progress.write_text(progress.read_text().replace("    xp:", '    pet: str = ""\n    xp:'))
        server.start()
        enter(page, server.url)
        expect_progress(page)
