"""The hash by which a dict or a set files a key.

CPython's hashes of numbers and tuples take long to work out. They are needed only where a class of
the author's has a `__hash__`, which may be written to agree with them.
"""

from collections.abc import Hashable
from typing import Any

from truetick.runtime.bits import float_to_bits, shift_right_unsigned, wrapping_add, wrapping_mul
from truetick.runtime.intrinsics import author_defines_hash, inline, to_float, to_int

# With the table's own multiplier, it spreads the cells of a grid evenly.
_STRIDE = 0x1C3C9CCDD50E0097


@inline
def hash_of(key: Any) -> int:
    if author_defines_hash() or isinstance(key, type) or not isinstance(key, Hashable):
        return hash(key)
    if hasattr(key, "_plain_"):
        return hash_of(key._plain_())
    if hasattr(key, "_compared_"):
        return hash_of(key._compared_())
    if isinstance(key, int):
        return to_int(key)
    if isinstance(key, float):
        return _of_float(key)
    return _of_tuple(key) if isinstance(key, tuple) else hash(key)


def _of_float(key: float) -> int:
    if to_float(to_int(key)) == key:
        return to_int(key)
    return _scrambled(float_to_bits(key)) if key == key else 0


@inline
def _of_tuple(key: tuple[Any, ...]) -> int:
    total = 0
    for item in key:
        # Were a tuple's parts just added in, ((a, b), (c, d)) would be filed as ((a, c), (b, d)).
        is_nested = isinstance(item, tuple) or hasattr(item, "_compared_")
        part = hash_of(item)
        total = wrapping_add(wrapping_mul(total, _STRIDE), _scrambled(part) if is_nested else part)
    return total


@inline
def _scrambled(code: int) -> int:
    code = wrapping_mul(code, 0x2545F4914F6CDD1D)
    return code ^ shift_right_unsigned(code, 32)
