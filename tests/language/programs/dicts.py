ages = {"ann": 31, "bob": 25}
ages["cy"] = 40
ages["ann"] += 1
print(ages, len(ages), "bob" in ages, ages.get("zed"), ages.get("zed", 0), ages.setdefault("di", 1))
print(
    ages.pop("bob"), ages.pop("bob", None), ages.popitem(), ages.keys(), ages.values(), ages.items()
)
ages.update({"bob": 2}, eve=3)
ages.update([("flo", 4)])
print(
    ages | {"ann": 0}, {**ages, "x": 1}, dict(a=1), dict(zip("ab", (1, 2))), dict.fromkeys("ab", 0)
)
print(list(reversed(ages)), max(ages, key=ages.get), sorted(ages.items(), key=lambda item: item[1]))
print(
    ages == ages.copy(),
    ages != {},
    {1: 2, 3: 4} == {3: 4, 1: 2},
    ("cy", 40) in ages.items(),
    40 in ages.values(),
)
table = {}
for i in range(3000):
    table[i * 37 % 1009, i % 3] = i
    if i % 5 < 2:
        table.pop((i * 11 % 1009, i % 3), 0)
print(len(table), sum(table.values()), list(table)[:4], list(table)[-2:])
while len(table) > 2:
    del table[next(iter(table))]
print(table)
groups = {}
for word in "one two three four five".split():
    groups.setdefault(len(word), []).append(word)
print(groups, {v: k for k, v in ages.items()})
try:
    ages["nobody"]
except KeyError as error:
    print(error, repr(error))
try:
    for name in ages:
        ages[name + "!"] = 0
except RuntimeError as error:
    print(error)
ages.clear()
print(ages, bool(ages))
