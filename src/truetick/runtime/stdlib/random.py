"""`random`: for a given seed, the same numbers as CPython 3.11.

Nothing here reads the host. A generator that is given no seed takes one from the match's own.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any, TypeVar

from truetick.runtime import bits, system
from truetick.runtime.numeric import twister
from truetick.runtime.numeric.sha512 import sha512
from truetick.runtime.numeric.twister import WORD, WORDS
from truetick.runtime.stdlib.math import acos, cos, e, exp, isfinite, log, pi, sin, sqrt, tau

T = TypeVar("T")
Seed = int | float | str | bytes | None
State = tuple[int, tuple[int, ...], float | None]


def _int_key(seed: int) -> list[int]:
    high = bits.shift_right_unsigned(seed, 32)
    return [seed & WORD, high] if high else [seed & WORD]


def _bytes_key(data: bytes) -> list[int]:
    """The words, least first, of the bytes and their digest read as one big-endian number."""
    key: list[int] = []
    for word in sha512(data)[::-1]:
        key += [word & WORD, word >> 32 & WORD]
    for i in range(len(data)):
        if i % 4 == 0:
            key.append(0)
        key[-1] |= data[-1 - i] << i % 4 * 8
    while key[-1] == 0:
        key.pop()
    return key


def _key(seed: Seed) -> list[int]:
    if seed is None:
        return _int_key(_shared.getrandbits(63))
    if isinstance(seed, int):
        return _int_key(bits.wrapping_sub(0, seed) if seed < 0 else int(seed))
    if isinstance(seed, float):
        return _int_key(hash(seed))
    return _bytes_key(seed.encode() if isinstance(seed, str) else seed)


def _whole(number: int | float, what: str) -> int:
    if isinstance(number, float) and int(number) != number:
        raise ValueError("non-integer " + what + " for randrange()")
    return int(number)


def _running_totals(weights: Iterable[Any]) -> list[Any]:
    totals: list[Any] = []
    for weight in weights:
        totals.append(totals[-1] + weight if totals else weight)
    return totals


def _first_above(totals: Sequence[Any], x: Any) -> int:
    """The index of the first running total above `x`, or else of the last."""
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) >> 1
        if x < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


class Random:
    def __init__(self, x: Seed = None) -> None:
        self._state = [] if x is NotImplemented else twister.seeded_state(_key(x))
        self._index = WORDS
        self._has_gauss = False
        self._gauss = 0.0

    def _seeded_state(self) -> list[int]:
        """The match's generator is seeded at its first use, so that modules start alike."""
        if not self._state:
            self._state = twister.seeded_state(_key(system.take_seed()))
        return self._state

    def seed(self, a: Seed = None) -> None:
        self._state = twister.seeded_state(_key(a))
        self._index = WORDS
        self._has_gauss = False

    def getstate(self) -> State:
        words = [twister.word_at(self._seeded_state(), i) for i in range(WORDS)]
        return 3, tuple(words + [self._index]), self._gauss if self._has_gauss else None

    def setstate(self, state: State) -> None:
        _, words, gauss = state
        if len(words) != WORDS + 1:
            raise ValueError("state vector is the wrong size")
        if not 0 <= words[WORDS] <= WORDS:
            raise ValueError("invalid state")
        self._state = twister.pack(list(words))
        self._index = words[WORDS]
        self._has_gauss = gauss is not None
        self._gauss = 0.0 if gauss is None else gauss

    def _word(self) -> int:
        index = self._index
        if index >= WORDS:
            twister.twist(self._seeded_state())
            index = 0
        self._index = index + 1
        return twister.temper(twister.word_at(self._state, index))

    def random(self) -> float:
        high = self._word() >> 5
        return (bits.wrapping_shl(high, 26) | self._word() >> 6) * 1.1102230246251565e-16

    def _bits(self, count: int) -> int:
        low = self._word()
        if count <= 32:
            return bits.shift_right_unsigned(low, 32 - count)
        return low | bits.wrapping_shl(bits.shift_right_unsigned(self._word(), 64 - count), 32)

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        if k > 63:
            raise OverflowError("an int holds at most 63 random bits")
        return self._bits(k) if k else 0

    def randbytes(self, n: int) -> bytes:
        data = bytearray()
        for start in range(0, n, 4):
            size = min(4, n - start)
            word = self._bits(8 * size)
            for i in range(size):
                data.append(word >> 8 * i & 255)
        return bytes(data)

    def _below(self, n: int) -> int:
        count = 64 - bits.leading_zeros(n)
        while True:
            number = self._bits(count)
            if number < n:
                return number

    def _between(self, start: int, stop: int) -> int:
        if stop <= start:
            numbers = str(start) + ", " + str(stop) + ", " + str(stop - start)
            raise ValueError("empty range for randrange() (" + numbers + ")")
        return start + self._below(stop - start)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        first = _whole(start, "arg 1")
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            count, first = first, 0
        elif step == 1:
            return self._between(first, _whole(stop, "stop"))
        elif step == 0:
            raise ValueError("zero step for randrange()")
        else:
            count = -((first - _whole(stop, "stop")) // _whole(step, "step"))
        if count <= 0:
            raise ValueError("empty range for randrange()")
        return first + int(step) * self._below(count)

    def randint(self, a: int, b: int) -> int:
        return self._between(_whole(a, "arg 1"), _whole(b, "stop") + 1)

    def choice(self, seq: Sequence[T]) -> T:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for i in range(len(x) - 1, 0, -1):
            j = self._below(i + 1)
            x[i], x[j] = x[j], x[i]

    def _distinct(self, n: int, k: int) -> list[int]:
        """`k` distinct numbers below `n`. The method decides which, so it is CPython's."""
        if not 0 <= k <= n:
            raise ValueError("Sample larger than population or is negative")
        table = 0 if k <= 5 else 1
        while 0 < table < 3 * k:
            table *= 4
        chosen: list[int] = []
        if n <= 21 + table:
            pool = list(range(n))
            for left in range(n, n - k, -1):
                j = self._below(left)
                chosen.append(pool[j])
                pool[j] = pool[left - 1]
        else:
            seen: set[int] = set()
            while len(chosen) < k:
                j = self._below(n)
                if j not in seen:
                    seen.add(j)
                    chosen.append(j)
        return chosen

    def sample(
        self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None
    ) -> list[T]:
        if isinstance(population, (set, dict)):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is None:
            return [population[i] for i in self._distinct(len(population), k)]
        totals = _running_totals(counts)
        if len(totals) != len(population):
            raise ValueError("The number of counts does not match the population")
        if totals[-1] <= 0:
            raise ValueError("Total of counts must be greater than zero")
        return [population[_first_above(totals, i)] for i in self._distinct(totals[-1], k)]

    def _weighted(self, population: Sequence[T], totals: Sequence[Any], k: int) -> list[T]:
        if len(totals) != len(population):
            raise ValueError("The number of weights does not match the population")
        total = float(totals[-1])
        if total <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not isfinite(total):
            raise ValueError("Total of weights must be finite")
        return [population[_first_above(totals, self.random() * total)] for _ in range(k)]

    def choices(
        self,
        population: Sequence[T],
        weights: Iterable[Any] | None = None,
        *,
        cum_weights: Sequence[Any] | None = None,
        k: int = 1,
    ) -> list[T]:
        if cum_weights is not None:
            if weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            return self._weighted(population, cum_weights, k)
        if weights is not None:
            return self._weighted(population, _running_totals(weights), k)
        return [population[int(self.random() * len(population))] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        u = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if u > peak:
            return high + (low - high) * sqrt((1.0 - u) * (1.0 - peak))
        return low + (high - low) * sqrt(u * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method, which makes two numbers: the second waits for the next call."""
        self._has_gauss = not self._has_gauss
        if not self._has_gauss:
            return mu + self._gauss * sigma
        angle = self.random() * tau
        radius = sqrt(-2.0 * log(1.0 - self.random()))
        self._gauss = sin(angle) * radius
        return mu + cos(angle) * radius * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            across = self.random() - 0.5
            height = 1.0 - self.random()
            z = 1.7155277699214135 * across / height
            if z * z / 4.0 <= -log(height):
                return mu + z * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float) -> float:
        return -log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return float((1.0 - self.random()) ** (-1.0 / alpha))

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * float((-log(1.0 - self.random())) ** (1.0 / beta))

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Best and Fisher's method."""
        if kappa <= 1e-6:
            return tau * self.random()
        s = 0.5 / kappa
        r = s + sqrt(1.0 + s * s)
        while True:
            z = cos(pi * self.random())
            d = z / (r + z)
            u = self.random()
            if u < 1.0 - d * d or u <= (1.0 - d) * exp(d):
                turn = acos((1.0 / r + z) / (1.0 + 1.0 / r * z))
                return (mu + turn if self.random() > 0.5 else mu - turn) % tau

    def _gamma_above_one(self, alpha: float) -> float:
        """Cheng's method."""
        spread = sqrt(2.0 * alpha - 1.0)
        while True:
            u = self.random()
            if 1e-7 < u < 0.9999999:
                z = u * u * (1.0 - self.random())
                v = log(u / (1.0 - u)) / spread
                x = alpha * exp(v)
                r = alpha - 1.3862943611198906 + (alpha + spread) * v - x
                if r + 2.504077396776274 - 4.5 * z >= 0.0 or r >= log(z):
                    return x

    def _gamma_below_one(self, alpha: float) -> float:
        """Ahrens and Dieter's method GS."""
        b = (e + alpha) / e
        while True:
            p = b * self.random()
            x = float(p ** (1.0 / alpha)) if p <= 1.0 else -log((b - p) / alpha)
            if self.random() <= (exp(-x) if p <= 1.0 else x ** (alpha - 1.0)):
                return x

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -log(1.0 - self.random()) * beta
        return (
            self._gamma_above_one(alpha) if alpha > 1.0 else self._gamma_below_one(alpha)
        ) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        y = self.gammavariate(alpha, 1.0)
        return y / (y + self.gammavariate(beta, 1.0)) if y else 0.0


_shared = Random(NotImplemented)


def _separate() -> None:
    """Gives a view a generator that adopting the rules' state leaves alone."""
    global _shared
    _shared = Random(system.take_seed() + 1)


def seed(a: Seed = None) -> None:
    _shared.seed(a)


def getstate() -> State:
    return _shared.getstate()


def setstate(state: State) -> None:
    _shared.setstate(state)


def random() -> float:
    return _shared.random()


def getrandbits(k: int) -> int:
    return _shared.getrandbits(k)


def randbytes(n: int) -> bytes:
    return _shared.randbytes(n)


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    return _shared.randrange(start, stop, step)


def randint(a: int, b: int) -> int:
    return _shared.randint(a, b)


def choice(seq: Sequence[T]) -> T:
    return _shared.choice(seq)


def shuffle(x: MutableSequence[Any]) -> None:
    _shared.shuffle(x)


def sample(population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
    return _shared.sample(population, k, counts=counts)


def choices(
    population: Sequence[T],
    weights: Iterable[Any] | None = None,
    *,
    cum_weights: Sequence[Any] | None = None,
    k: int = 1,
) -> list[T]:
    return _shared.choices(population, weights, cum_weights=cum_weights, k=k)


def uniform(a: float, b: float) -> float:
    return _shared.uniform(a, b)


def triangular(low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
    return _shared.triangular(low, high, mode)


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _shared.gauss(mu, sigma)


def normalvariate(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _shared.normalvariate(mu, sigma)


def lognormvariate(mu: float, sigma: float) -> float:
    return _shared.lognormvariate(mu, sigma)


def expovariate(lambd: float) -> float:
    return _shared.expovariate(lambd)


def paretovariate(alpha: float) -> float:
    return _shared.paretovariate(alpha)


def weibullvariate(alpha: float, beta: float) -> float:
    return _shared.weibullvariate(alpha, beta)


def vonmisesvariate(mu: float, kappa: float) -> float:
    return _shared.vonmisesvariate(mu, kappa)


def gammavariate(alpha: float, beta: float) -> float:
    return _shared.gammavariate(alpha, beta)


def betavariate(alpha: float, beta: float) -> float:
    return _shared.betavariate(alpha, beta)
