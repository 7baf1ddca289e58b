def note(value):
    print("eval", value)
    return value


print(note(1) + note(2) * note(3), note(1) < note(2) < note(0) < note(9))
items = [0, 0, 0]
items[note(1)] = note(7)
items[note(2)] += note(5)
table = {note("k"): note("v"), note("l"): note("w")}


def pair(a, b):
    return a, b


print(pair(b=note("b"), a=note("a")), note(0) and note(1), note(2) if note(True) else note(3))
i = 0
i, items[i] = 1, 9
print(items)


class Box:
    def __init__(self):
        self.value = 1

    def bump(self):
        self.value += 10
        return 100


box = Box()
print(box.value + box.bump(), box.value)
box.value += box.bump()
print(box.value)
n = 1
print(n + (n := 5) + n, (n, (n := 7), n))
a = b = []
a.append(1)
print(b)
