point = (3, 4.5, "z")
x, y, z = point
print(point, x, y, z, point[0], point[-1], point[:2], len(point), point + (None,), (), (1,))
print(
    (1, 2) < (1, 3),
    (1, "b") > (1, "a"),
    (1, 2) == (1, 2.0),
    (1,) < (1, 0),
    4.5 in point,
    hash((1, -2)),
)
long = tuple(range(12))
print(
    long, long[3], long[2:5], long[::-5], long.index(4), long.count(3), long[:2] == (0, 1), (0,) * 3
)
first, *middle, last = long
(a, b), [c, *d] = (1, 2), "xyz"
a, b = b, a
print(first, middle, last, a, b, c, d, (*middle[:2], *"ab"), [*point, 1])
path = ()
for step in range(3):
    path += (step,)
print(path, {path: 1}[(0, 1, 2)], [point[i] for i in range(3)])


def bounds(values):
    return min(values), max(values)


print(bounds([4, 2, 8]), list(zip(*[(1, 2), (3, 4), (5, 6)])))
for values in ([1], [1, 2, 3]):
    try:
        a, b = values
    except ValueError as error:
        print(error)


def ends(items):
    return items[-1], items[-2], items[True]


print([ends(items) for items in [(1, "b"), (1.5, 2, None)]], ends((4, 5, 6)))
