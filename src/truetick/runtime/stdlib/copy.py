"""`copy`."""

from typing import Any

from truetick.runtime.core.objects import Function, Method
from truetick.runtime.intrinsics import Array, address_of, at_address, blank, clone, is_fixed


def _duplicate(source: Any, each: Any, seen: Any) -> Any:
    result = clone(source, lambda field: field if isinstance(field, Array) else each(field), seen)
    if isinstance(source, list):
        result._items, result._size = blank(result._items, 0), 0
        for item in source:
            result.append(each(item))
    elif isinstance(source, dict):
        result.clear()
        for key, value in source.items():
            result._store(each(key), each(value))
    elif isinstance(source, (set, frozenset)):
        result._keys = blank(result._keys, 0)
        result._empty()
        for item in source:
            result._claim(each(item))
    return result


def _same(value: Any) -> Any:
    return value


def copy(x: Any) -> Any:
    if x is None or isinstance(x, (int, float, str, bytes, range, type, Function, Method)):
        return x
    if hasattr(x, "__copy__"):
        return x.__copy__()
    if isinstance(x, tuple) or hasattr(x, "_frozen_") or hasattr(x, "_members_"):
        return x
    return x.copy() if isinstance(x, bytearray) else _duplicate(x, _same, _same)


def mapped(items: Any, function: Any) -> Any:
    """A tuple of the same shape."""
    if not is_fixed(items):
        return tuple([function(item) for item in items])
    return () if len(items) == 0 else (function(items[0]),) + mapped(items[1:], function)


def deepcopy(x: Any, memo: dict[int, int] | None = None) -> Any:
    return _deep(x, {} if memo is None else memo)


def _deep(x: Any, memo: dict[int, int]) -> Any:
    """`memo` maps the address of each object that was copied to that of its copy."""
    if x is None or isinstance(x, (int, float, str, bytes, range, type, Function, Method)):
        return x
    if hasattr(x, "_members_"):
        return x
    if hasattr(x, "_frozen_"):
        return clone(x, lambda field: _deep(field, memo), _same)
    if isinstance(x, tuple):
        return mapped(x, lambda item: _deep(item, memo))
    address = address_of(x)
    if address in memo:
        return at_address(x, memo[address])

    def seen(result: Any) -> Any:
        memo[address] = address_of(result)
        return result

    if hasattr(x, "__deepcopy__"):
        return seen(x.__deepcopy__(memo))
    if isinstance(x, bytearray):
        return seen(x.copy())
    return _duplicate(x, lambda field: _deep(field, memo), seen)
