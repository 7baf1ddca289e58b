"""`queue`. With one thread nothing could end a wait, so what would wait raises instead."""

from typing import Any, Generic, TypeVar

from truetick.runtime.stdlib.collections import deque
from truetick.runtime.stdlib.heapq import heappop, heappush

T = TypeVar("T")


class Empty(Exception): ...


class Full(Exception): ...


class Queue(Generic[T]):
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.queue: Any = [] if isinstance(self, (LifoQueue, PriorityQueue)) else deque()

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def put(self, item: T, block: bool = True) -> None:
        if self.full():
            raise Full
        if isinstance(self, PriorityQueue):
            heappush(self.queue, item)
        else:
            self.queue.append(item)

    def get(self, block: bool = True) -> Any:
        if not self.queue:
            raise Empty
        if isinstance(self, PriorityQueue):
            return heappop(self.queue)
        return self.queue.pop() if isinstance(self, LifoQueue) else self.queue.popleft()

    put_nowait = put
    get_nowait = get


class LifoQueue(Queue[T]): ...


class PriorityQueue(Queue[T]): ...


SimpleQueue = Queue
