"""The integer functions of `math`. A result past 64 bits raises OverflowError."""

from truetick.runtime import bits


def _gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def gcd(*integers: int) -> int:
    result = 0
    for n in integers:
        result = _gcd(n, result)
    return result


def lcm(*integers: int) -> int:
    result = 1
    for n in integers:
        if n == 0:
            return 0
    for n in integers:
        result = abs(result // _gcd(result, n) * n)
    return result


def isqrt(n: int) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = int(bits.sqrt(float(n)))
    return root - 1 if root * root > n else root


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    result = 1
    for factor in range(2, n + 1):
        result *= factor
    return result


def _check_counts(n: int, k: int) -> None:
    if n < 0:
        raise ValueError("n must be a non-negative integer")
    if k < 0:
        raise ValueError("k must be a non-negative integer")


def perm(n: int, k: int | None = None) -> int:
    if k is None:
        return factorial(n)
    _check_counts(n, k)
    if k > n:
        return 0
    result = 1
    for taken in range(k):
        result *= n - taken
    return result


def comb(n: int, k: int) -> int:
    _check_counts(n, k)
    if k > n:
        return 0
    result = 1
    for taken in range(min(k, n - k)):
        # Divide first, so that only a result that is too large overflows.
        shared = _gcd(result, taken + 1)
        result = result // shared * ((n - taken) // ((taken + 1) // shared))
    return result
