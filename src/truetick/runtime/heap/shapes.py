"""What the layout table says of the object at an address."""

from truetick.runtime.bits import wrapping_add, wrapping_mul, wrapping_shl
from truetick.runtime.heap import map
from truetick.runtime.intrinsics import inline, load32


@inline
def layout_of(header: int) -> int:
    return load32(map.LAYOUTS) + header * map.LAYOUT_SIZE


@inline
def has_id(header: int) -> bool:
    return load32(layout_of(header)) & map.HAS_ID != 0


@inline
def text_size(address: int) -> int:
    wide = load32(wrapping_add(address, map.STR_DATA)) & 1
    return wrapping_shl(load32(wrapping_add(address, map.STR_LENGTH)), wide * 2)


@inline
def size_of(address: int, header: int) -> int:
    """For a str, the size that it has when its characters follow it."""
    if header >= map.FIRST_HEADER:
        shape = load32(layout_of(header))
        if not shape & map.IS_ARRAY:
            return shape >> 2
        count = load32(wrapping_add(address, map.ARRAY_CAPACITY))
        return wrapping_add(wrapping_mul(count, shape >> 2), map.ARRAY_ITEMS + 7) & -8
    if header == map.STR_HEADER:
        return wrapping_add(text_size(address), map.STR_SIZE + 7) & -8
    return load32(wrapping_add(address, map.BYTES_LENGTH)) + map.BYTES_DATA + 7 & -8


@inline
def items_of(address: int, header: int) -> tuple[int, int, int, int]:
    """Its list of slots, and the start, end and step of the places that the list applies to."""
    layout = layout_of(header)
    shape, slots = load32(layout), load32(layout + 4)
    if header < map.FIRST_HEADER or not load32(slots):
        return slots, 0, 0, 1
    if not shape & map.IS_ARRAY:
        return slots, address, wrapping_add(address, 1), 1
    start = wrapping_add(address, map.ARRAY_ITEMS)
    count = load32(wrapping_add(address, map.ARRAY_CAPACITY))
    return slots, start, wrapping_add(start, wrapping_mul(count, shape >> 2)), shape >> 2
