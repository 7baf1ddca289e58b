import itertools
import math
import operator
import random

import mpmath
import pytest

from truetick.runtime.numeric.power import float_pow
from truetick.runtime.stdlib import math as ours

from .oracle import assert_same, floats, outcome

SPECIAL = [0.0, 1.0, 2.0, 0.5, 3.0, 2.5, 1e-320, 5e-324, 1e308, 1000.0, math.inf]
SPECIAL += [-x for x in SPECIAL] + [math.nan]


def between(low, high):
    return lambda rng: rng.uniform(low, high)


def sizes(low, high, signed=True):
    return lambda rng: 10 ** rng.uniform(low, high) * (rng.choice([-1, 1]) if signed else 1)


def near_one(rng):
    return 1 - 10 ** rng.uniform(-16, 0)


ANGLES = [between(-7, 7), sizes(-12, 7), sizes(5, 308), lambda r: r.randrange(10**6) * math.pi / 2]
POSITIVE = [between(0.5, 2), sizes(-320, 308, False), near_one]
DOMAINS = {
    "sin": ANGLES,
    "cos": ANGLES,
    "tan": ANGLES,
    "asin": [between(-1, 1), sizes(-300, 0), near_one],
    "acos": [between(-1, 1), sizes(-300, 0), near_one],
    "atan": [between(-3, 3), sizes(-320, 308)],
    "exp": [between(-2, 2), between(-745, 709)],
    "exp2": [between(-1070, 1023)],
    "expm1": [between(-2, 2), sizes(-20, 2.8)],
    "log": POSITIVE,
    "log2": POSITIVE,
    "log10": POSITIVE,
    "log1p": [between(-1, 2), sizes(-20, 0), sizes(0, 308, False)],
    "sinh": [between(-3, 3), sizes(-12, 2.85)],
    "cosh": [between(-3, 3), sizes(-12, 2.85)],
    "tanh": [between(-3, 3), sizes(-12, 2)],
    "asinh": [between(-3, 3), sizes(-12, 12), sizes(0, 308)],
    "acosh": [lambda rng: 2 - near_one(rng), sizes(0, 308, False)],
    "atanh": [near_one, sizes(-12, 0)],
    "cbrt": POSITIVE,
    "erf": [between(-6, 6), sizes(-300, 0)],
    "erfc": [between(-3, 3), between(0, 27)],
    "gamma": [between(-10, 10), between(-170, 171), sizes(-300, 0)],
    "lgamma": [between(2.2, 20), between(0, 0.9), sizes(1, 305, False)],
    "atan2": [(between(-9, 9),) * 2, (sizes(-320, 308),) * 2],
    "hypot": [(between(-9, 9),) * 2, (sizes(-300, 300),) * 2, (between(-9, 9),) * 3],
    "pow": [(between(0, 10), between(-9, 9)), (between(0.7, 1.42), between(-1980, 1980))],
}
EXACT = {
    "exp2": lambda x: mpmath.power(2, x),
    "log2": lambda x: mpmath.log(x, 2),
    "lgamma": mpmath.loggamma,
    "pow": mpmath.power,
    "hypot": lambda *xs: mpmath.norm(xs),
}


def worst_error(name, count):
    """In units of the last place."""
    rng = random.Random(name)
    worst = 0.0
    with mpmath.workprec(160):
        for domain in DOMAINS[name] * count:
            args = [draw(rng) for draw in (domain if isinstance(domain, tuple) else [domain])]
            exact = (EXACT.get(name) or getattr(mpmath, name))(*args)
            error = abs(getattr(ours, name)(*args) - exact) / math.ulp(float(exact))
            worst = max(worst, float(error))
    return worst


@pytest.mark.parametrize("count", [150, pytest.param(10000, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", DOMAINS)
def test_within_one_ulp(name, count):
    assert worst_error(name, count) < 1


def test_hardest_angle_to_reduce():
    assert ours.cos(6381956970095103 * 2.0**797) == -4.687165924254628e-19


def assert_close(mine, theirs, *args):
    got, wanted = outcome(mine, *args), outcome(theirs, *args)
    if got != wanted:
        assert isinstance(got, str) and isinstance(wanted, str), (args, got, wanted)
        assert float(got) != 0 and math.isclose(float(got), float(wanted), rel_tol=1e-14), args


@pytest.mark.parametrize("name", DOMAINS)
def test_special_values_and_errors(name):
    for args in itertools.product(SPECIAL, repeat=2 if name in ("atan2", "hypot", "pow") else 1):
        assert_close(getattr(ours, name), getattr(math, name), *args)


def test_power_operator():
    for x, y in itertools.product(SPECIAL, repeat=2):
        if -math.inf < x < 0 and math.isfinite(y) and y % 1:
            with pytest.raises(ValueError, match="fractional power"):
                float_pow(x, y)
        else:
            assert_close(float_pow, operator.pow, x, y)


def test_exact_results_are_exact():
    for n in range(1, 23):
        assert ours.pow(10.0, n) == 10**n
        assert ours.log10(10.0**n) == ours.log2(2.0**n) == ours.cbrt(float(n**3)) == n
        assert ours.pow(-3.0, n) == (-3) ** n
        assert ours.gamma(float(n)) == math.factorial(n - 1)
        assert ours.hypot(3.0 * n, 4.0 * n) == ours.dist((n, n), (4 * n, 5 * n)) == 5 * n


@pytest.mark.parametrize(
    "name", ["sqrt", "fabs", "frexp", "modf", "ulp", "degrees", "radians", "isinf", "isfinite"]
)
def test_exact_functions_of_one_float(name):
    for x in SPECIAL + list(floats(100)):
        assert_same(getattr(ours, name), getattr(math, name), x)


@pytest.mark.parametrize("name", ["fmod", "remainder", "nextafter", "isclose", "copysign"])
def test_exact_functions_of_two_floats(name):
    values = SPECIAL + list(floats(15))
    for x, y in itertools.product(values, repeat=2):
        assert_same(getattr(ours, name), getattr(math, name), x, y)


def test_ldexp_and_fsum():
    rng = random.Random(1)
    for x in SPECIAL + list(floats(300)):
        assert_same(ours.ldexp, math.ldexp, x, rng.randrange(-2300, 2300))
    pool = [1.0, -1.0, 0.1, 2.0**-53, 2.0**-106, -(2.0**-106), 1e100, -1e100, 3.0] * 9 + SPECIAL
    for _ in range(3000):
        assert_same(ours.fsum, math.fsum, rng.choices(pool, k=rng.randrange(7)))


def test_integer_functions():
    for name in ["gcd", "lcm", "comb", "perm"]:
        for a, b in itertools.product(range(-3, 19), repeat=2):
            assert_same(getattr(ours, name), getattr(math, name), a, b)
    for n in [-1, 0, 1, 15, 16, 2**62 - 1, 2**63 - 1, 3037000499**2 - 1, 3037000499**2]:
        assert_same(ours.isqrt, math.isqrt, n)
    for x in [3, True, -2.5, 2.5, math.inf, math.nan]:
        for name in ["floor", "ceil", "trunc"]:
            assert_same(getattr(ours, name), getattr(math, name), x)
