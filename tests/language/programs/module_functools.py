import functools


def counted(function):
    @functools.wraps(function)
    def wrapper(*args):
        wrapper.calls += 1
        return function(*args)

    wrapper.calls = 0
    return wrapper


@counted
def double(x):
    """Twice."""
    return 2 * x


print(double(1), double(2), double.__name__, double.__doc__, double.calls)


@functools.lru_cache(maxsize=3)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


print(fib(30), fib.__name__, fib.cache_info())
fib.cache_clear()
print(fib(n=3), fib.cache_info().hits)


def label(text, *, mark="!"):
    return text + mark


ask = functools.partial(label, mark="?")
print(ask("a"), ask("b", mark="."))
