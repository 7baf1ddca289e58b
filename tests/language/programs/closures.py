def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


a, b = counter(), counter()
print(a(), a(5), b())


def late():
    actions = []
    for i in range(3):
        actions.append(lambda: i)
    return [action() for action in actions]


print(late())


def subsets(items):
    found = []

    def extend(start, chosen):
        found.append(chosen)
        for i in range(start, len(items)):
            extend(i + 1, chosen + [items[i]])

    extend(0, [])
    return found


print(subsets("abc"))


def compose(f, g):
    return lambda x: f(g(x))


print(compose(str, compose(abs, lambda n: n - 10))(3))
score = 0


def add():
    global score
    score += 2


add()
print(score)
