items = [3, 1, 4, 1, 5]
items.append(9)
items.insert(1, 7)
items.insert(-100, 0)
items.extend(range(2))
items += (8, 8)
print(items, len(items), items[-1], items.index(4), items.count(1), 5 in items)
print(items.pop(), items.pop(0), items.remove(1), items)
items.reverse()
print(items, items[2:5], items[::-2], items[-3:], items[5:2], items + [0], [0, 1] * 3, 2 * [None])
items[1:4] = [6]
items[::2] = [0] * len(items[::2])
del items[0]
print(items)
for part in (slice(1, 3), slice(None, None, 3), slice(8, 1, -2), slice(4, 4)):
    numbers = list(range(10))
    del numbers[part]
    print(numbers)
items.extend(items)
items *= 2
print(items, [1, 2] < [1, 3], [1] < [1, 0], [1, 2] == [1, 2], [] == [0], [1] == (1,))
grid = [[0] * 3 for _ in range(2)]
shared = [[0] * 3] * 2
grid[0][1] = shared[0][1] = 5
alias, copied = grid, grid.copy()
alias.append([])
print(grid, shared, copied, alias is grid, copied is grid)
walked = [1, 2, 2, 3, 4]
for n in walked:
    if n % 2 == 0:
        walked.remove(n)
for n in walked:
    if n < 3 and len(walked) < 6:
        walked.append(n + 1)
print(walked)
walked.clear()
for attempt in (
    lambda: walked.pop(),
    lambda: walked[0],
    lambda: items.index(99),
    lambda: items.pop(99),
):
    try:
        attempt()
    except (IndexError, ValueError) as error:
        print(repr(error))
