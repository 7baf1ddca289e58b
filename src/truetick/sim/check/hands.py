"""Uses a view at random, as a player would: its keys, its pointer, and the controls of its HUD."""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from truetick.engine.ui.wire import SAME, SLICE
from truetick.engine.wire import Reader
from truetick.sim.keys import KEYS

SCREEN = (1024, 768)
_KEYS = [key for key in KEYS if key.startswith(("Key", "Digit", "Arrow"))] + ["Space", "Enter"] * 4
_ALL_CONFIRMED = 1 << 52


class Node(NamedTuple):
    kind: str
    props: dict[str, str]
    children: list["Node"]


_NOTHING = Node("", {}, [])


class Hands:
    """`view` calls the exports of `engine/view/boundary.py`."""

    def __init__(self, view: Callable[..., Any], seed: int) -> None:
        self._view = view
        self._dice = random.Random(seed)
        self._hud = _NOTHING

    def look(self) -> bool:
        """Reads the HUD. Gives whether merely making it sent a command."""
        self._sent()
        if message := self._view("view_hud"):
            reader = Reader(bytes(message))
            while reader.data[reader.at] == SLICE:
                reader.unsigned(), _text(reader), _text(reader)
            self._hud = _tree(reader, self._hud)
        return self._sent()

    def act(self) -> None:
        """Does one thing. Call `look` before the next, since the HUD may have changed."""
        dice, view = self._dice, self._view
        shown = list(_shown(self._hud, b""))
        dialog = next((path for path, node in shown[::-1] if node.kind == "dialog"), None)
        events = [
            (path, name, value)
            for path, node in shown
            if path.startswith(dialog or b"")
            for name, value in _events(node, dice)
        ]
        if events and (dialog is not None or dice.random() < 0.4):
            view("view_hud_event", *dice.choice(events))
        elif dialog is None and dice.random() < 0.5:
            for key in dice.sample(_KEYS, 8):
                view("view_key", key, True)
                view("view_key", key, False)
        elif dialog is None:
            x, y = (dice.uniform(0, side) for side in SCREEN)
            for down in (False, True, False):
                view("view_pointer", x, y, down)

    def _sent(self) -> bool:
        """Commands are dropped, so that the match stays as it was recorded."""
        sent = False
        while self._view("command_take", _ALL_CONFIRMED):
            sent = True
        return sent


def _text(reader: Reader) -> str:
    return reader.take(reader.unsigned()).decode()


def _tree(reader: Reader, previous: Node) -> Node:
    if reader.unsigned() == SAME:
        return previous
    kind = _text(reader)
    props = {_text(reader): _text(reader) for _ in range(reader.unsigned() // 2)}
    earlier = iter(previous.children)
    children = [_tree(reader, next(earlier, _NOTHING)) for _ in range(reader.unsigned())]
    return Node(kind, props, children)


def _shown(node: Node, path: bytes) -> Iterator[tuple[bytes, Node]]:
    if not node.props.get("hidden") and not node.props.get("disabled"):
        yield path, node
        for index, child in enumerate(node.children):
            yield from _shown(child, path + index.to_bytes(2))


def _events(node: Node, dice: random.Random) -> Iterator[tuple[str, str]]:
    match node.kind:
        case "slider":
            value = node.props[dice.choice(["min", "max"])]
        case "choice":
            value = dice.choice([child.props["text"] for child in node.children] or [""])
        case _:
            value = dice.choice(["", "1"])
    for name in ("click", "close", "change", "submit", "hover"):
        if name in node.props:
            yield name, value
    if "swipe" in node.props:
        yield "swipe", dice.choice(["left", "right", "up", "down"])
