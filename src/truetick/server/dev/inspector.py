"""Describes a match's state for the page: a tree of its fields, and the shapes that collide."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

MAX_CHILDREN = 200
MAX_TEXT = 80

Tree = list[Any]
"""A name, a short description, and children: a list if the node is open, or else their count."""


def tree(name: str, value: object, opened: Collection[str], path: str = "") -> Tree:
    """`opened` has the paths of the open nodes, such as "", "/enemies" and "/enemies/0"."""
    children = _children(value)
    if not children or path not in opened:
        return [name, _summary(value), len(children)]
    shown = islice(children, MAX_CHILDREN)
    return [name, _summary(value), [tree(n, child, opened, f"{path}/{n}") for n, child in shown]]


def hit_boxes(game: object) -> list[list[float]]:
    """[x, y, radius] for what has a place and a radius; [x, y, width, height] for a rectangle."""
    shapes = []
    seen, waiting = {id(game)}, [game]
    for thing in waiting:
        place = getattr(thing, "position", thing)
        corner = [getattr(place, "x", None), getattr(place, "y", None)]
        for sizes in (["radius"], ["width", "height"]):
            shape: list[Any] = corner + [getattr(thing, size, None) for size in sizes]
            if all(isinstance(n, int | float) and abs(n) < 1e9 for n in shape) and shape[2] > 0:
                shapes.append(shape)
        for _, child in _children(thing, private=True):
            if id(child) not in seen:
                seen.add(id(child))
                waiting.append(child)
    return shapes


def _children(value: Any, private: bool = False) -> list[tuple[str, object]]:
    if isinstance(value, Enum | str | bytes | bytearray | type) or callable(value):
        return []
    if isinstance(value, Mapping):
        return [(_summary(key), item) for key, item in value.items()]
    if hasattr(value, "_fields"):
        return list(zip(value._fields, value))
    if isinstance(value, list | tuple | set | frozenset | deque):
        return [(str(index), item) for index, item in enumerate(value)]
    fields: Iterable[tuple[str, object]] = getattr(value, "__dict__", {}).items()
    shown = [(name, item) for name, item in fields if not name.startswith("__")]
    return shown if private else sorted(shown, key=lambda field: field[0].startswith("_"))


def _summary(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if value is None or isinstance(value, int | str | bytes | bytearray):
        return repr(value)[:MAX_TEXT]
    children = [child for _, child in _children(value)]
    if 0 < len(children) <= 4 and all(isinstance(child, int | float) for child in children):
        return f"{type(value).__name__}({', '.join(map(_summary, children))})"
    size = f" of {len(value)}" if isinstance(value, Collection) else ""
    return type(value).__name__ + size
