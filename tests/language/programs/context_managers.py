class Guard:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        print("enter", self.name)
        return self.name.upper()

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind and kind.__name__, error)
        return self.swallows


def work():
    with Guard("a") as a, Guard("b") as b:
        return a + b


print(work())
with Guard("outer", True):
    with Guard("inner"):
        raise ValueError("oops")
for i in range(2):
    with Guard("loop"):
        if i == 0:
            continue
        break
