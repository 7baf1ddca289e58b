from collections.abc import Hashable, Iterator, MutableMapping, Sequence


class Ring(Sequence):
    def __getitem__(self, i):
        return "abc"[i]

    def __len__(self):
        return 3


class Lower(MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key.lower()]

    def __setitem__(self, key, value):
        self.data[key.lower()] = value

    def __delitem__(self, key):
        del self.data[key.lower()]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)


class Ones(Iterator):
    def __next__(self):
        return 1


class Loud(dict):
    def __iter__(self):
        return (key.upper() for key in super().__iter__())


ring, lower = Ring(), Lower()
lower.update({"A": 1}, B=2)
print(list(ring), ring.index("b"), "c" in ring, isinstance(ring, Sequence), list(zip("ab", Ones())))
print(
    lower.get("a"),
    lower.get("z"),
    "B" in lower,
    lower.pop("A"),
    list(lower.items()),
    lower == {"b": 2},
)
print(list(Loud(a=1)), [isinstance(value, Hashable) for value in (1, "a", [1], {}, ring)])
