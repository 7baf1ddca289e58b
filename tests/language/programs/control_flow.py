def collatz(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


print(collatz(27), fib(15))
for i in range(10, 0, -3):
    if i == 7:
        continue
    print(i)
print("after", i)
for n in range(2, 8):
    for d in range(2, n):
        if n % d == 0:
            break
    else:
        print(n, "is prime")
k = 3
while k:
    k -= 1
else:
    print("ran out")
for j in range(3):
    j += 10
print(j)
print(0 or 5, 2 and 3, "" or "x", None or 0, not 3, 1 < k + 2 < 3)
if (half := collatz(6) // 2) > 3:
    print(half)
