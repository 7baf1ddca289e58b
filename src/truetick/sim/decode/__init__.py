"""Reads a compiled program's state as Python values, by the type table that the compiler wrote."""

import struct
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from truetick.compiler import Module
from truetick.runtime.heap import images, map
from truetick.sim.decode.difference import first_difference
from truetick.sim.decode.reader import Reader
from truetick.sim.instance import Executable, Instance

__all__ = ["first_difference", "image_difference", "read_global", "read_image"]

Classes = Mapping[str, type] | None


def read_global(instance: Instance, module: str, name: str, classes: Classes = None) -> Any:
    """A copy of a global. With `classes`, by "module.Name", objects are instances of those."""
    return Reader(instance.module.table, instance.memory, classes).read(f"{module}:{name}")


def read_image(program: Module, image: bytes, module: str, name: str, classes: Classes) -> Any:
    """The same, from a snapshot. Raises ValueError if it is not one of this program."""
    return Reader(program.table, _memory(program, image), classes).read(f"{module}:{name}")


def image_difference(program: Module, first: bytes, second: bytes) -> str | None:
    """Names the first value in which two snapshots differ."""
    if first == second:
        return None
    readers = [Reader(program.table, _memory(program, image), None) for image in (first, second)]
    state = [key for key, entry in program.table["globals"].items() if not entry["transient"]]
    # The game comes first, since a path through it is the one that an author knows.
    for key in sorted(state, key=lambda key: not key.endswith(":game")):
        module, _, name = key.partition(":")
        title = name if name == "game" else f"{module.rpartition('.')[2]}.{name}"
        if found := first_difference(readers[0].read(key), readers[1].read(key), title):
            return found
    return "the position of a generator, or the room that a container has"


@lru_cache(maxsize=8)
def _pristine(wasm: bytes, seed: int) -> bytes:
    instance = Instance(Executable(Module(wasm, {"exports": {}, "sites": []})), seed)
    memory = instance.memory  # Borrowed, so the instance must outlive it.
    return bytes(memory[: struct.unpack_from("<I", memory, map.YOUNG)[0]])


def _memory(program: Module, image: bytes) -> memoryview:
    """What an instance's memory would be after loading the image."""
    try:
        seed, base_end, count = struct.unpack_from("<QII", image)
        memory = bytearray(_pristine(program.wasm, seed % 2**53))
        objects = images.HEAD + count * images.CHANGE
        start, end = (struct.unpack_from("<I", memory, at)[0] for at in (map.GLOBALS, map.BASE_END))
        if base_end != end or objects > len(image):
            raise ValueError("the snapshot is not from this build")
        for address, word in struct.iter_unpack("<I8s", image[images.HEAD : objects]):
            if not start <= address < end:
                raise ValueError("the snapshot is damaged")
            memory[address : address + 8] = word
    except struct.error:
        raise ValueError("the snapshot is cut short") from None
    return memoryview(memory + image[objects:])
