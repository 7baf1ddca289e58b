from collections.abc import Sequence
from typing import Generic, Optional, Protocol, TypeVar

T = TypeVar("T")


class Speaker(Protocol):
    def speak(self) -> str: ...


class Dog:
    legs = 4

    def speak(self):
        return "woof"


class Radio:
    def __init__(self):
        self.volume = 3

    def speak(self):
        return "la" * self.volume


def chorus(speakers: Sequence[Speaker]) -> list:
    return [speaker.speak() for speaker in speakers]


things = [Dog(), Radio()]
print(
    chorus(things), [hasattr(t, "legs") for t in things], [getattr(t, "volume", 0) for t in things]
)


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    def push(self, item: T) -> None:
        self.items.append(item)

    def top(self) -> Optional[T]:
        return self.items[-1] if self.items else None


words, numbers = Stack[str](), Stack()
print(words.top())
words.push("a")
numbers.push(2)
print(words.top().upper(), numbers.top() + 1)
