import bisect
import collections
import functools
import heapq
import importlib
import itertools
import operator
import random
import string

import pytest

from truetick import wrapping

from .oracle import outcome

REAL = [bisect, collections, functools, heapq, itertools, operator, string]


def namespaces():
    ours = [importlib.import_module(f"truetick.runtime.stdlib.{m.__name__}") for m in REAL]
    return [{k: v for m in modules for k, v in vars(m).items()} for modules in (ours, REAL)]


def replay(setup, steps, count=1500):
    """Take the same random steps on `x` with our library and with CPython's."""
    rng = random.Random(1)
    spaces = namespaces()
    for space in spaces:
        space["x"] = eval(setup, space)
    for _ in range(count):
        step = rng.choice(steps).format(n=rng.randrange(-6, 7), m=rng.randrange(4))
        ours, theirs = ((outcome(eval, step, space), repr(space["x"])) for space in spaces)
        assert ours == theirs, step


@pytest.mark.parametrize("maxlen", [None, 0, 5])
def test_deque(maxlen):
    steps = ["x.append({n})", "x.appendleft({n})", "x.pop()", "x.popleft()", "x.rotate({n})"]
    steps += ["x[{n}]", "setitem(x, {n}, 9)", "delitem(x, {n})", "x.insert({n}, {m})", "{n} in x"]
    steps += ["x.remove({n})", "x.index({m}, {n})", "x.count({n})", "x.reverse()", "x.copy() == x"]
    steps += ["x.extend(range({m}))", "x.extendleft(range({m}))", "list(reversed(x))", "x + x"]
    steps += ["[x.pop() for _ in x]", "x > deque([{n}])", "x.maxlen", "x * {m}"]
    replay(f"deque([1, 2], {maxlen})", steps)


def test_counter():
    other = "Counter({{1: {n}, {n}: {m}}})"
    names = ["add", "sub", "or_", "and_", "iadd", "isub", "ior", "iand"]
    names += ["eq", "ne", "le", "lt", "ge", "gt"]
    steps = [f"{name}(x, {other})" for name in names]
    steps += ["x.update([{n}, {m}])", "x.subtract([{n}, {m}])", f"x.update({other})", "+x", "-x"]
    steps += ["x.most_common({n})", "list(x.elements())", "x.total()", "delitem(x, {n})", "x[{n}]"]
    replay("Counter([1, 1, 2])", steps + ["list(x)", "Counter(a=2)"])


def test_other_dicts():
    steps = ["setitem(x, {n}, {m})", "x[{n}]", "x.copy()", "x.pop({n})", "x == {{}}"]
    replay("defaultdict(int)", steps, 200)
    steps += ["x.move_to_end({n}, {m} > 1)", "x.popitem({m} > 1)", "setitem(x, {m}, 0)"]
    replay("OrderedDict(a=1)", steps + ["x == OrderedDict(reversed(x.items()))"])


def test_heap_layout():
    # Equal ints and floats print differently, which shows how ties were broken.
    steps = ["heappush(x, {n})", "heappush(x, {n}.0)", "heappop(x)", "heapreplace(x, {n})"]
    steps += ["heappushpop(x, {n}.0)", "x.reverse() or heapify(x)", "nsmallest({n}, x, key=neg)"]
    steps += ["nlargest({n}, x)", "list(merge(sorted(x), [{m}.0], [], range({m})))"]
    replay("[]", steps, 600)


def test_bisect():
    steps = ["insort(x, {n})", "insort_left(x, {n}.0)", "bisect(x, {m}, {n})"]
    replay("[]", steps + ["bisect_left(x, {n}, 0, min(len(x), 9), key=float)"], 300)


def test_itertools():
    calls = """
        islice(range(9), {n}); islice(range(9), {m}, {n}); islice(x, {m}, {m}); islice(x, 3, {m})
        islice(range(9), {n}, None, {m}); islice(cycle(range({m})), 7); islice(count({n}, 0.5), 3)
        repeat(1, {n}); accumulate(range({m})); accumulate(range(1, {n}), mul, initial={m})
        chain('ab', range({m})); chain.from_iterable(['ab', 'c']); compress('abc', [{m}, 0, 1])
        dropwhile(lambda i: i < {m}, [0, 2, 0]); takewhile(lambda i: i < {m}, [0, 2, 0])
        filterfalse(None, [0, {m}]); starmap(add, [(1, {n})]); pairwise(range({m}))
        (k, list(g)) for k, g in groupby(range(7), lambda i: i // ({m} + 1))
        (k, list(g)) for k, g in list(groupby('aabca')); map(list, tee(range(3), {n}))
        zip_longest('ab', range({m}), fillvalue=0); zip_longest(); product('ab', range({m}))
        product(range({m}), repeat={n} % 4 - 1); product(); permutations(range({m}))
        permutations('abcd', {n}); combinations('abcd', {n})
        combinations_with_replacement(range({m}), {n}); islice(x, 1)
    """
    steps = [
        f"list({call.strip()})" for line in calls.strip().split("\n") for call in line.split(";")
    ]
    replay(
        "type('Numbers', (), dict(__iter__=lambda _, n=count(): n, __repr__=lambda _: ''))()", steps
    )


def test_functools_and_the_rest():
    steps = ["reduce(sub, range({m}))", "reduce(sub, range({m}), {n})", "partial(sub, 1)({n})"]
    steps += ["partial(dict, a=1, b=2)(b={n})", "sorted([3, {n}, {m}], key=cmp_to_key(sub))"]
    steps += ["itemgetter({m})('abc')", "itemgetter(0, {m})('abcd')", "capwords(' a  bC')"]
    replay("0", steps + ["printable, hexdigits, octdigits"], 200)


@pytest.mark.parametrize("decorator", ["cache", "lru_cache", "lru_cache(3)", "lru_cache(0)"])
def test_caches_call_as_often(decorator):
    calls = [[], []]
    for space, log in zip(namespaces(), calls):
        cached = eval(decorator, space)(log.append)
        for n in random.Random(1).choices(range(6), k=60):
            cached(n)
    assert calls[0] == calls[1]


def test_wrapping_gives_splitmix64():
    z = wrapping.add(0, wrapping.join(0x9E3779B9, 0x7F4A7C15))
    z = wrapping.mul(z ^ wrapping.shift_right(z, 30), wrapping.join(0xBF58476D, 0x1CE4E5B9))
    z = wrapping.mul(z ^ wrapping.shift_right(z, 27), wrapping.join(0x94D049BB, 0x133111EB))
    assert (z ^ wrapping.shift_right(z, 31)) % 2**64 == 0xE220A8397B1DCDAF
    assert wrapping.rotate_left(-(2**63), 1) == 1
