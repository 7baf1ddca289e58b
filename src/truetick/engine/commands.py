"""Commands as bytes.

A COMMAND payload is `index * 2 + unpredictable`, then each argument as a tag and a value. The
sender writes what it is given. The rules read by the command's annotations, and refuse the rest.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from truetick.engine import declared
from truetick.engine.frames import MAX_PAYLOAD
from truetick.engine.geometry import Vec2
from truetick.engine.state import FIRST_TICK, Refused
from truetick.engine.wire import Reader, fold, write_number
from truetick.runtime.bits import bits_to_float, float_to_bits, wrapping_shl
from truetick.runtime.system import find_object, object_id

T = TypeVar("T")

NONE = 0
FALSE = 1
TRUE = 2
INT = 3  # folded
FLOAT = 4  # the high and the low 32 bits
TEXT = 5  # a length and UTF-8; an enum's member travels as its name
SEQUENCE = 6  # a count, then that many values
OBJECT = 7  # the birth tick and the rest of the id

MAX_TEXT = 500  # characters
MAX_INT = 1 << 53
_BIRTH_SHIFT = 34


class Message:
    """A command that is being written, or waits to be sent."""

    def __init__(self, index: int, unpredictable: bool) -> None:
        self.data = bytearray()
        self.needs_tick = 0
        """How many ticks must be confirmed before every host knows the objects that it names."""
        write_number(self.data, index * 2 + (1 if unpredictable else 0))

    def write(self, value: Any) -> None:
        """Append one argument."""
        out = self.data
        if value is None:
            out.append(NONE)
        elif isinstance(value, Enum):
            self._write_text(value.name)
        elif isinstance(value, bool):
            out.append(TRUE if value else FALSE)
        elif isinstance(value, int):
            out.append(INT)
            write_number(out, fold(value))
        elif isinstance(value, float):
            bits = float_to_bits(math.inf if math.isnan(value) else value)
            out.append(FLOAT)
            write_number(out, bits >> 32 & 0xFFFFFFFF)
            write_number(out, bits & 0xFFFFFFFF)
        elif isinstance(value, str):
            self._write_text(value)
        elif isinstance(value, Vec2):
            self.write((value.x, value.y))
        elif isinstance(value, (tuple, list)):
            out.append(SEQUENCE)
            write_number(out, len(value))
            for item in value:
                self.write(item)
        else:
            self.write_identity(object_id(value))

    def write_identity(self, identity: int) -> None:
        """Append a game object, by its id."""
        birth = identity >> _BIRTH_SHIFT
        self.needs_tick = max(self.needs_tick, birth - FIRST_TICK + 1)
        self.data.append(OBJECT)
        write_number(self.data, birth)
        write_number(self.data, identity - (birth << _BIRTH_SHIFT))

    def _write_text(self, text: str) -> None:
        encoded = text.encode()
        self.data.append(TEXT)
        write_number(self.data, len(encoded))
        self.data.extend(encoded)


def _begin(name: str) -> Message:
    for index in range(len(declared.COMMANDS)):
        if declared.COMMANDS[index][0] == name:
            return Message(index, declared.COMMANDS[index][1])
    raise ValueError(name + " is not a command. Put @command above it")


def write_command(method: Callable[..., object] | str, *arguments: Any) -> Message:
    """The message that calls a command of the game, given as the method or as its name."""
    message = _begin(method if isinstance(method, str) else method.__name__)
    for argument in arguments:
        message.write(argument)
    if len(message.data) > MAX_PAYLOAD:
        raise ValueError("A command's arguments may take up to 4,096 bytes")
    return message


outbox: list[Message] = []
"""The commands that this device has yet to send. It lives in the view's instance."""


def queue_command(method: Callable[..., object], *arguments: Any) -> None:
    """Send a command with this device's next input."""
    outbox.append(write_command(method, *arguments))


def take_command(confirmed_tick: int) -> bytes:
    """The oldest queued command; empty if there is none, or it names an unconfirmed object."""
    if not outbox or outbox[0].needs_tick > confirmed_tick:
        return b""
    return bytes(outbox.pop(0).data)


class Arguments(Reader):
    """Reads a command's arguments, each as the type that is asked for."""

    def integer(self) -> int:
        self._expect(INT, "a whole number")
        value = self.signed()
        if not -MAX_INT <= value <= MAX_INT:
            raise Refused("A number in the command is too large")
        return value

    def number(self) -> float:
        if self._next_is(INT):
            return float(self.integer())
        self._expect(FLOAT, "a number")
        high = self.unsigned()
        value = bits_to_float(wrapping_shl(high, 32) | self.unsigned() & 0xFFFFFFFF)
        if not math.isfinite(value):
            raise Refused("The command needs a finite number")
        return value

    def flag(self) -> bool:
        value = self._next_is(TRUE)
        self._expect(TRUE if value else FALSE, "True or False")
        return value

    def text(self) -> str:
        self._expect(TEXT, "text")
        text = self.take(self.unsigned()).decode()
        if len(text) > MAX_TEXT:
            raise Refused("A text in a command may have up to 500 characters")
        return text

    def member(self, members: list[T], names: list[str]) -> T:
        name = self.text()
        if name not in names:
            raise Refused("The command needs one of " + ", ".join(names))
        return members[names.index(name)]

    def count(self) -> int:
        """The length of the list that follows."""
        self._expect(SEQUENCE, "a sequence")
        return self.unsigned()

    def enter(self, length: int) -> bool:
        """Open a tuple. True, so that it can lead the expression that reads the items."""
        if self.count() != length:
            raise Refused("A tuple in the command has the wrong length")
        return True

    def none(self) -> bool:
        """Whether None follows, which is then passed over."""
        found = self._next_is(NONE)
        if found:
            self.at += 1
        return found

    def game_object(self, kind: type[T]) -> T:
        self._expect(OBJECT, "an object of the game")
        birth = self.unsigned()
        found = find_object(kind, wrapping_shl(birth, _BIRTH_SHIFT) | self.unsigned())
        if found is None:
            raise Refused("That is no longer there")
        return found

    def plain_number(self) -> int | float:
        """An int or a float, whichever was sent."""
        return self.integer() if self._next_is(INT) else self.number()

    def end(self) -> None:
        if not self.done():
            raise Refused("The command has too many arguments")

    def _next_is(self, tag: int) -> bool:
        return not self.done() and self.data[self.at] == tag

    def _expect(self, tag: int, wanted: str) -> None:
        if not self._next_is(tag):
            raise Refused("The command needs " + wanted)
        self.at += 1
