import math

print(
    math.floor(-1.5),
    math.ceil(1.2),
    math.trunc(-1.7),
    math.floor(3),
    math.sqrt(2),
    math.isqrt(99),
    math.hypot(3, 4),
)
print(
    math.gcd(12, 18),
    math.lcm(4, 6),
    math.factorial(15),
    math.comb(10, 3),
    math.prod([2, 3]),
    math.fsum([0.1] * 10),
)
print(
    math.pi,
    math.inf,
    math.isnan(math.nan),
    math.isclose(0.1 + 0.2, 0.3),
    math.copysign(2, -0.0),
    math.fmod(-7, 3),
)
for x in (0.5, 2, 100.0):
    results = [
        math.sin(x),
        math.cos(x),
        math.tan(x),
        math.atan2(x, -1),
        math.log(x),
        math.exp(-x),
        math.log2(x),
        math.radians(x),
    ]
    print([f"{result:.12g}" for result in results])
try:
    math.sqrt(-1)
except ValueError as error:
    print(error)
