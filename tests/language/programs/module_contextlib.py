from contextlib import contextmanager, suppress
from queue import Queue, PriorityQueue, Empty


@contextmanager
def tag(name):
    print("<", name)
    try:
        yield name * 2
    except KeyError:
        print("handled")
    finally:
        print(">", name)


with tag("a") as value, suppress(ValueError, TypeError):
    print(value)
    int("x")
with tag("b"):
    raise KeyError(1)
for queue in (Queue(), PriorityQueue()):
    for n in (3, 1, 2):
        queue.put(n)
    print([queue.get() for _ in range(queue.qsize())], queue.empty())
    with suppress(Empty):
        queue.get_nowait()
