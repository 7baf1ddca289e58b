"""Announcements across the screen, such as the name of a level."""

from truetick.engine import ui
from truetick.engine.view.clock import clock

SECONDS = 2.8  # As long as the animation in hud.css.
LEAST_SECONDS = 1.4


class Banner:
    """A headline that fades in and out. Call `show` on news, and put `node()` in the HUD.

    Several in a row take turns, and each stays long enough to be read.
    """

    def __init__(self) -> None:
        self._queue: list[tuple[str, str]] = []
        self._since = 0.0
        self._passed = 0

    def show(self, headline: str, byline: str = "") -> None:
        """Announce something, with a smaller line under it."""
        if not self._queue:
            self._since = clock.time
        self._queue.append((headline, byline))

    def node(self) -> ui.Node:
        """What shows now. It has the CSS class `ui-banner`, and screen readers speak it."""
        stay = LEAST_SECONDS if len(self._queue) > 1 else SECONDS
        if self._queue and clock.time - self._since > stay:
            self._queue.pop(0)
            self._since = clock.time
            self._passed += 1
        lines = [
            ui.column(ui.heading(headline), ui.text(byline)).keyed(self._passed)
            for headline, byline in self._queue[:1]
        ]
        return ui.Node("banner", [], lines).live()
