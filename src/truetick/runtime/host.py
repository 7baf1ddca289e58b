"""Both ends of a call from the host. The compiler puts these round each export."""

from typing import Any

from truetick.runtime.bits import float_to_bits
from truetick.runtime.core.encodings import new_bytes
from truetick.runtime.core.support import describe
from truetick.runtime.heap import base, collector, map, room
from truetick.runtime.intrinsics import (
    address_of,
    as_bytes,
    barrier,
    heap_top,
    initialise_library,
    load32,
    rare,
    store32,
    store64,
    to_float,
    to_int,
)

_SCRIPT_GARBAGE = 256 << 10


@rare
def overflow() -> None:
    raise OverflowError("the result does not fit in a 64-bit int")


@rare
def too_deep() -> None:
    raise RecursionError("maximum recursion depth exceeded")


def grow(size: int) -> None:
    room.grow(size)


def begin(seed: float) -> None:
    store64(map.SEED, to_int(seed))
    room.allow(room.MAX_MEMORY)
    initialise_library()
    store32(map.COLLECT_AT, heap_top() + _SCRIPT_GARBAGE)


@rare
def collect() -> None:
    """In a script, which has no base: every object moves."""
    barrier()
    store32(map.KEEPS_NANS, 1)
    base.compact()
    live = heap_top() - load32(map.OBJECTS)
    store32(map.COLLECT_AT, min(heap_top() + 2 * live + _SCRIPT_GARBAGE, room.MAX_MEMORY))
    barrier()


def seal() -> None:
    barrier()
    base.seal()
    collector.start_afresh()


@rare
def enter() -> None:
    store32(map.FAILED, 0)
    room.take_back()


def reserve(length: int) -> int:
    """Room for the host to put an argument in."""
    return address_of(new_bytes(length)) + map.BYTES_DATA


def read_int(number: float) -> int:
    return to_int(number)


def read_bool(number: float) -> bool:
    return number != 0.0


def read_bytes(address: float) -> bytes:
    return as_bytes(to_int(address) - map.BYTES_DATA)


def read_str(address: float) -> str:
    return read_bytes(address).decode()


def give(result: Any) -> float:
    if result is None or isinstance(result, (int, float)):
        store32(map.LOAN, 0)
        return 0.0 if result is None else to_float(result)
    if isinstance(result, str):
        return _give_bytes(result.encode(), -1)
    if isinstance(result, bytes):
        return _give_bytes(result, -1)
    if isinstance(result, bytearray):
        return _give_bytes(getattr(result, "_data"), len(result))  # noqa: B009
    numbers = room.lend(len(result) * 8)
    at = address_of(numbers) + map.BYTES_DATA
    for position, number in enumerate(result):
        store64(at + position * 8, float_to_bits(number))
    return _give_bytes(numbers, -1)


@rare
def _give_bytes(data: bytes, length: int) -> float:
    if address_of(data) != load32(map.LOAN):
        store32(map.LOAN, 0)
    store32(map.RESULT_ADDRESS, address_of(data) + map.BYTES_DATA)
    store32(map.RESULT_LENGTH, len(data) if length < 0 else length)
    return 0.0


@rare
def report(error: BaseException) -> float:
    room.allow(room.MAX_TICK_BYTES)
    text = ""
    for number in range(min(load32(map.TRACE_COUNT), map.TRACE_LIMIT)):
        text += ("," if number else "") + str(load32(map.TRACE + 4 * number))
    try:
        text += "\n" + describe(error)
    except BaseException:
        text += "\n" + type(error).__name__ + ": <exception str() failed>"
    store32(map.FAILED, 1)
    return _give_bytes(text.encode(), -1)
