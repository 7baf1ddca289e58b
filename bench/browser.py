"""What the benchmarks in Chromium share: a steady display, and the page's script time."""

from playwright.sync_api import CDPSession

# The page is told that each frame took a 60th of a second, however slowly this machine paints.
DISPLAY = """
const nextFrame = requestAnimationFrame.bind(window);
let now = 0, waiting = [];
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.cancelAnimationFrame = () => {}; // Or these ids would cancel the real display's callbacks.
window.showFrames = async (count, atOnce = 1) => {
  now ||= performance.now();
  for (let frame = 0; frame < count; frame += atOnce) {
    await new Promise((done) => nextFrame(() => {
      for (let step = 0; step < atOnce; step++) {
        now += 1000 / 60;
        for (const callback of waiting.splice(0)) callback(now);
      }
      done();
    }));
  }
};
"""


def script_seconds(devtools: CDPSession) -> float:
    """Since `Performance.enable`."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(m["value"] for m in metrics if m["name"] == "ScriptDuration"))
