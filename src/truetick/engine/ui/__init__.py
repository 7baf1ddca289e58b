"""A game's interface: `View.hud` returns a tree of nodes, and the page shows it as real DOM.

    def hud(self, game: Catch) -> ui.Node:
        return ui.screen(
            ui.text(f"Score {self.me.score}", style="big").at("top-left"),
            ui.button("Shower", on_click=self.shower).hotkey("s").at("bottom"),
        )

Build the whole tree each time: only what changed is sent. Every `style` is a list of CSS class
names, from the built-in look or from the game's `assets/style.css`.
"""

from truetick.engine.ui.controls import button, choice, hotkey, slider, text_input, toggle
from truetick.engine.ui.layout import column, dialog, grid, panel, row, screen, spacer
from truetick.engine.ui.node import Anchor, Node
from truetick.engine.ui.readouts import bar, component, heading, hint, image, text
from truetick.engine.ui.store import Slice, on_action

__all__ = [
    "Anchor",
    "Node",
    "Slice",
    "bar",
    "button",
    "choice",
    "column",
    "component",
    "dialog",
    "grid",
    "heading",
    "hint",
    "hotkey",
    "image",
    "on_action",
    "panel",
    "row",
    "screen",
    "slider",
    "spacer",
    "text",
    "text_input",
    "toggle",
]
