"""Nodes that the player operates."""

from collections.abc import Callable, Sequence

from truetick.engine.ui.node import NOTHING, Node, with_action, with_handler, with_prop


def button(
    label: str,
    *children: Node | None,
    on_click: Callable[[], object] | None = None,
    icon: str = "",
    disabled: bool = False,
    selected: bool | None = None,
    style: str = "",
) -> Node:
    """A button: the picture named `icon`, then `label`, then any children.

    Give `selected` to one that is on or off, such as a tab or a tool. A disabled button still
    shows its tooltip, which can say why.
    """
    pressed = "" if selected is None else "true" if selected else "false"
    content = [child or NOTHING for child in children]
    return with_action(_button(label, content, icon, disabled, pressed, style), "click", on_click)


def _button(
    label: str, children: list[Node], icon: str, disabled: bool, pressed: str, style: str
) -> Node:
    props = ["style", style, "text", label, "name", icon, "pressed", pressed]
    return Node("button", props + ["disabled", "1"] if disabled else props, children)


def hotkey(keys: str, on_press: Callable[[], object]) -> Node:
    """Call `on_press` on any of these keys ("i", "Escape q"), with nothing on the screen."""
    return with_action(Node("hotkey", ["hotkey", keys], []), "click", on_press)


def text_input(
    label: str,
    *,
    value: str = "",
    on_submit: Callable[[str], object] | None = None,
    on_change: Callable[[str], object] | None = None,
    placeholder: str = "",
    max_length: int = 200,
    style: str = "",
) -> Node:
    """A line to type in, whose keys never reach the game. `label` shows while it is empty.

    Enter calls `on_submit`, puts `value` back (so a chat line clears itself) and returns the
    keyboard to the game; Escape only does the last. A new `value` replaces what was typed.
    """
    node = Node("input", ["style", style, "label", label, "value", value], [])
    node = with_prop(with_prop(node, "text", placeholder or label), "max", str(max_length))
    return _with_text(_with_text(node, "submit", on_submit), "change", on_change)


def _with_text(node: Node, event: str, handler: Callable[[str], object] | None) -> Node:
    if handler is None:
        return node

    def receive(value: str) -> None:
        handler(value)

    return with_handler(node, event, receive)


def toggle(label: str, on: bool, *, on_change: Callable[[bool], object], style: str = "") -> Node:
    """A check box."""

    def changed(value: str) -> None:
        on_change(value == "1")

    props = ["style", style, "text", label, "value", "1" if on else ""]
    return with_handler(Node("toggle", props, []), "change", changed)


def slider(
    label: str,
    value: int,
    low: int = 0,
    high: int = 100,
    *,
    on_change: Callable[[int], object],
    style: str = "",
) -> Node:
    """A whole number from `low` to `high`, chosen by dragging."""

    def changed(value: str) -> None:
        on_change(int(value))

    props = ["style", style, "text", label, "value", str(value), "min", str(low), "max", str(high)]
    return with_handler(Node("slider", props, []), "change", changed)


def choice(
    label: str,
    options: Sequence[str],
    value: str,
    *,
    on_change: Callable[[str], object],
    style: str = "",
) -> Node:
    """One of `options`, chosen from a drop-down list."""
    children = [Node("option", ["text", option], []) for option in options]
    node = Node("choice", ["style", style, "text", label, "value", value], children)
    return _with_text(node, "change", on_change)
