"""Decorators that tell the build what a function is for. At run time they change nothing."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

F = TypeVar("F", bound=Callable[..., Any])


def _unchanged(function: F) -> F:
    return function


@overload
def command(method: F, /) -> F: ...
@overload
def command(*, unpredictable: bool = False) -> Callable[[F], F]: ...
def command(method: Any = None, *, unpredictable: bool = False) -> Any:
    """Make `method(self, player, ...)` of a Game something that a player can send.

    It runs once, before that tick's `update`. Its annotations say what may be sent: int, float,
    bool, str, enums, Vec2, tuples, lists, game objects and `X | None`. If it raises, all that it
    did is undone. An `unpredictable` one gets fresh randomness from the server, so that its
    sender cannot know the outcome; such a game is ranked only in rooms.
    """
    if method is None:
        return _unchanged
    return method


def bot(function: F) -> F:
    """Make `function(game, player, pad)` a bot, for tests, load tests and empty seats.

    It is called before each tick. It reads the game, changes nothing, and plays on the pad.
    """
    return function
