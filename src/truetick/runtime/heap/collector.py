"""Collections. One runs only between ticks, when no local holds an object."""

from truetick.runtime.heap import base, copying, map, room
from truetick.runtime.intrinsics import barrier, copy_memory, heap_top, load32, store32

_LEAST_GARBAGE = 32 << 10
_MOST_EXTRA = 512 << 10  # It still fits a processor's cache.


def collect() -> int:
    """Puts the state's objects before the transient ones, and gives the address between."""
    barrier()
    young, pinned = load32(map.YOUNG), load32(map.PINNED_END)
    at = copying.begin(young)
    room.reach(at + pinned - young)
    copy_memory(at, young, pinned - young)
    store32(map.FREE, at + pinned - young)
    return from_roots(at)


def from_roots(at: int) -> int:
    base.follow_changes(load32(map.STATE), load32(map.STATE_END))
    at = copying.drain(at)
    state_end = copying.copied_end()
    base.follow_changes(load32(map.GLOBALS), load32(map.STATE))
    base.follow_changes(load32(map.STATE_END), load32(map.BASE_END))
    copying.drain(at)
    copying.finish()
    start_afresh()
    return state_end


def start_afresh() -> None:
    """Called when the young objects have just been replaced."""
    young = load32(map.YOUNG)
    live = heap_top() - young
    work = live + base.pristine_distance()
    # Collecting less often is quicker, unless each tick copies the garbage too.
    extra = 0 if load32(map.IS_COPIED) else min(6 * work, _MOST_EXTRA)
    # Past the limit on live bytes every tick collects, so that every host finds it at the same one.
    wanted = min(live + work + extra + _LEAST_GARBAGE, room.MAX_LIVE_BYTES)
    store32(map.COLLECT_AT, young + wanted)
    store32(map.SAVED, 0)
    store32(map.LOAN, 0)
    room.allow(room.MAX_TICK_BYTES)
    barrier()


def collect_if_due() -> None:
    if heap_top() <= load32(map.COLLECT_AT):
        return
    store32(map.KEEPS_NANS, 1)
    if collect() > load32(map.YOUNG) + room.MAX_LIVE_BYTES:
        raise MemoryError("the state is larger than 32 MB")
