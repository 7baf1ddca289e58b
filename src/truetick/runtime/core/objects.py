"""`object`, `type`, the other classes with little in them, and what works on any value."""

from typing import Any, NoReturn

from truetick.runtime.intrinsics import builtin, class_of, construct, identity, inline, rare


@builtin("object")
class Object:
    def __new__(cls, *args: object, **named: object) -> Any:
        return construct(cls)

    def __init__(self) -> None:
        pass

    def __hash__(self) -> int:
        return identity(self)

    def __repr__(self) -> str:
        return _default_repr(_full_name(type(self)), identity(self))

    def __str__(self) -> str:
        return repr(self)


def _default_repr(name: str, number: int) -> str:
    return "<" + name + " object at " + hex(number) + ">"


def _full_name(cls: type) -> str:
    home = cls.__module__
    return cls.__qualname__ if home == "builtins" else home + "." + cls.__qualname__


@builtin("type")
class Type:
    """Operators on a class come here. Only enums have any."""

    def __new__(cls, value: object) -> Any:
        return class_of(value)

    def __iter__(self: Any) -> Any:
        return iter(self._listed_())

    def __len__(self: Any) -> int:
        return len(self._listed_())

    def __bool__(self) -> bool:
        return True

    def __getitem__(self: Any, name: str) -> Any:
        return self._named_(name)

    def __contains__(self: Any, value: object) -> bool:
        return isinstance(value, self)


@builtin("NoneType")
class NoneType:
    def __bool__(self) -> bool:
        return False

    def __hash__(self) -> int:
        return 0x5EED

    def __repr__(self) -> str:
        return "None"


@builtin("NotImplementedType")
class NotImplementedType:
    def __repr__(self) -> str:
        return "NotImplemented"


NotImplemented: Any = construct(NotImplementedType)


@builtin("function")
class Function:
    def __repr__(self: Any) -> str:
        return f"<function {self.__name__} at {hex(identity(self))}>"


@builtin("method")
class Method:
    __self__: Any
    __func__: Any

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Method):
            return False
        return self.__self__ is other.__self__ and self.__func__ is other.__func__

    def __hash__(self) -> int:
        return identity(self.__self__) ^ identity(self.__func__)

    def __repr__(self: Any) -> str:
        return f"<bound method {self.__name__} of {self.__self__!r}>"


@builtin("module")
class Module: ...


def repr(value: Any, /) -> str:
    if isinstance(value, type):
        if hasattr(value, "_listed_"):
            return "<enum '" + value.__name__ + "'>"
        return "<class '" + _full_name(value) + "'>"
    text: str = value.__repr__()
    return text


@inline
def hash(value: Any, /) -> int:
    if isinstance(value, type):
        return identity(value)
    code: int = value.__hash__()
    return code


def id(value: object, /) -> int:
    return identity(value)


@inline
def matches(a: object, b: object) -> bool:
    """Equality as containers see it: an object always matches itself."""
    if isinstance(a, (int, float, str, tuple)) or hasattr(a, "_frozen_"):
        return True if a == b else False
    return True if a is b or a == b else False


@inline
def as_index(value: Any) -> int:
    if hasattr(value, "__index__"):
        position: int = value.__index__()
        return position
    wrong_type("'", type(value).__name__, "' object cannot be interpreted as an integer")


def as_real(value: Any) -> float:
    if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
        wrong_type("must be real number, not ", type(value).__name__, "")
    return float(value)


def as_text(value: Any) -> str:
    if not hasattr(value, "_text_"):
        wrong_type("must be str, not ", "None" if value is None else type(value).__name__, "")
    text: str = value._text_()
    return text


@rare
def wrong_type(before: str, name: str, after: str) -> NoReturn:
    raise TypeError(before + name + after)


def unhashable(value: object) -> NoReturn:
    wrong_type("unhashable type: '", type(value).__name__, "'")


@rare
def throw(kind: Any, message: str) -> NoReturn:
    raise kind(message)
