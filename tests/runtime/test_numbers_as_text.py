import decimal
import itertools
import math
import operator
import random

import pytest

from truetick.runtime.text import ints, specs, templates
from truetick.runtime.text.floats import float_repr, parse_float, round_float

from .oracle import assert_same, floats, outcome

EDGES = [0.0, -0.0, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, 1e23, 1e22, 1e16]
EDGES += [9.5, 0.5, 2.675, 99.99999, 0.0001, 0.00001, 123456.0, math.inf, -math.inf, math.nan]
SIZES = pytest.mark.parametrize("count", [300, pytest.param(30000, marks=pytest.mark.long)])


@SIZES
def test_repr_parse_and_round(count):
    rng = random.Random(1)
    for x in EDGES + list(floats(count)):
        assert float_repr(x) == repr(x)
        assert_same(parse_float, float, repr(x))
        assert_same(round_float, round, x, rng.randrange(-3, 18))
        assert_same(round_float, round, x, rng.randrange(-330, 330))
        places = rng.randrange(25)
        assert specs.format_fixed(x, places) == f"{x:.{places}f}"


def test_parsing_halfway_between_floats():
    with decimal.localcontext(prec=2000):
        for x in [0.0, *floats(30)]:
            half = (decimal.Decimal(x) + decimal.Decimal(math.nextafter(x, math.inf))) / 2
            for text in [half, half.next_plus(), half.next_minus()]:
                assert_same(parse_float, float, str(text))


def test_parsing_odd_text():
    rng = random.Random(1)
    parts = [*"0019_.eE+- ٣\xa0\x1cfz", "inf", "NaN", "Infinity", "0x", "0b", "0O", "400"]
    for _ in range(6000):
        text = "".join(rng.choices(parts, k=rng.randrange(6)))
        assert_same(parse_float, float, text)
        assert_same(ints.parse_int, int, text, rng.choice([10, 10, 0, 0, 2, 8, 16, 36, 1]))


def test_other_bases():
    for n in [0, 1, -1, 255, -256, 2**63 - 1, -(2**63)]:
        assert (ints.bin(n), ints.oct(n), ints.hex(n)) == (bin(n), oct(n), hex(n))
        assert ints.parse_int(str(n)) == n


def random_spec(rng, kinds):
    parts = [["<", ">", "^", "=", "*^", "0=", "0<"], "+- ", "z", "#", "0", ["1", "8", "13"], ",_"]
    parts += [[".0", ".1", ".3", ".17", ".30", "."]]
    chosen = [rng.choice(part) for part in parts if rng.random() < 0.3]
    return "".join(chosen) + rng.choice(["", "", *kinds])


@SIZES
def test_format_specs(count):
    rng = random.Random(2)
    for x in EDGES * 60 + list(floats(count)):
        assert_same(specs.format_float, format, x, random_spec(rng, "eEfFgGn%d"))
        n = rng.choice([0, 65, -1234, 123456, 2**63 - 1, -(2**62)])
        assert_same(specs.format_str, format, "héllo", random_spec(rng, "ssd"))
        spec = random_spec(rng, "dnboxXefs%" + "c" * (abs(n) < 2**31))
        assert_same(specs.format_int, format, n, spec)


def test_percent():
    values = [0, -42, 255, True, 2.5, -0.0, 1e20, math.inf, "é", "text", None]
    for flags, size, kind in itertools.product(
        ["", "-", "+", " ", "#", "0", "+0#"], ["", "8", ".0", "9.3"], "diouxXeEfFgGcsray"
    ):
        for value in values:
            assert_same(templates.percent, operator.mod, f"<%{flags}{size}{kind}>", value)
    for template in [
        "",
        "%%",
        "%",
        "%s %s",
        "%*d",
        "%.*f",
        "%(a)s %(b)5.1f",
        "%(c)s",
        "%(a",
        "%ld",
    ]:
        for value in [(), (1,), (-5, 2), (1, 2, 3), {"a": "x", "b": 2}, 7]:
            got, wanted = (outcome(f, template, value) for f in (templates.percent, operator.mod))
            assert got == wanted, (template, value)


@pytest.mark.parametrize(
    "template",
    [
        *["", "{}", "{} {}", "{1}{0}", "{{{}}}", "{a:>{w}}", "{:{}}", "{a!r:^9}", "{a!a}", "{!s}"],
        *["{2[1]}", "{d[k]}", "{9}", "{x}", "{} {0}", "{0} {}", "{", "}", "{0", "{0:", "{0!x}"],
        *["{0!rr}", "{0:.2f} and {w:03}", "{d[z]}"],
    ],
)
def test_format_method(template):
    assert_same(templates.format, str.format, template, 1.5, 8, [4, 5], a="é", w=6, d={"k": 1})
