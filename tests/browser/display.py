"""A display whose frames come when a test says so, which makes time exact."""

from pathlib import Path

PROBE = Path(__file__).with_name("games") / "probe"

_SCRIPT = """
let waiting = [];
let now = 0;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.cancelAnimationFrame = () => {}; // Or these ids would cancel the real display's callbacks.
window.showFrames = (count, hertz) => {
  for (let frame = 0; frame < count; frame++) {
    now += 1000 / hertz;
    for (const callback of waiting.splice(0)) callback(now);
  }
};
"""


class Display:
    def __init__(self, page, url):
        self.page = page
        page.add_init_script(_SCRIPT)
        page.goto(url)

    def frames(self, count=3, hertz=50):
        self.page.evaluate("([count, hertz]) => showFrames(count, hertz)", [count, hertz])

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.frames()

    def play(self):
        self.page.get_by_role("button", name="Play", exact=True).click()
        self.page.wait_for_function("truetick.status()", polling=20)
        self.frames()
        return self

    @property
    def tick(self):
        return self.page.evaluate("truetick.tick")

    @property
    def hud(self):
        return self.page.locator(".hud").inner_text()
