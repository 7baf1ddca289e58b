"""Long tables, and types that would grow for ever, compile and print what CPython prints."""

import pytest

from tests.language.test_generated import assert_agrees
from truetick.compiler import compile_program

ITEM = "class Item:\n  def __init__(self, *parts): self.parts = parts\n"
ROWS = {
    "grid": lambda n: str([n, -n, n / 2][: n % 4]),
    "records": lambda n: str({"name": f"n{n}", "drops": [n], "at": (n, {n: None})}),
    "objects": lambda n: f"Item([{n}], {{'{n}'}}).parts",
}
GROWING = """
def nest(x, n):
    return x if n == 0 else nest((x, [x]), n - 1)

def sieve(numbers):
    prime = next(numbers)
    yield prime
    yield from sieve(n for n in numbers if n % prime)

def gather(n, *seen):
    return seen if n == 0 else gather(n - 1, *seen, seen)

twice, primes = abs, sieve(iter(range(2, 99)))
for _ in range(4):
    twice = (lambda f: lambda x: f(f(x)) + 1)(twice)
print(nest(1, 3), [next(primes) for _ in range(9)], gather(3), twice(-1))
"""


def table(kind, rows):
    return ITEM + f"table = [{', '.join(map(ROWS[kind], range(rows)))}]\nprint(table)"


@pytest.mark.parametrize("kind", ROWS)
def test_a_long_table(kind):
    assert_agrees(table(kind, 40))


def test_a_grid_costs_only_its_data():
    few, many = (
        len(compile_program("main", generated={"main": table("grid", rows)}).wasm)
        for rows in (100, 1100)
    )
    assert many - few < 1000 * 48


def test_types_that_feed_on_themselves():
    assert_agrees(GROWING)
