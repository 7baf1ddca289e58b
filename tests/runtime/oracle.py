"""Compare a function of the runtime with the one of CPython that it replaces."""

import random
import struct


def outcome(function, *args, **kwargs):
    try:
        return repr(function(*args, **kwargs))
    except Exception as error:
        return type(error).__name__, str(error)


def assert_same(ours, theirs, *args, **kwargs):
    assert outcome(ours, *args, **kwargs) == outcome(theirs, *args, **kwargs), (args, kwargs)


def floats(count, seed=1):
    """Finite floats of every size, short decimals, and powers of two and ten."""
    rng = random.Random(seed)
    for _ in range(count):
        yield struct.unpack("<d", struct.pack("<Q", rng.randrange(0x7FF << 52)))[0]
        yield rng.uniform(-1000, 1000)
        yield round(rng.uniform(-100, 100), rng.randrange(5))
        yield rng.randrange(1, 1 << rng.randrange(1, 54)) * 2.0 ** rng.randrange(-60, 30)
        yield 2.0 ** rng.randrange(-1074, 1024)
        yield float(f"{rng.randrange(1, 100)}e{rng.randrange(-324, 306)}")
