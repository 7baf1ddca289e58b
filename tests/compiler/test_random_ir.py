"""Random IR gives the same results and tracebacks, whether or not it is optimised."""

import random

import pytest

from tests.compiler.machine import OUTSIDE, Builder, Machine, label, thrower
from truetick.compiler.ir import F64, I32, I64, REF, Access, Slot, Value
from truetick.compiler.ir.resume import split_at_suspends

EDGES = [2**63 - 1, -(2**63), 2**62, 2**31, 2**32 - 1, -(2**31), 3037000500]
FIELDS = [Access(I64, 8, "a"), Access(I64, 16, "b"), Access("u8", 24, "c")]
ITEMS = Access(I64, 32, "items", stride=8)
TOTAL = Access(I64, 0, "total")
YIELDED = Access(I64, 8, "yielded")
WRAPPING = ["add", "sub", "mul", "and", "or", "xor", "shl", "shr_s", "shr_u"]
TESTS = ["eq", "ne", "lt_s", "le_s", "gt_s", "ge_s", "lt_u", "ge_u"]


class Author:
    """Writes a function of two ints and an object, which may call those written before it."""

    def __init__(self, dice, earlier, generators, is_generator=False):
        self.dice, self.earlier, self.generators = dice, earlier, generators
        self.is_generator = is_generator
        self.outside = thrower(OUTSIDE)
        b = self.b = Builder([REF], [I32]) if is_generator else Builder([I64, I64, REF], [I64])
        starts = [1, 2, 3] if is_generator else [*b.parameters[:2], 0]
        self.numbers = [b.assign(Value(I64), start) for start in starts]
        shared = self.new() if is_generator else b.parameters[2]
        self.objects = [b.assign(Value(REF), shared), b.assign(Value(REF), self.new())]
        self.counters, self.loops, self.slot = [], [], Slot(I64)
        b("set", [0], self.slot)
        self.block(3, 4)
        for number in self.numbers:
            self.record(number)
        b("return", [] if is_generator else [self.number(1)])
        self.function = b.finish()

    def new(self):
        made = self.b("allocate", [self.b.constant(64, I32)], 7, REF)
        if self.dice.random() < 0.5:
            self.b("store", [made, self.dice.randrange(9)], FIELDS[0])
        return made

    def record(self, value):
        b, place = self.b, self.b.constant(1024, REF)
        total = b("i64.mul", [b("load", [place], TOTAL, I64), 31], kind=I64)
        b("store", [place, b("i64.add", [total, value], kind=I64)], TOTAL)

    def position(self, depth):
        number = self.number(depth)
        if self.dice.random() < 0.9:
            number = self.b("sub", [self.b("floor_mod", [number, 4], kind=I64), 1], kind=I64)
        return self.b("index", [number, 4], self.outside, I64)

    def number(self, depth):
        b, dice = self.b, self.dice
        b.site = dice.randrange(50)
        match dice.randrange(14 if depth else 4):
            case 0:
                return b.constant(
                    dice.choice(EDGES) if dice.random() < 0.05 else dice.randint(-4, 9)
                )
            case 1 | 2:
                return dice.choice(self.numbers + self.counters)
            case 3:
                return b("load", [dice.choice(self.objects)], dice.choice(FIELDS), I64)
            case 4 | 5 | 6:
                operands = [self.number(depth - 1), self.number(depth - 1)]
                return b(dice.choice(["add", "add", "sub", "mul"]), operands, kind=I64)
            case 7:
                operands = [self.number(depth - 1), self.number(depth - 1)]
                return b(f"i64.{dice.choice(WRAPPING)}", operands, kind=I64)
            case 8:
                divisor = dice.choice([-3, -1, 1, 2, 7, 8, None])
                if divisor is None:
                    divisor = b("i64.or", [self.number(depth - 1), 1], kind=I64)
                operands = [self.number(depth - 1), divisor]
                return b(dice.choice(["floor_div", "floor_mod"]), operands, kind=I64)
            case 9:
                return b("load", [dice.choice(self.objects), self.position(depth - 1)], ITEMS, I64)
            case 10:
                return b("i64.extend_i32_u", [self.test(depth - 1)], kind=I64)
            case 11:
                return b("select", [self.number(0), self.number(0), self.test(0)], kind=I64)
            case 12 if self.earlier:
                arguments = [self.number(depth - 1), self.number(0), dice.choice(self.objects)]
                return b("call", arguments, dice.choice(self.earlier), I64)
        return b("get", [], self.slot, I64)

    def test(self, depth):
        b, dice = self.b, self.dice
        if depth and dice.random() < 0.4:
            result, after, is_and = Value(I32), label(), dice.random() < 0.5
            first = self.test(depth - 1)
            b.assign(result, b.constant(not is_and, I32))
            b("branch", [b("i32.eqz", [first], kind=I32) if is_and else first], after)
            b.assign(result, self.test(depth - 1))
            b.enter(after)
            return result
        operands = [self.number(depth), self.number(0)]
        if dice.random() < 0.2:
            floats = [b("f64.convert_i64_s", [each], kind=F64) for each in operands]
            return b(dice.choice(["f64.lt", "f64.ge", "f64.eq"]), floats, kind=I32)
        return b(f"i64.{dice.choice(TESTS)}", operands, kind=I32)

    def block(self, depth, most=3):
        for _ in range(self.dice.randint(1, most)):
            self.statement(depth)

    def statement(self, depth):
        b, dice = self.b, self.dice
        match dice.randrange(15 if depth else 9):
            case 0 | 1 if b.handler is None:
                b.assign(dice.choice(self.numbers), self.number(2))
            case 2:
                b("store", [dice.choice(self.objects), self.number(1)], dice.choice(FIELDS))
            case 3:
                b("store", [dice.choice(self.objects), self.position(1), self.number(1)], ITEMS)
            case 4 if b.handler is None:
                other = dice.choice(self.objects)
                b.assign(dice.choice(self.objects), dice.choice([self.new, lambda: other])())
            case 5 if self.loops:
                b("branch", [self.test(1)], dice.choice(self.loops[-1]))
            case 6:
                b("set", [self.number(1)], self.slot)
            case 7 if self.is_generator:
                b("store", [b.parameters[0], self.number(1)], YIELDED)
                b("suspend")
            case 9 | 10:
                otherwise, after = label(), label()
                b("branch", [self.test(2)], otherwise)
                self.block(depth - 1)
                if dice.random() < 0.1:
                    b("return", [] if self.is_generator else [self.number(1)])
                b("jump", [], after)
                b.place(otherwise)
                if dice.random() < 0.5:
                    self.block(depth - 1)
                b.enter(after)
            case 11 | 12 | 13:
                self.loop(depth)
            case 14:
                outer, b.handler, after = b.handler, label(), label()
                self.block(depth - 1)
                b("jump", [], after)
                b.place(b.handler)
                b.handler = outer
                self.record(b("i64.extend_i32_u", [b("catch", kind=REF)], kind=I64))
                b.enter(after)
            case _:
                self.record(self.number(2))

    def loop(self, depth):
        b, dice = self.b, self.dice
        start, again, after = label("loop"), label(), label()
        step = dice.choice([1, 1, 2, -1])
        counter = b.assign(Value(I64), dice.randint(-1, 1))
        end = dice.choice([3, b("floor_mod", [self.number(0), 5], kind=I64)]) if step > 0 else -3
        generator = None
        if self.generators and dice.random() < 0.3:
            resume, size = dice.choice(self.generators)
            generator = b("allocate", [b.constant(size, I32)], 9, REF)
        b.enter(start)
        b("branch", [b("i64.ge_s" if step > 0 else "i64.le_s", [counter, end], kind=I32)], after)
        if generator:
            b("branch", [b("i32.eqz", [b("call", [generator], resume, I32)], kind=I32)], after)
            self.record(b("load", [generator], YIELDED, I64))
        self.loops.append((again, after))
        self.counters.append(counter)
        self.block(depth - 1)
        self.counters.pop()
        self.loops.pop()
        b.enter(again)
        b.assign(counter, b(dice.choice(["add", "i64.add"]), [counter, step], kind=I64))
        b("jump", [], start)
        b.place(after)


def random_function(seed):
    dice = random.Random(seed)
    generator = Author(dice, [], [], is_generator=True).function
    size = 24 + 8 * len(split_at_suspends(generator, 16))
    functions = []
    for _ in range(3):
        functions.append(Author(dice, functions[-1:], [(generator, size)]).function)
        functions[-1].inline = dice.random() < 0.5
    b = Builder([I64, I64], [I64])
    shared = b("allocate", [b.constant(64, I32)], 7, REF)
    result = b("call", [*b.parameters, shared], functions[-1], I64)
    b("return", [b("i64.xor", [result, b("load", [b.constant(1024, REF)], TOTAL, I64)], kind=I64)])
    return b.finish()


def check(seed):
    plain, optimised = (Machine(random_function(seed), each) for each in (False, True))
    for pair in [(0, 0), (1, 2), (-3, 5), (7, -1), (2**62, 3), (-(2**63), -1), (4, 2**63 - 1)]:
        assert optimised(*pair) == plain(*pair), (seed, pair)


@pytest.mark.parametrize("seed", range(60))
def test_optimising_changes_no_outcome(seed):
    check(seed)


@pytest.mark.long
def test_many_more():
    for seed in range(60, 5000):
        check(seed)
