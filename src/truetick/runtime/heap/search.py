"""Finds an object by its id without moving anything, and never finds garbage."""

from truetick.runtime.bits import wrapping_add
from truetick.runtime.heap import base, map, room, shapes
from truetick.runtime.intrinsics import (
    barrier,
    fill_memory,
    heap_top,
    inline,
    load8,
    load32,
    load64,
    store32,
)

_SEEN = 1 << 31


def address_with_id(number: int) -> int:
    """0 if the state has no such object."""
    barrier()
    return _among_young(number) if number >> map.TICK_SHIFT else _in_base(number)


@inline
def _is_it(address: int, header: int, number: int) -> bool:
    return shapes.has_id(header) and load64(address + map.OBJECT_ID) == number


def _in_base(number: int) -> int:
    at = load32(map.OBJECTS)
    while at < load32(map.STATE_END):
        if _is_it(at, load32(at), number):
            return at
        at += shapes.size_of(at, load32(at))
    return 0


@inline
def _add(place: int, end: int) -> int:
    """Queues what the reference there points to, if it is young and new."""
    address = load32(place)
    if address < load32(map.YOUNG) or load32(address) >= _SEEN:
        return end
    store32(address, load32(address) | _SEEN)
    store32(end, address)
    return wrapping_add(end, 4)


def _among_young(number: int) -> int:
    start = end = heap_top()
    room.reach(start + (start - load32(map.YOUNG) >> 1))
    last = load32(map.STATE_END)
    word = base.next_change(load32(map.STATE), last)
    while word < last:
        if load8(base.tag_of(word)) & base.LOW_REFERENCE:
            end = _add(word, end)
        if load8(base.tag_of(word)) & base.HIGH_REFERENCE:
            end = _add(word + 4, end)
        word = base.next_change(word + 8, last)
    at, found = start, 0
    while at < end and not found:
        address = load32(at)
        header = load32(address) - _SEEN
        found = address if _is_it(address, header, number) else 0
        slots, first, stop, step = shapes.items_of(address, header)
        for item in range(first, stop, step):
            entry = slots
            while slot := load32(entry):
                if slot & map.IS_REFERENCE:
                    end = _add(item + (slot & -4), end)
                entry += 4
        at += 4
    for at in range(start, end, 4):
        store32(load32(at), load32(load32(at)) - _SEEN)
    fill_memory(start, 0, end - start)
    return found
