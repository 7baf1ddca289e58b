import random
import warnings

import pytest

from truetick.runtime.stdlib import random as ours

from .oracle import outcome

EXACT = [
    "random()", "getrandbits(0)", "getrandbits(7)", "getrandbits(32)", "getrandbits(63)",
    "getrandbits(-1)", "randbytes(7)", "randint(1, 6)", "randint(-2**40, 2**40)", "randint(3, 2)",
    "randint(1.0, 5.0)", "randint(1, 2.5)", "randrange(8)", "randrange(0)", "randrange(3, 40, 7)",
    "randrange(40, 3, -7)", "randrange(3, 3, 2)", "randrange(1, 5, 0)", "choice('abc')",
    "choice([])", "sample(range(21), 5)", "sample(range(22), 5)", "sample(range(85), 21)",
    "sample(range(86), 21)", "sample('ab', 3)", "sample('abc', 4, counts=[3, 0, 2])",
    "sample({1}, 1)", "choices('abc', k=3)", "choices('abc', [1, 0, 2.5], k=3)",
    "choices('abc', cum_weights=[1, 2, 9])", "choices('ab', [0, 0])", "choices('ab', [1])",
    "uniform(-2, 7.5)", "triangular()", "triangular(1, 9, 2)",
]  # fmt: skip
THROUGH_MATH = [
    "gauss(1, 2)", "normalvariate(1, 2)", "lognormvariate(0, 1)", "expovariate(3)",
    "paretovariate(2)", "weibullvariate(1, 2)", "vonmisesvariate(1, 2)", "gammavariate(0.4, 2)",
    "gammavariate(1, 2)", "gammavariate(5, 2)", "betavariate(2, 3)",
]  # fmt: skip


@pytest.mark.parametrize("seed", [0, 1, -5, 2**32, 2**63 - 1, -(2**63), -2.5, "", "é" * 99, b"\0x"])
def test_same_numbers_as_cpython(seed):
    ours.seed(seed)
    theirs = random.Random(seed)
    warnings.simplefilter("ignore", DeprecationWarning)
    for call in EXACT * 8:
        got, wanted = (outcome(eval, f"r.{call}", {"r": r}) for r in (ours, theirs))
        assert got == wanted, call
    for call in THROUGH_MATH * 8:
        got, wanted = (eval(f"r.{call}", {"r": r}) for r in (ours, theirs))
        assert got == pytest.approx(wanted, rel=1e-13), call
    left, right = list(range(50)), list(range(50))
    ours.shuffle(left)
    theirs.shuffle(right)
    assert left == right
    assert ours.getstate() == theirs.getstate()


def test_state_restores():
    theirs = random.Random(9)
    theirs.gauss()
    mine = ours.Random()
    mine.setstate(theirs.getstate())
    assert (mine.gauss(), mine.random()) == (theirs.gauss(), theirs.random())


def test_an_unseeded_generator_follows_the_match():
    ours.seed(4)
    first, second = ours.Random().random(), ours.Random().random()
    ours.seed(4)
    assert ours.Random().random() == first != second
