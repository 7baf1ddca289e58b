"""Events: dataclasses that bubble from an entity to its scene, and that the view gets once each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from truetick.engine.state import current
from truetick.runtime.system import Transient, object_id

E = TypeVar("E")


@dataclass(frozen=True)
class CommandRefused:
    """A command was undone. Show `reason` to the player in that seat."""

    seat: int
    command: str
    reason: str


@dataclass(frozen=True)
class Unlocked:
    """The player in that seat won an achievement."""

    seat: int
    achievement: str
    title: str
    description: str


class Logged(NamedTuple):
    """An event on its way to the view. Its key stays the same if a rollback moves its tick."""

    tick: int
    event: Any
    sender: Any
    key: tuple[str, int, int]


log: Transient[list[Logged] | None] = None
"""Recent events, or None where nobody watches. It is rewound with the state, but is not hashed."""


def watch() -> None:
    global log
    if log is None:
        log = []


def is_watched() -> bool:
    return log is not None


def forget(before: int) -> None:
    global log
    if log is not None:
        log = [entry for entry in log if entry.tick >= before]


class Subscription:
    """A handler that is hooked to an emitter."""

    def __init__(self, kind: str, target: object, deliver: Callable[[Any, Any], object]) -> None:
        self.active = True
        self._kind = kind
        self._target = target
        self._deliver = deliver

    def cancel(self) -> None:
        """Unhook it, even from an event that is being delivered."""
        self.active = False


class Emitter:
    """Something that sends events and can be listened to: a Game, Scene, Entity or Player."""

    _subscriptions: list[Subscription] | None = None
    _emitted: dict[str, int] | None = None

    def emit(self, event: object) -> None:
        """Tell this object's listeners at once, then its scene's, and later the view."""
        self._log_event(event)
        self._notify(event, self)

    def on(self, kind: type[E], handler: Callable[[E, Any], object]) -> Subscription:
        """Call `handler(event, sender)` for each event of that class or a subclass."""

        def deliver(event: object, sender: object) -> None:
            if isinstance(event, kind):
                handler(event, sender)

        return self._subscribe(Subscription(kind.__name__, handler, deliver))

    def off(self, kind: type[E], handler: Callable[[E, Any], object]) -> None:
        """Undo `on`."""
        self._unsubscribe(kind.__name__, handler)

    def on_any(self, handler: Callable[[Any, Any], object]) -> Subscription:
        """Call `handler(event, sender)` for every event."""

        def deliver(event: object, sender: object) -> None:
            handler(event, sender)

        return self._subscribe(Subscription("", handler, deliver))

    def off_any(self, handler: Callable[[Any, Any], object]) -> None:
        """Undo `on_any`."""
        self._unsubscribe("", handler)

    def listen(self, listener: object) -> Subscription:
        """Hook every `on_*` method of an object, as `on_hit(self, event: Hit)`.

        The annotation names the event; without one the method's name does, so that `on_rock_hit`
        gets `RockHit`. A second parameter gets the sender.
        """
        from truetick.engine.handlers import dispatch  # it imports the game, which imports us

        def deliver(event: object, sender: object) -> None:
            dispatch(listener, event, sender)

        return self._subscribe(Subscription("*", listener, deliver))

    def unlisten(self, listener: object) -> None:
        """Undo `listen`."""
        for subscription in self._subscriptions or []:
            if subscription._kind == "*" and subscription._target is listener:
                subscription.cancel()

    def _subscribe(self, subscription: Subscription) -> Subscription:
        # A new list, so that an event on its way does not reach the newcomer.
        kept = [known for known in self._subscriptions or [] if known.active]
        kept.append(subscription)
        self._subscriptions = kept
        return subscription

    def _unsubscribe(self, kind: str, handler: object) -> None:
        for subscription in self._subscriptions or []:
            if subscription._kind == kind and subscription._target == handler:
                subscription.cancel()

    def _notify(self, event: object, sender: object) -> None:
        subscriptions = self._subscriptions
        if subscriptions is not None:
            for subscription in subscriptions:
                if subscription.active:
                    subscription._deliver(event, sender)

    def _log_event(self, event: object) -> None:
        kind = type(event).__name__
        if self._emitted is None:
            self._emitted = {}
        ordinal = self._emitted.get(kind, 0)
        self._emitted[kind] = ordinal + 1
        if log is not None:
            log.append(Logged(current.tick, event, self, (kind, object_id(self), ordinal)))


class EventFeed:
    """The view's end of the log. It gives each event once, however often its tick is run."""

    _MEMORY = 600  # ticks to keep a key after its event is confirmed

    def __init__(self) -> None:
        self._seen: dict[tuple[str, int, int], int] = {}
        self._tidied = 0

    def take(self, confirmed_tick: int, confirmed_only: bool = False) -> list[Logged]:
        """The events that are new since the last call. Use one feed for each kind of call."""
        fresh: list[Logged] = []
        if log is not None:
            for entry in log:
                if entry.key not in self._seen and (
                    entry.tick < confirmed_tick or not confirmed_only
                ):
                    self._seen[entry.key] = entry.tick
                    fresh.append(entry)
        if abs(confirmed_tick - self._tidied) > self._MEMORY:
            oldest = confirmed_tick - self._MEMORY
            if log is not None and len(log) > 0:
                oldest = min(oldest, log[0].tick)
            self._seen = {key: tick for key, tick in self._seen.items() if tick >= oldest}
            self._tidied = confirmed_tick
        return fresh
