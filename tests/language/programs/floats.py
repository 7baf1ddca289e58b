for x in (
    0.1,
    1 / 3,
    1e16,
    1e-5,
    123456.789,
    -0.0,
    5e-324,
    1.7976931348623157e308,
    100.0,
    0.1 + 0.2,
):
    print(x, -x, abs(x), hash(x), x.is_integer())
for a in (7.5, -7.5, 6.0, 1.0):
    for b in (2.0, -2, 0.1):
        print(a + b, a * b, a / b, a // b, a % b, b // a, b % a, divmod(a, b))
print([round(x) for x in (0.5, 1.5, 2.5, -0.5, -1.5, 2.51)], round(2.675, 2), round(1234.5, -2))
inf, nan = float("inf"), float("nan")
print(inf, -inf, nan, nan == nan, nan != nan, nan < 1, inf > 10**18, float("1_0.5e1"), float(3))


def compare(n, x):
    print(n == x, n != x, n < x, n <= x, n > x, n >= x, x < n)


compare(2**53 + 1, 2.0**53)
compare(2**63 - 1, 2.0**63)
compare(3, 3.0)
compare(3, nan)


def powers(x):
    print(x**2, x**0.5, x**-1, 2**x, x**3)


powers(4.0)
print((0.75).as_integer_ratio(), min(1.5, 2), max(1.5, 2), sum([0.1] * 10))
for bad in (inf, nan):
    try:
        int(bad)
    except (OverflowError, ValueError) as error:
        print(repr(error))


def divide(a, b):
    try:
        return a / b
    except ZeroDivisionError as error:
        return str(error)


print(divide(1.0, 0.0), divide(1, 0.0), divide(1.0, 4))
