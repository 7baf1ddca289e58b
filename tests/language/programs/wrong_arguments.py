"""A builtin that is given the wrong type raises what CPython raises, and never goes on."""

import itertools
import math
from enum import IntEnum


class Level(IntEnum):
    HIGH = 4


class Half:
    def __float__(self):
        return 0.5


def three(a, b, c):
    return a, b, c


def store(owner):
    owner[0] = 1


def grow(value):
    value += 1
    return value


EXACT = [math.sqrt, math.floor, math.isqrt, math.isnan, bin, store, grow]
EXACT += [lambda v: math.gcd(v, 6), lambda v: round(15, v), lambda v: pow(v, 2, 5)]
EXACT += [lambda v: list(enumerate("a", v)), lambda v: "a b c".split(" ", v), lambda v: v**2]
EXACT += [lambda v: list(itertools.combinations("ab", v)), lambda v: "ab".startswith(v)]
EXACT += [lambda v: (1, 2) | v, lambda v: three(v), lambda v: math.fsum([v])]
for attempt in EXACT:
    for value in [4, 2.25, True, "1", ("a",)]:
        try:
            print(attempt(value))
        except TypeError as error:
            print(error)

print(math.sqrt(Half()), math.floor(Half()), math.isqrt(Level.HIGH), math.log2(Level.HIGH))
for part in ["a", ["a"], 0]:
    try:
        print("ab".replace(part, "x"), "ab".count(part))
    except TypeError:
        print("not text")
