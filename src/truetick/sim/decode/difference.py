"""Compares two states, whichever engine each came from."""

from collections import deque
from collections.abc import Iterator, Mapping, Set
from enum import Enum
from typing import Any

from truetick.sim.decode.reader import Code

Pair = tuple[str, Any, Any]
_MISSING = type("Missing", (), {"__repr__": lambda _: "nothing"})()
_PLAIN = (type(None), bool, int, float, str, bytes, bytearray, range, slice, type(_MISSING))


def first_difference(first: Any, second: Any, path: str = "game") -> str | None:
    """Such as "game.enemies[3].hp: 4 != 5". The shortest path is named."""
    waiting: deque[Pair] = deque([(path, first, second)])
    seen: dict[tuple[int, int], object] = {}
    while waiting:
        path, a, b = waiting.popleft()
        if _summary(a) != _summary(b):
            return f"{path}: {_summary(a)[:80]} != {_summary(b)[:80]}"
        if not isinstance(a, (*_PLAIN, Enum, type)) and (id(a), id(b)) not in seen:
            seen[id(a), id(b)] = a, b
            waiting += _children(path, a, b)
    return None


def _is_code(value: Any) -> bool:
    is_function = callable(value) and hasattr(value, "__name__") and not isinstance(value, type)
    return is_function or isinstance(value, Iterator)


def _summary(value: Any) -> str:
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, _PLAIN):
        return repr(value)
    if isinstance(value, type):
        return value.__name__
    if _is_code(value):
        return "a function or a generator"
    for kind, name in ((Mapping, "dict"), (Set, "set"), (tuple, "tuple"), (list | deque, "list")):
        if isinstance(value, kind):
            return f"a {name} of {len(value)}"
    return f"a {type(value).__name__}"


def _children(path: str, a: Any, b: Any) -> Iterator[Pair]:
    if isinstance(a, Mapping):
        for number, ((key, x), (other, y)) in enumerate(zip(a.items(), b.items(), strict=True)):
            yield f"key {number} of {path}", key, other
            yield f"{path}[{_summary(key)}]", x, y
    elif isinstance(a, list | tuple | deque | Set):
        for number, (x, y) in enumerate(zip(*_in_order(a, b), strict=True)):
            yield f"{path}[{number}]", x, y
    elif not _is_code(a) or (isinstance(a, Code) and isinstance(b, Code)):
        ours, theirs = _fields(a), _fields(b)
        for name in ours | theirs:
            yield f"{path}.{name}", ours.get(name, _MISSING), theirs.get(name, _MISSING)


def _in_order(a: Any, b: Any) -> list[Any]:
    if isinstance(a, frozenset) or isinstance(b, frozenset):
        return [sorted(items, key=_summary) for items in (a, b)]
    return [getattr(items, "order", items) for items in (a, b)]


def _fields(value: Any) -> dict[str, Any]:
    slots = [name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ())]
    fields = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    fields |= getattr(value, "__dict__", {})
    if isinstance(value, BaseException):
        return {}
    return {name: held for name, held in fields.items() if name != "__truetick_id__"}
