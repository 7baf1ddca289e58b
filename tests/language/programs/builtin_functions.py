numbers = [5, -2, 9, 0]
print(
    sum(numbers),
    min(numbers),
    max(numbers),
    min(3, 1, 2),
    max(numbers, key=lambda n: -n),
    min([], default=None),
)
print(
    any(numbers),
    all(numbers),
    any(n > 8 for n in numbers),
    sum(n * n for n in numbers),
    sum([[1], [2]], []),
)
print(list(enumerate("ab", 1)), list(zip(numbers, "abc")), list(zip("ab", "cd", "ef", strict=True)))
print(
    list(map(abs, numbers)),
    list(map(pow, [2, 3], [3, 2])),
    list(filter(None, numbers)),
    list(map(str, numbers)),
)
print(
    list(reversed(numbers)),
    list(reversed(range(3))),
    max(["a", "bcd"], key=len),
    callable(len),
    callable(3),
)
steps = range(2, 20, 3)
print(
    steps,
    len(steps),
    steps[-1],
    steps[1:3],
    8 in steps,
    9 in steps,
    list(steps),
    range(0) == range(5, 1),
)
items = iter(numbers)
print(next(items), list(items), next(items, "end"))
print(
    type(1),
    type("a") is str,
    type(numbers) == list,
    isinstance(True, int),
    isinstance(1.0, (int, str)),
)
for attempt in (
    lambda: max([]),
    lambda: list(zip([1, 2], [1], strict=True)),
    lambda: list(zip([1], [1, 2], strict=True)),
):
    try:
        attempt()
    except ValueError as error:
        print(error)
