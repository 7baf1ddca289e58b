"""Nodes that show something."""

from truetick.engine.ui.node import Node


def text(content: str | int, *, style: str = "") -> Node:
    """Plain text, never markup. Line breaks are kept."""
    return Node("text", ["style", style, "text", str(content)], [])


def heading(content: str, *, style: str = "") -> Node:
    """The title of a screen or panel."""
    return Node("heading", ["style", style, "text", content], [])


def hint(content: str, *, style: str = "") -> Node:
    """A line of advice, low on the screen, which screen readers speak. Empty, it takes no room."""
    return Node("hint", ["style", style], [text(content)] if content else []).live()


def image(name: str, *, alt: str = "", size: int = 0, style: str = "") -> Node:
    """A picture from `assets/`, `size` CSS pixels square if given. `alt` says what it shows."""
    return Node("image", ["style", style, "name", name, "label", alt, "size", str(size)], [])


def bar(
    value: float,
    maximum: float = 1.0,
    *,
    label: str = "",
    text: str = "",
    color: str = "",
    style: str = "",
) -> Node:
    """A gauge filled to `value` of `maximum`. `text` shows on it; `label` is for screen readers."""
    share = value / maximum if maximum > 0 else 0.0
    permille = 1000 if share >= 1 else int(share * 1000) if share > 0 else 0
    props = ["style", style, "value", str(permille), "label", label, "text", text]
    return Node("bar", props + [":--ui-fill", color], [])


def component(name: str, *, style: str = "") -> Node:
    """Mount the function of this name that the game's `assets/components.js` exports."""
    return Node("component", ["style", style, "name", name], [])
