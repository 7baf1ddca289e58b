"""Plain copies of the heap, garbage and all: quick, but only for the instance that made them."""

from truetick.runtime.heap import collector, map, room, shapes
from truetick.runtime.intrinsics import (
    address_of,
    as_str,
    barrier,
    copy_memory,
    heap_top,
    load32,
    load64,
    store32,
    store64,
)


def _fixed_size() -> int:
    return load32(map.BASE_END) - load32(map.COUNTERS)


def make() -> bytes:
    barrier()
    store32(map.IS_COPIED, 1)
    young, fixed = load32(map.YOUNG), _fixed_size()
    size = heap_top() - young
    copy = room.lend(16 + fixed + size)
    at = address_of(copy) + map.BYTES_DATA
    store64(at, load64(map.TICK))
    store32(at + 8, load32(map.COLLECT_AT))
    copy_memory(at + 16, load32(map.COUNTERS), fixed)
    copy_memory(at + 16 + fixed, young, size)
    return copy


def restore(copy: bytes) -> None:
    barrier()
    at, young, fixed = address_of(copy) + map.BYTES_DATA, load32(map.YOUNG), _fixed_size()
    size = len(copy) - 16 - fixed
    if size < 0:
        raise ValueError("the copy is not from this instance")
    due = load32(at + 8)
    store64(map.TICK, load64(at))
    copy_memory(load32(map.COUNTERS), at + 16, fixed)
    copy_memory(young, at + 16 + fixed, size)
    room.cut(young + size, heap_top())
    collector.start_afresh()
    store32(map.COLLECT_AT, due)


def checkpoint() -> None:
    """Saves into a buffer on the heap itself, which is used again while it is large enough."""
    barrier()
    store32(map.IS_COPIED, 1)
    needed, buffer = _fixed_size() + heap_top() - load32(map.YOUNG), load32(map.SAVED)
    if not buffer or needed > 2 * load32(buffer + map.BYTES_LENGTH):
        store32(map.SAVED, room.take(room.rounded(needed + (needed >> 2))))
    store32(map.SAVED_TOP, heap_top())
    _transfer(True)


def _transfer(is_saving: bool) -> None:
    buffer = load32(map.SAVED)
    at = buffer + map.BYTES_DATA
    after = at + load32(buffer + map.BYTES_LENGTH)
    for start, end in (
        (load32(map.COUNTERS), load32(map.BASE_END)),
        (load32(map.YOUNG), buffer),
        (after, load32(map.SAVED_TOP)),
    ):
        copy_memory(at if is_saving else start, start if is_saving else at, end - start)
        at += end - start


def undo(text: str) -> str:
    barrier()
    source, top = address_of(text), load32(map.SAVED_TOP)
    head, data, size = load64(source), load32(source + map.STR_DATA), shapes.text_size(source)
    parked = room.take(size + map.STR_SIZE) + map.BYTES_DATA
    copy_memory(parked, data & -2, size)
    _transfer(False)
    copy_memory(top + map.STR_SIZE, parked, size)
    store64(top, head)
    store32(top + map.STR_HASH, 0)
    store32(top + map.STR_DATA, top + map.STR_SIZE + (data & 1))
    room.cut(room.rounded(top + map.STR_SIZE + size), heap_top())
    barrier()
    return as_str(top)
