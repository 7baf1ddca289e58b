"""What code that was written for CPython alone tends to hold."""

import inspect
from sys import stdin

try:
    import a_faster_package as faster
except ImportError:
    faster = None

try:
    counted = xrange  # noqa: F821
except NameError:
    counted = range

print(faster, list(counted(3)))


def never_called():
    return inspect.getsource(never_called), stdin.readline()


class Tank:
    __slots__ = ("_level",)

    def get_level(self):
        return self._level

    def set_level(self, level):
        self._level = min(level, 10)

    level = property(get_level, set_level, doc="Litres.")
    half = property(lambda self: self._level / 2)


tank = Tank()
tank.level = 15
print(tank.level, tank.half)
try:
    tank.colour = "red"
except AttributeError as error:
    print(error)


class Blank:
    pass


first = Blank()
first.size = 1
Blank.size = 2
print(first.size, Blank().size)


def first_large_square(numbers):
    squares = (square for n in numbers if (square := n * n) > 10)
    return next(squares), square


print(first_large_square(range(9)), next(k for n in range(5) if (k := 3 * n)), k)

sum = sum([1, 2])
print(sum, max(3, 4))
max = 9
print(max)
