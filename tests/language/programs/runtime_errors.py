def unbound(flag):
    if flag:
        value = 1
    return value


def pick(flag):
    return "text" if flag else None


def add(a, b):
    return a + b


def after_empty_loop(items):
    for item in items:
        pass
    return item


attempts = [
    lambda: unbound(False),
    lambda: after_empty_loop([1][1:]),
    lambda: pick(False).upper(),
    lambda: len(pick(False)),
    lambda: pick(False)[0],
    lambda: list(pick(False)),
    lambda: add(1, pick(False)),
    lambda: add("a", 1),
    lambda: add(1, "a"),
    lambda: pick(True) < 1,
    lambda: int("x1"),
    lambda: float("one"),
    lambda: [1, 2][1.0 * len("a")],
    lambda: (1, 2)[len("abc")],
    lambda: ",".join([1]),
    lambda: range(1, 2, 0),
    lambda: next(iter([])),
]
for attempt in attempts:
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
