"""Room to allocate in. Memory above the top of the heap is always zero."""

from truetick.runtime.heap import map
from truetick.runtime.intrinsics import (
    as_bytes,
    fill_memory,
    grow_memory,
    heap_top,
    load32,
    memory_pages,
    rare,
    set_heap_limit,
    set_heap_top,
    store32,
)

MAX_MEMORY = 2**31 - 2**20
MAX_TICK_BYTES = 128 << 20
MAX_LIVE_BYTES = 32 << 20
_FOR_THE_ERROR = 4096


def rounded(size: int) -> int:
    return size + 7 & -8


def allow(size: int) -> None:
    """Lets the program allocate this much more, and no more."""
    store32(map.ALLOWANCE_END, min(heap_top() + size, MAX_MEMORY))
    _set_limit()


def _set_limit() -> None:
    set_heap_limit(min(load32(map.ALLOWANCE_END), (memory_pages() << 16) - _FOR_THE_ERROR))


@rare
def _refuse(reason: str) -> None:
    set_heap_limit(min(heap_top() + _FOR_THE_ERROR, memory_pages() << 16))
    raise MemoryError(reason)


@rare
def reach(end: int) -> None:
    """Makes memory at least this long."""
    missing = (end + _FOR_THE_ERROR >> 16) + 1 - memory_pages()
    if missing > 0:
        spare = min(memory_pages() >> 2, MAX_MEMORY - end >> 16)
        if end > MAX_MEMORY or grow_memory(missing + spare) < 0:
            _refuse("out of memory")


@rare
def grow(size: int) -> None:
    if heap_top() + size > load32(map.ALLOWANCE_END):
        is_tick = load32(map.ALLOWANCE_END) < MAX_MEMORY
        _refuse("more than 128 MB was allocated in one tick" if is_tick else "out of memory")
    reach(heap_top() + size)
    _set_limit()


def take(size: int) -> int:
    """A `bytes` for the runtime's own use, which does not count against the allowance."""
    address, whole = heap_top(), rounded(size + map.BYTES_DATA)
    reach(address + whole)
    set_heap_top(address + whole)
    allow(load32(map.ALLOWANCE_END) - address)
    store32(address, map.BYTES_HEADER)
    store32(address + map.BYTES_LENGTH, size)
    return address


def lend(size: int) -> bytes:
    """The same, but it is freed at the next call if this one returns it to the host."""
    store32(map.LOAN, take(size))
    return as_bytes(load32(map.LOAN))


def take_back() -> None:
    loan = load32(map.LOAN)
    if loan and rounded(loan + map.BYTES_DATA + load32(loan + map.BYTES_LENGTH)) == heap_top():
        allowance = load32(map.ALLOWANCE_END) - heap_top()
        cut(loan, heap_top())
        allow(allowance)
    store32(map.LOAN, 0)


def cut(top: int, used_end: int) -> None:
    """Moves the top, and zeroes what was used above it."""
    if used_end > top:
        fill_memory(top, 0, used_end - top)
    set_heap_top(top)
