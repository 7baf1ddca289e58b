def show(a, b):
    print(a + b, a - b, a * b, a // b, a % b, a / b, divmod(a, b), a & b, a | b, a ^ b)


for a in (7, -7, 0, 1000000007):
    for b in (2, -2, 7):
        show(a, b)


def shifts(a, n):
    print(a << n, a >> n, ~a, -a, +a, abs(a), a**2, a**3, a**0, a.bit_length(), a.bit_count())


shifts(5, 3)
shifts(-37, 40)


def power(a, b):
    return a**b


print(
    power(2, 10),
    power(2, -2),
    power(-3, 3),
    pow(7, 128, 13),
    pow(3, -1, 7),
    pow(12345678901, 987, 2**61 - 1),
)
big = [2**63 - 1, -(2**63), 10**18 + 1, 9007199254740993]
print(big, [n / 3 for n in big], [n >> 100 for n in big], [hash(n) for n in big], hash(-1))
print(True + True, True * 3, True & False, True | 2, -True, int(True), bool(2), True == 1)
print(round(25, -1), round(35, -1), round(-26, -1), round(7), round(7, 2))
print(int("42"), int(" -1_000 "), int("ff", 16), int("0b101", 0), int(-3.9), int())
print(
    bin(10),
    oct(-64),
    hex(255),
    (1025).to_bytes(2, "big"),
    int.from_bytes(b"\xff\x00", "little", signed=True),
)
for divisor in (0, False):
    try:
        print(1 // divisor)
    except ZeroDivisionError as error:
        print(error)
    try:
        print(1 / divisor)
    except ZeroDivisionError as error:
        print(error)
try:
    shifts(1, -1)
except ValueError as error:
    print(error)
