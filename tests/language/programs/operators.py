from functools import total_ordering


@total_ordering
class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k)

    __rmul__ = __mul__

    def __isub__(self, other):
        self.x -= other.x
        self.y -= other.y
        return self

    def __matmul__(self, other):
        return self.x * other.x + self.y * other.y

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return (self @ self) ** 0.5

    def __bool__(self):
        return bool(self.x or self.y)

    def __eq__(self, other):
        return isinstance(other, Vector) and (self.x, self.y) == (other.x, other.y)

    def __lt__(self, other):
        return self @ self < other @ other

    def __hash__(self):
        return hash((self.x, self.y))

    def __call__(self, scale=1):
        return self.x * scale

    def __repr__(self):
        return f"<{self.x}, {self.y}>"


a, b = Vector(3, 4), Vector(1, 0)
print(a + b, 2 * a, a * 0.5, -a, abs(a), a @ b, sum([a, b]), a(2), not Vector(0, 0))
print(
    a == Vector(3, 4), a != b, a >= b, a <= b, a == 3, {a: 1}[Vector(3, 4)], Vector(1, 0) in [a, b]
)
same = a
a -= b
a += b
print(a, same)
try:
    a + 1
except TypeError as error:
    print(error)
