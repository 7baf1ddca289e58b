"""Nodes that arrange other nodes. A child may be None, for `x if condition else None`."""

from collections.abc import Callable

from truetick.engine.ui.node import NOTHING, Node, with_action


def screen(*children: Node | None, style: str = "") -> Node:
    """Cover the game, so that children can be placed with `at`. Clicks pass through its gaps."""
    return Node("screen", ["style", style], [child or NOTHING for child in children])


def row(*children: Node | None, style: str = "") -> Node:
    """Set children side by side."""
    return Node("row", ["style", style], [child or NOTHING for child in children])


def column(*children: Node | None, style: str = "") -> Node:
    """Set children one under another."""
    return Node("column", ["style", style], [child or NOTHING for child in children])


def panel(*children: Node | None, style: str = "") -> Node:
    """A column with a background. It scrolls when full, and its clicks never reach the game."""
    return Node("panel", ["style", style], [child or NOTHING for child in children])


def grid(*children: Node | None, columns: int = 0, style: str = "") -> Node:
    """Set children in equal columns, or as many as fit. Arrow keys move among its buttons."""
    props = ["style", style, "columns", str(columns)]
    return Node("grid", props, [child or NOTHING for child in children])


def dialog(
    title: str,
    *children: Node | None,
    on_close: Callable[[], object] | None = None,
    style: str = "",
) -> Node:
    """A panel over everything else, which holds the keyboard and pointer while it is shown.

    With `on_close` it has a close button, and Escape or a click outside calls that too.
    """
    node = Node("dialog", ["style", style, "text", title], [child or NOTHING for child in children])
    return with_action(node, "close", on_close)


def spacer() -> Node:
    """Take up the spare room in a row or column."""
    return Node("spacer", [], [])
