"""The pieces of a log that a host under CPython writes."""

import json
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from truetick.engine import frames
from truetick.engine.commands import Message

_PLAIN = (Enum, int, float, str, tuple, list, type(None))


class _Message(Message):
    """Also takes objects that were decoded from a match, whose classes are not this process's."""

    def write(self, value: Any) -> None:
        if isinstance(value, _PLAIN):
            super().write(value)
        elif type(value).__name__ == "Vec2":
            super().write((value.x, value.y))
        elif hasattr(value, "__truetick_id__"):
            self.write_identity(value.__truetick_id__)
        else:
            raise TypeError(f"A command cannot carry this {type(value).__name__}")


def command_payload(index: int, unpredictable: bool, arguments: Iterable[Any]) -> bytes:
    message = _Message(index, unpredictable)
    for argument in arguments:
        message.write(argument)
    return bytes(message.data)


def command_piece(seat: int, index: int, unpredictable: bool, arguments: Iterable[Any]) -> bytes:
    return frames.piece(seat, frames.COMMAND, command_payload(index, unpredictable, arguments))


def join_piece(seat: int, profile: Mapping[str, Any]) -> bytes:
    return frames.piece(seat, frames.JOIN, json.dumps(dict(profile)).encode())


def entropy_piece(noise: bytes) -> bytes:
    return frames.piece(0, frames.ENTROPY, noise[:7])
