from functools import cache, lru_cache, wraps


def logged(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        print("call", function.__name__, args, kwargs)
        return function(*args, **kwargs)

    return wrapper


def repeat(times):
    def decorate(function):
        return lambda value: [function(value) for _ in range(times)]

    return decorate


@logged
def area(width, height=2):
    return width * height


@repeat(2)
@logged
def shout(text):
    return text.upper()


print(area(3), area(2, height=1.5), shout("a"))


@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@lru_cache(maxsize=None)
def routes(x, y):
    return 1 if x == 0 or y == 0 else routes(x - 1, y) + routes(x, y - 1)


print(fib(80), routes(16, 16))
registry = {}


def register(cls):
    registry[cls.__name__] = cls
    return cls


@register
class Bat:
    @logged
    def fly(self, height):
        return height + 1

    def __repr__(self):
        return "bat"


print(registry["Bat"]().fly(1))
