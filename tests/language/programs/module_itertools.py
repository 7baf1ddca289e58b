import itertools as it
import operator
from functools import cached_property, cmp_to_key, partial, reduce

print(
    list(it.product("ab", range(2))),
    list(it.product((0, 1), repeat=2)),
    list(it.permutations([1, 2, 3], 2)),
)
print(
    list(it.combinations("abc", 2)),
    list(it.chain([1], (2, 3))),
    list(it.chain.from_iterable([[1], [2]])),
)
print(
    list(it.islice(it.count(5, 2), 3)),
    list(it.islice(it.cycle("ab"), 3)),
    list(it.repeat(0, 2)),
    list(it.pairwise("abc")),
)
print(
    list(it.accumulate([1, 2, 3])),
    list(it.zip_longest("ab", [1])),
    [(k, len(list(g))) for k, g in it.groupby("aabccc")],
)
print(list(it.takewhile(lambda n: n < 3, range(9))), list(it.dropwhile(lambda n: n < 7, range(9))))
print(
    reduce(operator.mul, range(1, 6)),
    reduce(lambda a, b: a + str(b), [1, 2], ""),
    partial(pow, 2)(5),
)
print(
    sorted([(1, "b"), (2, "a")], key=operator.itemgetter(1)),
    sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)),
)


class Level:
    size = 3

    @cached_property
    def area(self):
        print("computed")
        return self.size**2


level = Level()
print(level.area, level.area, operator.attrgetter("size")(level))
