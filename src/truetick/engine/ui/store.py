"""Python's side of the store, through which a view and the page's components talk."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from truetick.engine.json_text import quote, write_flag, write_list
from truetick.engine.ui import wire

T = TypeVar("T")


class Slice(Generic[T]):
    """A named value in the store, which the view's objects and the page's components share.

    It holds None, a bool, number or string, or lists, tuples and string-keyed dicts of those.
    The page may set a slice that holds a bool, number or string.
    """

    def __init__(self, name: str, value: T) -> None:
        self.name = name
        self.value = value
        self._json = _to_json(value)
        self._subscribers: list[Callable[[T], object]] = []
        wire.publish(name, self._json)
        wire.listen("set:" + name, self._receive)

    def set(self, value: T) -> None:
        """Store a value. The page and the subscribers hear of it only if it is different."""
        self.value = value
        json = _to_json(value)
        if json == self._json:
            return
        self._json = json
        wire.publish(self.name, json)
        for subscriber in list(self._subscribers):
            subscriber(value)

    def subscribe(self, subscriber: Callable[[T], object]) -> Callable[[], None]:
        """Call `subscriber` with each new value. Returns a function that ends the subscription."""

        def deliver(value: T) -> None:
            subscriber(value)

        def unsubscribe() -> None:
            self._subscribers = [other for other in self._subscribers if other is not deliver]

        self._subscribers.append(deliver)
        return unsubscribe

    def _receive(self, text: str) -> None:
        self.set(_parse_like(self.value, text))


def on_action(name: str, handler: Callable[[str], object]) -> None:
    """Call `handler` with the value, as text, whenever a component dispatches this action.

    An action has one handler: a later one takes its place.
    """

    def receive(value: str) -> None:
        handler(value)

    wire.listen(name, receive)


def _parse_like(current: Any, text: str) -> Any:
    if isinstance(current, bool):
        return text == "true"
    if isinstance(current, int):
        return int(text)
    if isinstance(current, float):
        return float(text)
    if isinstance(current, str):
        return text
    raise TypeError("the page can only set a slice that holds a bool, a number or a string")


def _to_json(value: Any) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return write_flag(value)
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return str(value) if value - value == 0 else "null"  # JSON has no infinity or NaN.
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, dict):
        pairs = [quote(str(key)) + ":" + _to_json(item) for key, item in value.items()]
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, (list, tuple)):
        return write_list([_to_json(item) for item in value])
    raise TypeError("a slice holds None, bools, numbers, strings, lists, tuples and dicts")
