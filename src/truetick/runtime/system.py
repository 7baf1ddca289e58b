"""What a compiled program can ask of its own heap.

`end_tick`, `collect`, `image`, `digest`, `load`, `adopt` and `raw_restore` move objects. Call them
only where no local, in any caller, holds one that is used afterwards.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from truetick.runtime.heap import collector, copies, images, map, room, search
from truetick.runtime.intrinsics import (
    address_of,
    barrier,
    fill_memory,
    identity,
    instance_at,
    load32,
    load64,
    store32,
    store64,
)

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Transient = Annotated[T, "transient"]
"""Annotates a global that is no part of the state, so that no hash or snapshot has it."""

VIEW_TICKS = map.VIEW_TICKS
"""A view counts its ticks from here, so that its objects' ids are not those of the rules'."""


def export(function: F) -> F:
    """Marks a function that the host can call."""
    return function


def take_seed() -> int:
    """The seed that the host started this instance with."""
    if not load32(map.YOUNG):
        store32(map.SEED_IN_BASE, 1)
    return load64(map.SEED)


def begin_tick(tick: int) -> None:
    """Objects made from here on have this tick in their ids."""
    barrier()
    store64(map.TICK, tick << map.TICK_SHIFT)
    fill_memory(load32(map.COUNTERS), 0, load32(map.GLOBALS) - load32(map.COUNTERS))
    room.allow(room.MAX_TICK_BYTES)
    barrier()


def end_tick() -> None:
    """Collects, if there is enough garbage."""
    collector.collect_if_due()
    room.allow(room.MAX_TICK_BYTES)


def collect() -> None:
    collector.collect()


def image(transient: bool = False) -> bytes:
    """The canonical snapshot."""
    return images.make(transient)


def digest() -> int:
    """A 64-bit hash of the canonical snapshot."""
    return images.digest()


def load(data: bytes) -> None:
    """Becomes what an image was taken from. Transient globals are reset."""
    images.load(data)


def adopt(data: bytes) -> None:
    """Takes on what the image has changed, and keeps its own changes to anything else.

    Each object that is still held, and has a twin with the same id in the image, becomes that twin.
    """
    images.adopt(data)


def is_detached(obj: object) -> bool:
    """Whether it came from an image that was adopted, but is not in the latest."""
    is_adopted = identity(obj) >> map.TICK_SHIFT < VIEW_TICKS
    return is_adopted and address_of(obj) >= load32(map.PINNED_END) > load32(map.YOUNG)


def raw_copy() -> bytes:
    """A quick snapshot for `raw_restore` on the same instance."""
    return copies.make()


def raw_restore(data: bytes) -> None:
    copies.restore(data)


def checkpoint() -> None:
    """Marks the state that `undo` goes back to, until the next checkpoint or collection."""
    copies.checkpoint()


def undo(text: str = "") -> str:
    """Goes back to the checkpoint. Of all that was made since, only the text comes along."""
    return copies.undo(text)


def object_id(obj: Any) -> int:
    return identity(obj)


def find_object(kind: type[T], number: int) -> T | None:
    """The object of the state that has this id, if it is of this class."""
    return instance_at(kind, search.address_with_id(number))
