"""The one kind of object that an interface is made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

Anchor = Literal[
    "top-left", "top", "top-right",
    "left", "center", "right",
    "bottom-left", "bottom", "bottom-right",
]  # fmt: skip


class Handler:
    """A link in a chain of callbacks. Whatever the page sends arrives as text."""

    def __init__(self, name: str, call: Callable[[str], None], rest: Handler | None) -> None:
        self.name = name
        self.call = call
        self.rest = rest


def notify(handler: Handler | None, name: str, value: str) -> None:
    """Call every handler of this name in a chain."""
    while handler is not None:
        if handler.name == name:
            handler.call(value)
        handler = handler.rest


class Node:
    """A piece of interface. It never changes: each method returns an altered copy.

    So a node can be built once and used in every frame, which also makes it free to compare.
    """

    def __init__(
        self, kind: str, props: list[str], children: list[Node], handlers: Handler | None = None
    ) -> None:
        self.kind = kind
        self.props = props  # name, value, name, value...
        self.children = children
        self.handlers = handlers

    def at(self, anchor: Anchor) -> Node:
        """Pin this to an edge, a corner or the center of the screen, or of the panel it is in."""
        return with_prop(self, "anchor", anchor)

    def cell(self, row: int, column: int) -> Node:
        """Put this in one cell of its grid. Rows and columns count from 1."""
        return self.css("grid-area", f"{row}/{column}")

    def css(self, name: str, value: str) -> Node:
        """Set a CSS property or variable, for what varies too freely to be a `style`."""
        return with_prop(self, ":" + name, value)

    def keyed(self, key: str | int) -> Node:
        """Name this among its siblings, so it keeps its focus and text when they are reordered.

        A new key makes a new element, and so plays its CSS animation again.
        """
        return with_prop(self, "key", str(key))

    def shown(self, visible: bool) -> Node:
        """Show or hide this. Hidden, it keeps its elements, scroll position and typed text."""
        return self if visible else with_prop(self, "hidden", "1")

    def label(self, name: str) -> Node:
        """Name this for screen readers, when its text does not."""
        return with_prop(self, "label", name)

    def live(self) -> Node:
        """Have screen readers announce this whenever its text changes."""
        return with_prop(self, "live", "1")

    def focused(self) -> Node:
        """Give this the keyboard when it appears."""
        return with_prop(self, "focused", "1")

    def hotkey(self, keys: str) -> Node:
        """Click this button, or focus this input, on any of these keys: "q", "Enter Space".

        Keys are characters or the browser's names. They work while the node is shown and enabled.
        """
        return with_prop(self, "hotkey", keys)

    def tooltip(self, content: str | Node) -> Node:
        """Explain this on hover, keyboard focus or a long press."""
        if isinstance(content, str):
            return _with_popup(self, "tooltip", [Node("text", ["text", content], [])])
        return _with_popup(self, "tooltip", [content])

    def menu(self, *items: Node | None) -> Node:
        """Open a menu of these buttons when this button is clicked."""
        return _with_popup(self, "menu", [item or NOTHING for item in items])

    def on_swipe(self, handler: Callable[[str], object]) -> Node:
        """Call `handler` with "left", "right", "up" or "down" after a swipe across this."""

        def swiped(direction: str) -> None:
            handler(direction)

        return with_handler(self, "swipe", swiped)

    def on_hover(self, handler: Callable[[bool], object]) -> Node:
        """Call `handler` with True when the pointer or focus arrives, and False when it leaves."""

        def hovered(inside: str) -> None:
            handler(inside == "1")

        return with_handler(self, "hover", hovered)


# Stands for a child that is None, so that its siblings keep their places.
NOTHING = Node("", [], [])


def with_prop(node: Node, name: str, value: str) -> Node:
    return Node(node.kind, node.props + [name, value], node.children, node.handlers)


def with_handler(node: Node, event: str, call: Callable[[str], None]) -> Node:
    handlers = Handler(event, call, node.handlers)
    return Node(node.kind, node.props + [event, "1"], node.children, handlers)


def with_action(node: Node, event: str, action: Callable[[], object] | None) -> Node:
    """Like `with_handler`, for an event that carries no value."""
    if action is None:
        return node

    def act(_: str) -> None:
        action()

    return with_handler(node, event, act)


def _with_popup(node: Node, kind: str, content: list[Node]) -> Node:
    return Node(node.kind, node.props, node.children + [Node(kind, [], content)], node.handlers)
