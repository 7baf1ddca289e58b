"""The index of a dict or a set, which does not depend on the type of its keys.

Entries stand in the order they were added. The index is raw memory: `room` slots, then the code of
each entry, all of 32 bits. A code is a scrambled hash, or 0 for an entry that was removed. Its
upper bits pick a slot; the slot keeps its other bits, and the entry's number plus 1. So a search
seldom looks at a key that is not the one it wants.
"""

from truetick.runtime.bits import shift_right_unsigned, wrapping_add, wrapping_mul, wrapping_shl
from truetick.runtime.core.encodings import new_bytes
from truetick.runtime.heap.map import BYTES_DATA
from truetick.runtime.intrinsics import address_of, inline, load32, store32


@inline
def code_of(hashed: int) -> int:
    return shift_right_unsigned(wrapping_mul(hashed, -0x61C8864680B583EB), 32) | 1


@inline
def home(code: int, room: int) -> int:
    return shift_right_unsigned(wrapping_mul(code, room), 32)


@inline
def tag(code: int, room: int) -> int:
    return wrapping_mul(code, room) & 0xFFFFFFFF


@inline
def following(slot: int, room: int) -> int:
    return wrapping_add(slot, 1) & wrapping_add(room, -1)


@inline
def _address(index: bytes, word: int) -> int:
    return wrapping_add(wrapping_add(address_of(index), wrapping_shl(word, 2)), BYTES_DATA)


@inline
def read(index: bytes, slot: int) -> int:
    return load32(_address(index, slot))


@inline
def code_at(index: bytes, room: int, entry: int) -> int:
    return read(index, wrapping_add(room, entry))


@inline
def vacancy(index: bytes, room: int, code: int) -> int:
    slot = home(code, room)
    while read(index, slot):
        slot = following(slot, room)
    return slot


@inline
def fill(index: bytes, room: int, slot: int, entry: int, code: int) -> None:
    store32(_address(index, slot), tag(code, room) | wrapping_add(entry, 1))
    store32(_address(index, wrapping_add(room, entry)), code)


def remove(index: bytes, room: int, entry: int) -> None:
    """Later slots move back into the gap, so that no search has to step over it."""
    mask = room - 1
    gap = home(code_at(index, room, entry), room)
    while read(index, gap) & mask != entry + 1:
        gap = following(gap, room)
    slot = following(gap, room)
    while held := read(index, slot):
        start = home(code_at(index, room, (held & mask) - 1), room)
        if (slot - start) & mask >= (slot - gap) & mask:
            store32(_address(index, gap), held)
            gap = slot
        slot = following(slot, room)
    store32(_address(index, gap), 0)
    store32(_address(index, room + entry), 0)


def next_live(index: bytes, room: int, entry: int, used: int) -> int:
    while entry < used and not code_at(index, room, entry):
        entry += 1
    return entry


def live_run(index: bytes, room: int, entry: int, used: int) -> tuple[int, int, int]:
    """The start, end and length of the next entries that have no gap."""
    end = start = next_live(index, room, entry, used)
    while end < used and code_at(index, room, end):
        end += 1
    return start, end, end - start


def end_of_live(index: bytes, room: int, used: int) -> int:
    while used and not code_at(index, room, used - 1):
        used -= 1
    return used


def room_for(count: int) -> int:
    """A table holds half as many entries as it has slots."""
    room = 16
    while room < 2 * count:
        room *= 2
    return room


def next_room(size: int) -> int:
    return room_for(4 * size if size < 512 else size + (size >> 1))


def rebuilt(index: bytes, room: int, used: int, new_room: int) -> bytes:
    """The index of the live entries, once they have been moved together."""
    result = new_bytes(6 * new_room)
    count = 0
    for entry in range(used):
        if code := code_at(index, room, entry):
            fill(result, new_room, vacancy(result, new_room, code), count, code)
            count += 1
    return result
