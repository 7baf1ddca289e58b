x = "outer"
print([x * y for x in range(4) if x for y in range(x)], x)
print({n: n * n for n in range(3)}, [[r * c for c in range(3)] for r in range(2)])
print([last := n * 2 for n in range(3)], last)
squares = (n * n for n in range(5))
print(next(squares), list(squares), list(squares))
print(
    [f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]]
)
print([(i, a, b) for i, (a, b) in enumerate(zip("ab", [1.5, 2.5]))], tuple(c for c in "ab"))
