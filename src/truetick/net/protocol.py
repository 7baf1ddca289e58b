"""The binary messages between a client and its room. Each begins with its kind.

Numbers are varints, and a blob is a length and that many bytes. Who sits where, and why a socket
is closed, travel beside these as JSON text: see `truetick.server.rooms.connection`.
"""

from collections.abc import Iterator

from truetick.engine.frames import COMMAND, INPUT, RUN

VERSION = 1

# From the client.
INPUTS = 1  # the tick asked for, then for each input: its number, its kind, a blob
PING = 2  # the client's time in milliseconds
SYNC = 3  # asks for a snapshot
SLEEP = 4  # the tab is hidden: send nothing until SYNC
DESYNC = 5  # for each recent tick: the tick, and its hash as a blob
EVIDENCE = 6  # how many bytes are still to come, then a part of the image that was asked for

# From the room.
SNAPSHOT = 1  # tick, tick rate, seat + 1, the seat's last sealed number + 1 or 0, the image
PONG = 2  # the ping's time, then the room's in milliseconds since tick 0
TICKS = 3  # a log of newly sealed ticks
HASH = 4  # a tick and its hash as a blob; another message follows
STORED = 5  # the tick of the newest checkpoint; another message follows
INQUIRY = 6  # the tick whose image the room wants as evidence
END = 7  # no more ticks will come
DEFLATED = 8  # another message in zlib's format, which the socket's owner inflates

CLIENT_KINDS = (INPUT, COMMAND)

HASH_EVERY = 60
WINDOW_SECONDS = 1
"""A client predicts no further than this past the last sealed tick."""
MAX_MESSAGE = 16 * 1024
MAX_EVIDENCE = 2 * 1024 * 1024


class Malformed(ValueError):
    """A message that breaks the protocol."""


class Writer:
    def __init__(self, kind: int) -> None:
        self.data = bytearray()
        self.data.append(kind)

    def number(self, value: int) -> "Writer":
        while value >= 128:
            self.data.append(value & 127 | 128)
            value >>= 7
        self.data.append(value)
        return self

    def blob(self, value: bytes) -> "Writer":
        self.number(len(value))
        self.data.extend(value)
        return self

    def done(self, rest: bytes = b"") -> bytes:
        return bytes(self.data) + rest


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def more(self) -> bool:
        return self.at < len(self.data)

    def number(self) -> int:
        data = self.data
        at = self.at
        value = 0
        shift = 0
        while at < len(data) and shift < 49:
            byte = data[at]
            at += 1
            if byte < 128:
                self.at = at
                return value | byte << shift
            value |= (byte & 127) << shift
            shift += 7
        raise Malformed("a number is cut short or too large")

    def blob(self) -> bytes:
        length = self.number()
        if self.at + length > len(self.data):
            raise Malformed("the message is cut short")
        self.at += length
        return self.data[self.at - length : self.at]

    def rest(self) -> bytes:
        start = self.at
        self.at = len(self.data)
        return self.data[start:]


def split_log(log: bytes) -> Iterator[tuple[bytes, int]]:
    """Each frame that a log holds, with the number of ticks from it to the next."""
    reader = Reader(log)
    start = 0
    while reader.more():
        end = reader.at
        head = reader.number()
        if head & 7 == RUN:
            yield log[start:end], head >> 3
            start = reader.at
        else:
            reader.blob()


def count_inputs(frame: bytes, seat: int) -> int:
    """How many of a frame's pieces were sent by the client in that seat."""
    reader = Reader(frame)
    count = 0
    while reader.more():
        head = reader.number()
        reader.blob()
        count += head >> 3 == seat and head & 7 in CLIENT_KINDS
    return count


def without_seat(frame: bytes, seat: int) -> bytes:
    reader = Reader(frame)
    kept = b""
    while reader.more():
        start = reader.at
        head = reader.number()
        reader.blob()
        if head >> 3 != seat:
            kept += frame[start : reader.at]
    return kept
