"""What a compiled program can ask of its own heap. Placeholder signatures."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Transient = Annotated[T, "transient"]
VIEW_TICKS = 1 << 28


def export(function: F) -> F:
    return function


def object_id(obj: Any) -> int:
    return int(obj.__truetick_id__)


def begin_tick(tick: int) -> None: ...
def end_tick() -> None: ...
def collect() -> None: ...
def checkpoint() -> None: ...
def undo(text: str = "") -> str: raise NotImplementedError
def image(transient: bool = False) -> bytes: raise NotImplementedError
def digest() -> int: raise NotImplementedError
def load(data: bytes) -> None: raise NotImplementedError
def adopt(data: bytes) -> None: raise NotImplementedError
def raw_copy() -> bytes: raise NotImplementedError
def raw_restore(data: bytes) -> None: raise NotImplementedError
def is_detached(obj: object) -> bool: return False
def find_object(kind: type[T], identity: int) -> T | None: raise NotImplementedError
