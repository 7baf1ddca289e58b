"""Compiled code's ints, floats and sets, for CPython."""

import builtins
import io
import operator
from collections.abc import Callable, ItemsView, Iterable, KeysView
from functools import partial, reduce, wraps
from typing import Any

from truetick.runtime.stdlib import math
from truetick.sim.cpython.heap import Heap
from truetick.sim.cpython.sets import FrozenSet, Set

_VIEWS = (KeysView, ItemsView)


def fit(value: Any) -> Any:
    if type(value) is int and not -0x8000000000000000 <= value <= 0x7FFFFFFFFFFFFFFF:
        raise OverflowError("the result does not fit in a 64-bit int")
    return value


def _fitted(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: fit(operation(left, right))


def power(base: Any, exponent: Any, modulus: Any = None) -> Any:
    numbers = isinstance(base, (int, float)) and isinstance(exponent, (int, float))
    if modulus is not None or not numbers:
        return pow(base, exponent, modulus)
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        return fit(base ** (min(exponent, 64) if abs(base) > 1 else exponent))
    if base == 0 and exponent < 0:
        raise ZeroDivisionError("0.0 cannot be raised to a negative power")
    return math.pow(float(base), float(exponent))


def _square(base: Any) -> Any:
    """A float is multiplied by itself, which rounds exactly. `**` still finds overflow."""
    return base * base if isinstance(base, float) and base**2 else power(base, 2)


def widen(value: Any, to_float: bool = True) -> Any:
    return float(value) if to_float and isinstance(value, int) else value


def _widen_fields(cls: Any, floats: list[str]) -> None:
    if issubclass(cls, tuple):
        create, fields = cls.__new__, [name in floats for name in getattr(cls, "_fields", ())]

        @wraps(create)
        def __new__(kind: Any, /, *values: Any, **named: Any) -> Any:
            return tuple.__new__(kind, map(widen, create(kind, *values, **named), fields))

        if fields:
            cls.__new__ = __new__
    elif hasattr(cls, "__dataclass_params__") and cls.__dataclass_params__.frozen:
        initialise = cls.__init__

        @wraps(initialise)
        def __init__(self: Any, /, *values: Any, **named: Any) -> None:
            initialise(self, *values, **named)
            for name in floats:
                if isinstance(value := getattr(self, name, None), int):
                    object.__setattr__(self, name, float(value))

        cls.__init__ = __init__
    elif not issubclass(cls, dict):
        own = vars(cls).get("__setattr__")

        def __setattr__(self: Any, name: str, value: Any) -> None:
            store = partial(own, self) if own else super(cls, self).__setattr__
            store(name, widen(value, name in floats))

        cls.__setattr__ = __setattr__


def _sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    """From 3.12 on, CPython's own makes up for rounding."""
    return reduce(_fitted(operator.add), items, start)


def builtins_for(heap: Heap, write: Callable[[str], object] | None) -> dict[str, Any]:
    def register(floats: str, cls: type) -> type:
        heap.register(cls)
        if floats:
            _widen_fields(cls, floats.split())
        return cls

    def print(*values: object, **options: Any) -> None:
        text = options["file"] = io.StringIO()
        builtins.print(*values, **options)
        if write is not None:
            write(text.getvalue())

    return {
        "__truetick_fit__": fit,
        "__truetick_power__": power,
        "__truetick_square__": _square,
        "__truetick_ordered__": lambda view: Set(view) if isinstance(view, _VIEWS) else view,
        "__truetick_widen__": widen,
        "__truetick_set__": Set,
        "__truetick_class__": lambda floats: partial(register, floats),
        "__truetick_iadd__": _fitted(operator.iadd),
        "__truetick_isub__": _fitted(operator.isub),
        "__truetick_imul__": _fitted(operator.imul),
        "__truetick_ilshift__": _fitted(operator.ilshift),
        "set": Set,
        "frozenset": FrozenSet,
        "sum": _sum,
        "pow": power,
        "print": print,
    }
