"""The back end on IR written by hand: arithmetic, failure, and what each pass must achieve."""

import itertools
import operator

import pytest

from tests.compiler.machine import OUTSIDE, OVERFLOW, TOO_DEEP, Builder, Machine, label, thrower
from truetick.compiler.ir import I32, I64, REF, Access, Value
from truetick.compiler.ir.inspect import validate
from truetick.compiler.ir.lifetimes import loop_ends

NUMBERS = [0, 1, -1, 2, 7, -7, 8, 2**31, -(2**31), 2**32, 3037000500, 2**62, 2**63 - 1, -(2**63)]
OPERATORS = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floor_div": operator.floordiv,
    "floor_mod": operator.mod,
}
FIELD, OTHER = Access(I64, 8, "field"), Access(I64, 16, "other")
both_ways = pytest.mark.parametrize("is_optimised", [False, True])


def binary():
    return Builder([I64, I64], [I64])


def codes(machine, only_in_loops=False):
    found = []
    for function in machine.functions:
        ends = loop_ends(function.body)
        spans = [function.body[function.body.index(loop) : end] for loop, end in ends.items()]
        found += [op.code for ops in (spans if only_in_loops else [function.body]) for op in ops]
    return found


def count_to(b, limit, turn):
    """The sum of `turn(i)` for each i below the limit."""
    start, after = label("loop"), label()
    i, total = b.assign(Value(I64), 0), b.assign(Value(I64), 0)
    b.enter(start)
    b("branch", [b("i64.ge_s", [i, limit], kind=I32)], after)
    b.assign(total, b("i64.add", [total, turn(i)], kind=I64))
    b.assign(i, b("add", [i, 1], kind=I64))
    b("jump", [], start)
    b.place(after)
    return total


@both_ways
@pytest.mark.parametrize("code", OPERATORS)
def test_arithmetic_is_pythons_or_overflows(code, is_optimised):
    for fixed in [None, *NUMBERS[1:]]:
        b = binary()
        second = b.parameters[1] if fixed is None else fixed
        b("return", [b(code, [b.parameters[0], second], kind=I64)])
        machine = Machine(b.finish(), is_optimised)
        for x, y in itertools.product(NUMBERS, [fixed] if fixed else NUMBERS[1:]):
            exact = OPERATORS[code](x, y)
            assert machine(x, y) == (exact if -(2**63) <= exact < 2**63 else (OVERFLOW, ()))


@both_ways
def test_an_index_counts_from_either_end(is_optimised):
    b = binary()
    b("return", [b("index", b.parameters, thrower(OUTSIDE), I64)])
    machine = Machine(b.finish(), is_optimised)
    assert [machine(i, 3) for i in (-3, -1, 0, 2)] == [0, 2, 0, 2]
    assert {machine(i, 3) for i in (-4, 3, 2**32, -(2**63))} == {(OUTSIDE, ())}


@both_ways
def test_a_trace_shows_every_caller(is_optimised):
    b = binary()
    b.site = 1
    b("return", [b("add", b.parameters, kind=I64)])
    for site in (2, 0, 3):
        callee, b = b.finish(), binary()
        b.site = site
        b("return", [b("call", b.parameters, callee, I64)])
    machine = Machine(b.finish(), is_optimised)
    assert machine(2**62, 2**62) == machine(2**63 - 1, 1) == (OVERFLOW, (1, 2, 3))
    assert ("call" in codes(machine)) != is_optimised


@both_ways
def test_recursion_has_a_limit_that_a_failure_does_not_use_up(is_optimised):
    b = binary()
    depth, done = b.parameters[0], label()
    b("branch", [b("i64.eqz", [depth], kind=I32)], done)
    inner = b("call", [b("sub", [depth, 1], kind=I64), 0], b.function, I64)
    b("return", [b("add", [inner, 1], kind=I64)])
    b.place(done)
    b("return", [0])
    machine = Machine(b.finish(), is_optimised)
    assert [machine(n) for n in (2000, 10**9, 2000)] == [2000, (TOO_DEEP, ()), 2000]


def test_a_counted_loop_keeps_no_check_and_no_lasting_load():
    b = binary()
    place = b.constant(1024, REF)
    b("store", [place, b.parameters[1]], OTHER)
    b("barrier")

    def turn(i):
        b("store", [place, b("index", [i, b.parameters[0]], thrower(OUTSIDE), I64)], FIELD)
        return b("load", [place], OTHER, I64)

    b("guard", [b("i64.ge_s", [b.parameters[0], 0], kind=I32)], thrower(OUTSIDE))
    b("return", [count_to(b, b.parameters[0], turn)])
    machine = Machine(b.finish(), True)
    assert machine(10, 3) == 30
    assert "store" in codes(machine, only_in_loops=True)
    assert not {"add", "index", "guard", "load"} & set(codes(machine, only_in_loops=True))


def test_an_object_that_stays_in_its_function_is_never_made():
    b = binary()
    made = b("allocate", [b.constant(24, I32)], 5, REF)

    def turn(i):
        b("store", [made, b("i64.add", [b("load", [made], FIELD, I64), i], kind=I64)], FIELD)
        return i

    count_to(b, b.parameters[0], turn)
    b("return", [b("load", [made], FIELD, I64)])
    machine = Machine(b.finish(), True)
    assert machine(5) == 10
    assert "allocate" not in codes(machine)


def test_a_short_loop_is_unrolled():
    b = binary()
    b("return", [count_to(b, 3, lambda i: i)])
    machine = Machine(b.finish(), True)
    assert machine() == 3
    assert "loop" not in codes(machine)


def test_identical_functions_are_emitted_once():
    def size(numbers):
        b = binary()
        for number in numbers:
            callee = binary()
            callee("return", [callee("mul", [callee.parameters[0], number], kind=I64)])
            b("call", b.parameters, callee.finish(), I64)
        b("return", [0])
        return len(Machine(b.finish(), False).wasm)

    assert size([3, 3, 3]) < size([3, 3, 5]) < size([3, 5, 7])


def test_the_validator_finds_a_value_that_one_path_lacks():
    b = binary()
    after = label()
    b("branch", [b("i64.eqz", [b.parameters[0]], kind=I32)], after)
    value = b("i64.add", b.parameters, kind=I64)
    b.enter(after)
    b("return", [value])
    with pytest.raises(AssertionError, match="not made on every path"):
        validate(b.function)
