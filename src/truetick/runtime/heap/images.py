"""The canonical snapshot: the same bytes for the same state, whatever garbage there was.

u64 seed, if the modules drew random numbers | u32 end of the base | u32 number of changes |
each change: u32 address, u64 word | the young objects
"""

from truetick.runtime.bits import shift_right_unsigned, wrapping_add, wrapping_mul
from truetick.runtime.heap import base, collector, copying, map, room, shapes
from truetick.runtime.intrinsics import (
    address_of,
    barrier,
    copy_memory,
    heap_top,
    load8,
    load32,
    load64,
    store8,
    store32,
    store64,
)

HEAD = 16
CHANGE = 12


def make(with_transients: bool) -> bytes:
    end = collector.collect()
    first, last = load32(map.STATE), load32(map.STATE_END)
    if with_transients:
        first, last, end = load32(map.GLOBALS), load32(map.BASE_END), heap_top()
    count, word = 0, base.next_change(first, last)
    while word < last:
        count, word = count + 1, base.next_change(word + 8, last)
    size = end - load32(map.YOUNG)
    image = room.lend(HEAD + count * CHANGE + size)
    at = address_of(image) + map.BYTES_DATA
    store64(at, _seed())
    store32(at + 8, load32(map.BASE_END))
    store32(at + 12, count)
    at, word = at + HEAD, first - 8
    for _ in range(count):
        word = base.next_change(word + 8, last)
        store32(at, word)
        store64(at + 4, load64(word))
        at += CHANGE
    copy_memory(at, load32(map.YOUNG), size)
    return image


def _seed() -> int:
    return load64(map.SEED) if load32(map.SEED_IN_BASE) else 0


def digest() -> int:
    image = make(False)
    at = address_of(image) + map.BYTES_DATA
    code = len(image)
    for offset in range(0, len(image), 8):
        code = wrapping_mul(code ^ load64(wrapping_add(at, offset)), -0x61C8864680B583EB)
        code ^= shift_right_unsigned(code, 29)
    room.take_back()
    return code


def _open(image: bytes) -> tuple[int, int, int]:
    """The addresses of the changes, of the objects, and of the end."""
    at = address_of(image) + map.BYTES_DATA
    if len(image) < HEAD or load32(at + 12) * CHANGE > len(image) - HEAD:
        raise ValueError("the snapshot is cut short")
    objects, end = at + HEAD + load32(at + 12) * CHANGE, at + len(image)
    if load64(at) != _seed():
        raise ValueError("the snapshot needs its own seed, since a module draws random numbers")
    is_sound = load32(at + 8) == load32(map.BASE_END) and (end - objects) & 7 == 0
    for change in range(at + HEAD, objects, CHANGE):
        is_sound &= load32(map.GLOBALS) <= load32(change) < load32(map.BASE_END)
    if not is_sound:
        raise ValueError("the snapshot is not from this build")
    return at + HEAD, objects, end


def load(image: bytes) -> None:
    changes, objects, end = _open(image)
    barrier()
    young = load32(map.YOUNG)
    copy_memory(load32(map.GLOBALS), load32(map.BASE_END), base.pristine_distance())
    for change in range(changes, objects, CHANGE):
        store64(load32(change), load64(change + 4))
    room.reach(young + end - objects)
    copy_memory(young, objects, end - objects)
    room.cut(young + end - objects, heap_top())
    store32(map.PINNED_END, young)
    collector.start_afresh()


def adopt(image: bytes) -> None:
    """A collection whose first copies are the image's objects, which replace their old selves."""
    changes, objects, end = _open(image)
    barrier()
    young, size = load32(map.YOUNG), end - objects
    _forget_adopted()
    slots = 4
    while slots < size >> 3:
        slots *= 2
    table = room.take(slots * 4) + map.BYTES_DATA
    at = copying.begin(young)
    room.reach(at + size)
    copy_memory(at, objects, size)
    store32(map.FREE, at + size)
    store32(map.KEEPS_NANS, 1)
    store32(map.IDS, table)
    store32(map.IDS_MASK, slots - 1)
    _list_ids(at, at + size)
    store32(map.PINNED_END, young)
    for change in range(changes, objects, CHANGE):
        _restore(load32(change))  # Or what the view had there would be kept alive.
    base.follow_changes(load32(map.GLOBALS), load32(map.BASE_END))
    copying.drain(at + size)
    for change in range(changes, objects, CHANGE):
        word = load32(change)
        store64(word, load64(change + 4))
        store8(base.tag_of(word), load8(base.tag_of(word)) | base.ADOPTED)
    copying.finish()
    store32(map.IDS, 0)
    store32(map.PINNED_END, young + size)
    collector.start_afresh()


def _restore(word: int) -> None:
    store64(word, load64(word + base.pristine_distance()))


def _forget_adopted() -> None:
    tags, start = load32(map.TAGS), load32(map.GLOBALS)
    for group in range(0, base.pristine_distance() >> 3, 8):
        for number in range(group, group + 8 if load64(tags + group) & 0x1010101010101010 else 0):
            if load8(tags + number) & base.ADOPTED:
                store8(tags + number, load8(tags + number) ^ base.ADOPTED)
                _restore(start + number * 8)


def _list_ids(at: int, end: int) -> None:
    while at < end:
        header = load32(at)
        if shapes.has_id(header):
            store32(copying.id_slot(load64(at + map.OBJECT_ID)), at)
        at += shapes.size_of(at, header)
