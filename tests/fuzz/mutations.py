"""Seeded damage to real files, which reaches further into a parser than noise does."""

import random

import pytest

# The largest and the longest numbers, in both ways that we write them.
EDGES = [b"\0", b"\x7f", b"\x80", b"\xff" * 4, b"\xff\xff\xff\x7f", b"\0" * 8]
EDGES += [b"\xff" * 8 + b"\x7f", b"\xff" * 9 + b"\x01", b"\x80" * 11, b"\0\0\0\0\0\0\xf8\x7f"]

efforts = pytest.mark.parametrize("effort", [1, pytest.param(30, marks=pytest.mark.long)])


def mutations(samples, count):
    chance = random.Random(count)
    for _ in range(count):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.choice([1, 1, 1, 2, 5])):
            _damage(data, chance)
        yield bytes(data)


def _damage(data, chance):
    at, size = chance.randrange(len(data) + 1), chance.choice([1, 1, 2, 4, 8, 40])
    edge, source = chance.choice(EDGES), chance.randrange(len(data) + 1)
    match chance.randrange(8):
        case 0 | 1 if at < len(data):
            data[at] ^= 1 << chance.randrange(8)
        case 2:
            data[at : at + size] = chance.randbytes(size)
        case 3:
            data[at : at + len(edge)] = edge
        case 4:
            data[at : at + 1] = edge
        case 5:
            data[at : at + size] = data[source : source + size]
        case 6:
            del data[at : at + size]
        case _:
            del data[at:]
