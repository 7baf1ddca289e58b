"""The globals and the objects that the modules made, which stay put and are tracked by the word."""

from truetick.runtime.bits import wrapping_add
from truetick.runtime.heap import copying, map, room, shapes
from truetick.runtime.intrinsics import (
    copy_memory,
    heap_top,
    inline,
    load8,
    load32,
    load64,
    store8,
    store32,
)

# Each word has a tag, which is some of these.
LOW_REFERENCE = 1
HIGH_REFERENCE = 2
FLOAT = 4
CACHE = 8  # The hash of a str.
ADOPTED = 16  # A view has it from the rules.


@inline
def tag_of(word: int) -> int:
    """The address of a word's tag."""
    return load32(map.TAGS) + (word - load32(map.GLOBALS) >> 3)


@inline
def pristine_distance() -> int:
    return load32(map.BASE_END) - load32(map.GLOBALS)


def next_change(word: int, end: int) -> int:
    """The first word from here that is not as the modules left it, or `end`."""
    distance = pristine_distance()
    while word < end:
        if load64(word) != load64(wrapping_add(word, distance)) and load8(tag_of(word)) != CACHE:
            break
        word = wrapping_add(word, 8)
    return word


def follow_changes(start: int, end: int) -> None:
    word = next_change(start, end)
    while word < end:
        tag = load8(tag_of(word))
        if tag & LOW_REFERENCE:
            copying.follow(word)
        if tag & HIGH_REFERENCE:
            copying.follow(word + 4)
        if tag & FLOAT:
            copying.settle_float(word)
        word = next_change(word + 8, end)


def compact() -> None:
    """Keeps only what the globals reach, straight after them."""
    store32(map.PINNED_END, load32(map.OBJECTS))
    at = copying.begin(load32(map.OBJECTS))
    _follow_globals(load32(map.STATE), load32(map.OBJECTS))
    at = copying.drain(at)
    store32(map.STATE_END, copying.copied_end())
    _follow_globals(load32(map.GLOBALS), load32(map.STATE))
    copying.drain(at)
    copying.finish()


def seal() -> None:
    """Makes base objects of all that there is now."""
    compact()
    end = heap_top()
    store32(map.BASE_END, end)
    size = pristine_distance()
    young = room.rounded(end + size + size // 8)
    room.reach(young)
    room.cut(young, young)
    copy_memory(end, load32(map.GLOBALS), size)
    store32(map.TAGS, end + size)
    store32(map.YOUNG, young)
    store32(map.PINNED_END, young)
    _tag_words()


def _follow_globals(start: int, end: int) -> None:
    entry = load32(map.GLOBAL_SLOTS)
    while slot := load32(entry):
        place = load32(map.GLOBALS) + (slot & -4)
        if start <= place < end:
            if slot & map.IS_REFERENCE:
                copying.follow(place)
            else:
                copying.settle_float(place)
        entry += 4


def _tag_words() -> None:
    _tag_slots(load32(map.GLOBAL_SLOTS), load32(map.GLOBALS))
    at = load32(map.OBJECTS)
    while at < load32(map.BASE_END):
        header = load32(at)
        if header == map.STR_HEADER:
            store8(tag_of(at + map.STR_HASH), CACHE)
        slots, start, end, step = shapes.items_of(at, header)
        for item in range(start, end, step):
            _tag_slots(slots, item)
        at += shapes.size_of(at, header)


def _tag_slots(entry: int, start: int) -> None:
    while slot := load32(entry):
        place = start + (slot & -4)
        half = HIGH_REFERENCE if place & 4 else LOW_REFERENCE
        store8(tag_of(place), load8(tag_of(place)) | (FLOAT if slot & map.IS_FLOAT else half))
        entry += 4
