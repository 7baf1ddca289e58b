"""What passes between a view and the page. `web/player/hud/wire.ts` is the other end.

To the page goes a message of slices and then one tree, or no bytes when nothing changed:

    message = (SLICE name json)* tree
    tree    = SAME | NODE kind count string* count tree*

A count is a LEB128 number; a string is its count of bytes and its UTF-8. SAME stands for the
tree that was last sent in that place. Back come events, each with the path to its node: two
bytes for each child's index, high byte first.
"""

from collections.abc import Callable

from truetick.engine.ui.node import NOTHING, Handler, Node, notify

SAME = 0
NODE = 1
SLICE = 2

_shown = NOTHING
_outbox = bytearray()
_listeners: Handler | None = None


def render(tree: Node | None) -> bytes:
    """The message that brings the page up to date with `tree` and the slices."""
    global _shown
    previous = _shown
    _shown = tree or NOTHING
    if not _outbox and _looks_same(_shown, previous):
        return b""
    _write_tree(_shown, previous)
    message = bytes(_outbox)
    _outbox.clear()
    return message


def deliver(path: bytes, name: str, value: str) -> None:
    """Run the callbacks for an event on a node, or, if `name` starts with "@", for an action."""
    node = _shown
    for at in range(0, len(path), 2):
        index = path[at] << 8 | path[at + 1]
        if index >= len(node.children):
            return
        node = node.children[index]
    notify(node.handlers, name, value)
    notify(_listeners, name, value)


def publish(name: str, json: str) -> None:
    """Send a slice's value with the next message."""
    _outbox.append(SLICE)
    _write_string(name)
    _write_string(json)


def listen(action: str, call: Callable[[str], None]) -> None:
    """Make `call` the one receiver of an action."""
    global _listeners
    name = "@" + action
    listener = _listeners
    while listener is not None and listener.name != name:
        listener = listener.rest
    if listener is None:
        _listeners = Handler(name, call, _listeners)
    else:
        listener.call = call


def _looks_same(node: Node, other: Node) -> bool:
    if node is other:
        return True
    if node.kind != other.kind or node.props != other.props:
        return False
    if len(node.children) != len(other.children):
        return False
    for index in range(len(node.children)):
        if not _looks_same(node.children[index], other.children[index]):
            return False
    return True


def _write_tree(node: Node, previous: Node) -> None:
    if _looks_same(node, previous):
        _outbox.append(SAME)
        return
    _outbox.append(NODE)
    _write_string(node.kind)
    _write_count(len(node.props))
    for prop in node.props:
        _write_string(prop)
    _write_count(len(node.children))
    for index, child in enumerate(node.children):
        _write_tree(child, previous.children[index] if index < len(previous.children) else NOTHING)


def _write_string(text: str) -> None:
    encoded = text.encode()
    _write_count(len(encoded))
    _outbox.extend(encoded)


def _write_count(count: int) -> None:
    while count >= 128:
        _outbox.append(count & 127 | 128)
        count >>= 7
    _outbox.append(count)
