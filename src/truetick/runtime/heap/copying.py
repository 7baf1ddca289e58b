"""The core of the collector: copies what is reached, breadth first, above the top of the heap.

Each reference is given the address that its copy will have once all the copies have moved down.
The result depends only on the graph of objects, so it is the same on every host.
"""

from truetick.runtime.bits import wrapping_add, wrapping_mul, wrapping_sub
from truetick.runtime.heap import map, room, shapes
from truetick.runtime.intrinsics import (
    copy_memory,
    heap_top,
    inline,
    load32,
    load64,
    memory_pages,
    store32,
    store64,
)

_MOVED = 1 << 31


def begin(destination: int) -> int:
    """Gives the address of the first copy."""
    store32(map.FREE, heap_top())
    store32(map.SHIFT, heap_top() - destination)
    return heap_top()


def finish() -> None:
    start, end, shift = heap_top(), load32(map.FREE), load32(map.SHIFT)
    copy_memory(start - shift, start, end - start)
    room.cut(end - shift, end)
    store32(map.KEEPS_NANS, 0)


def copied_end() -> int:
    """Where the copies so far will end."""
    return load32(map.FREE) - load32(map.SHIFT)


def id_slot(number: int) -> int:
    """The place in the table of ids that has this one, or is empty."""
    table, mask = load32(map.IDS), load32(map.IDS_MASK)
    position = wrapping_mul(number, -0x61C8864680B583EB) >> 36 & mask
    while True:
        found = load32(table + position * 4)
        if not found or load64(found + map.OBJECT_ID) == number:
            return table + position * 4
        position = position + 1 & mask


@inline
def _is_from_rules(address: int) -> bool:
    return load64(address + map.OBJECT_ID) >> map.TICK_SHIFT < map.VIEW_TICKS


def _moved(address: int) -> int:
    header = load32(address)
    if header >= _MOVED:
        return header - _MOVED
    shift = load32(map.SHIFT)
    if load32(map.IDS) and shapes.has_id(header) and _is_from_rules(address):
        twin = load32(id_slot(load64(address + map.OBJECT_ID)))
        if twin and load32(twin) == header:
            return twin - shift
    size, copy = shapes.size_of(address, header), load32(map.FREE)
    if wrapping_add(copy, size) > memory_pages() << 16:
        room.reach(copy + size)
    store32(map.FREE, wrapping_add(copy, size))
    if header == map.STR_HEADER:
        data = load32(address + map.STR_DATA)
        store64(copy, load64(address))
        store32(copy + map.STR_DATA, copy - shift + map.STR_SIZE + (data & 1))
        copy_memory(copy + map.STR_SIZE, data & -2, shapes.text_size(address))
    elif size > 96:
        copy_memory(copy, address, size)
    else:
        for offset in range(0, size, 8):
            store64(wrapping_add(copy, offset), load64(wrapping_add(address, offset)))
    store32(address, wrapping_sub(copy, shift) | _MOVED)
    return wrapping_sub(copy, shift)


@inline
def follow(place: int) -> None:
    """Updates the reference that is kept at an address."""
    if load32(place) >= load32(map.PINNED_END):
        store32(place, _moved(load32(place)))


@inline
def settle_float(place: int) -> None:
    if load64(place) & 0x7FFFFFFFFFFFFFFF > 0x7FF0000000000000:
        store64(place, map.NAN)


def drain(at: int) -> int:
    """Follows the references in the copies from this one on. Gives the end of the last."""
    wanted = map.IS_REFERENCE if load32(map.KEEPS_NANS) else map.IS_REFERENCE | map.IS_FLOAT
    while at < load32(map.FREE):
        header = load32(at)
        slots, item, end, step = shapes.items_of(at, header)
        while item < end and load32(slots) & wanted:
            entry = slots
            while (slot := load32(entry)) & wanted:
                if slot & map.IS_REFERENCE:
                    follow(wrapping_add(item, slot & -4))
                else:
                    settle_float(wrapping_add(item, slot & -4))
                entry = wrapping_add(entry, 4)
            item = wrapping_add(item, step)
        at = wrapping_add(at, shapes.size_of(at, header))
    return at
