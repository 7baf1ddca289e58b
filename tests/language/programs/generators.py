def waves(count):
    for wave in range(count):
        for enemy in ("bat", "orc"):
            yield wave, enemy
    return "done"


def campaign():
    result = yield from waves(1)
    yield -1, result
    yield from [(9, "boss")]


print(list(waves(2)), list(campaign()))


def averager():
    total = count = 0
    average = None
    while True:
        total += yield average
        count += 1
        average = total / count


mean = averager()
print(next(mean), mean.send(4), mean.send(7))


def guarded():
    try:
        yield 1
        yield 2
    except ValueError:
        yield -1
    finally:
        print("cleaned")


first, second = guarded(), guarded()
print(next(first), next(second), second.throw(ValueError("x")), list(second))
first.close()
print(next(first, "closed"))
scripts = [waves(1), campaign(), ((n, "x") for n in range(2))]
while scripts:
    for script in scripts[:]:
        try:
            print(next(script))
        except StopIteration as stop:
            print("stop", stop.value)
            scripts.remove(script)


def failing():
    yield 1
    raise KeyError("late")


broken = failing()
try:
    for n in broken:
        print(n)
except KeyError as error:
    print(error, list(broken))


def patient():
    try:
        while True:
            try:
                yield "waiting"
            except ValueError:
                yield "handled inside"
    except GeneratorExit:
        print("inner closed")


def delegating():
    try:
        yield from patient()
        print("not reached")
    finally:
        print("outer closed")


waiter = delegating()
print(next(waiter), waiter.throw(ValueError), next(waiter))
waiter.close()
print(list(map(next, [iter("ab"), iter(""), iter("c")])))
