odd, small = {1, 3, 5, 7}, set(range(5))
print(sorted(odd | small), sorted(odd & small), sorted(odd - small), sorted(odd ^ small), len(odd))
print(
    {1} < odd,
    odd <= odd,
    odd > small,
    odd == {7, 5, 3, 1},
    odd.isdisjoint([2]),
    odd.issuperset([1]),
)
odd.add(9)
odd.discard(100)
odd.remove(1)
odd |= {11}
odd -= {3}
odd &= set(range(10))
print(
    sorted(odd),
    sorted(odd.union([0], [2])),
    sorted(odd.intersection(range(6))),
    set(),
    {4},
    {4}.pop(),
)
print(
    {frozenset([1, 2]): "pair"}[frozenset([2, 1])],
    frozenset("a"),
    sorted({"a": 1, "b": 2}.keys() - {"a"}),
)


class Token: ...


a, b = Token(), Token()
seen = {a}
print(a in seen, b in seen, len({a, b, a}), len({(x % 3, x % 2) for x in range(50)}))
try:
    odd.remove(0)
except KeyError as error:
    print(repr(error))
try:
    {[1]}
except TypeError as error:
    print(error)
