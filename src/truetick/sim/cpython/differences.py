"""Compiled code's ints, floats and sets, for CPython."""

import builtins
import io
import operator
from collections.abc import Callable, Iterable
from functools import partial, reduce, wraps
from typing import Any

from truetick.runtime.stdlib import math
from truetick.sim.cpython.heap import Heap
from truetick.sim.cpython.rewrite import Shape
from truetick.sim.cpython.sets import FrozenSet, Set


def fit(value: Any) -> Any:
    if type(value) is int and not -0x8000000000000000 <= value <= 0x7FFFFFFFFFFFFFFF:
        raise OverflowError("the result does not fit in a 64-bit int")
    return value


def power(base: Any, exponent: Any, modulus: Any = None) -> Any:
    numbers = isinstance(base, (int, float)) and isinstance(exponent, (int, float))
    if modulus is not None or not numbers:
        return pow(base, exponent, modulus)
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        return fit(base ** (min(exponent, 64) if abs(base) > 1 else exponent))
    if base == 0 and exponent < 0:
        raise ZeroDivisionError("0.0 cannot be raised to a negative power")
    return math.pow(float(base), float(exponent))


def widen(value: Any, shape: Shape | None) -> Any:
    """The value with floats wherever its annotation has them. Lists and dicts change in place."""
    kind = type(value)
    if kind is float or shape is None:
        return value
    if shape[0] == "float":
        return float(value) if kind is int or kind is bool else value
    if kind is list:
        value[:] = [widen(item, shape[1]) for item in value]
    elif kind is dict:
        value.update({key: widen(item, shape[-1]) for key, item in value.items()})
    elif kind is tuple and shape[0] == "each":
        return tuple(widen(item, shape[1]) for item in value)
    elif kind is tuple and len(value) == len(shape) - 1:
        return tuple(map(widen, value, shape[1:]))
    return value


def _widen_fields(cls: Any, shapes: dict[str, Shape]) -> None:
    if issubclass(cls, tuple):
        create, fields = cls.__new__, [shapes.get(name) for name in getattr(cls, "_fields", ())]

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
            for name, shape in shapes.items():
                value = getattr(self, name, 0.0)
                if type(value) is not float:
                    object.__setattr__(self, name, widen(value, shape))

        cls.__init__ = __init__
    elif not issubclass(cls, dict):
        own = vars(cls).get("__setattr__")

        def __setattr__(self: Any, name: str, value: Any) -> None:
            store = partial(own, self) if own else super(cls, self).__setattr__
            store(name, widen(value, shapes.get(name)))

        cls.__setattr__ = __setattr__


def _sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    """From 3.12 on, CPython's own makes up for rounding."""
    return fit(reduce(operator.add, items, start))


def builtins_for(heap: Heap, write: Callable[[str], object] | None) -> dict[str, Any]:
    def register(shapes: tuple[tuple[str, Shape], ...], cls: type) -> type:
        heap.register(cls)
        if shapes:
            _widen_fields(cls, dict(shapes))
        return cls

    def print(*values: object, **options: Any) -> None:
        text = io.StringIO()
        builtins.print(*values, **options | {"file": text})
        if write is not None:
            write(text.getvalue())

    return {
        "__truetick_fit__": fit,
        "__truetick_power__": power,
        "__truetick_widen__": widen,
        "__truetick_set__": Set,
        "__truetick_class__": lambda shapes: partial(register, shapes),
        "__truetick_iadd__": lambda a, b: fit(operator.iadd(a, b)),
        "__truetick_isub__": lambda a, b: fit(operator.isub(a, b)),
        "__truetick_imul__": lambda a, b: fit(operator.imul(a, b)),
        "__truetick_ilshift__": lambda a, b: fit(operator.ilshift(a, b)),
        "set": Set,
        "frozenset": FrozenSet,
        "sum": _sum,
        "pow": power,
        "print": print,
    }
