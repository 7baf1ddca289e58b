def describe(name, greeting="hi", *rest, loud=False, **extra):
    return f"{greeting} {name} {rest} {loud} {extra}"


print(
    describe("a"), describe("a", "yo", 1, 2.5), describe(greeting="x", name="b", loud=True, age=3)
)
print(describe(*["p", "q", "r"]), describe("a", **{"loud": True, "size": 2}))


def remember(item, seen=[]):
    seen.append(item)
    return seen


remember(1)
print(remember(2), remember(3, []))


def total(*numbers):
    return sum(numbers)


print(total(), total(1, 2), total(*range(20)))


def twice(value):
    return value + value


print(twice(2), twice("a"), twice([1.5]), twice.__name__)
operations = {"add": lambda a, b: a + b, "max": max, "total": total}
print([operation(3, 4) for operation in operations.values()])


def nothing():
    pass


print(nothing())


def forever(n):
    return forever(n + 1) + 1


try:
    forever(0)
except RecursionError:
    print("too deep")
