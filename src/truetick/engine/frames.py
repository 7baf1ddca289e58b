"""The bytes of a match's input. Hosts carry them, and need no more than this file to join them.

A *log* is a row of pieces and run marks. Each number is written as in `wire`.

    piece     seat * 8 + kind, length, payload      takes effect at once, in the coming tick
    run mark  ticks * 8 + 7                         runs `update` that many times

So a tick's *frame* is its pieces, in any order, followed by `run(1)`; logs join by concatenation;
and held input repeats, which makes an idle hour four bytes long.

    kind      from      payload
    INPUT     a client  the held input that changed: see `inputs`
    COMMAND   a client  index * 2 + unpredictable, then tagged arguments: see `commands`
    JOIN      the host  a profile as JSON: see `profile`. Whoever had the seat leaves first
    LEAVE     the host  none
    DROP      the host  none. The seat's input goes neutral
    RESUME    the host  none
    ENTROPY   the host  random bytes, for the unpredictable commands after it in this tick

Only the host writes a piece's seat and length. So whatever a client puts in a payload, it is read
as that seat's input and no further.

A replay file is the gzip of:

    "TTRP", version, ticks, length, setup as JSON, length, log
"""

from truetick.engine.wire import Reader, write_number

INPUT = 0
COMMAND = 1
JOIN = 2
LEAVE = 3
DROP = 4
RESUME = 5
ENTROPY = 6
RUN = 7

MAX_PAYLOAD = 4096
REPLAY_MAGIC = b"TTRP"
REPLAY_VERSION = 1


def piece(seat: int, kind: int, payload: bytes = b"") -> bytes:
    """One seat's part of a frame."""
    out = bytearray()
    write_number(out, seat * 8 + kind)
    write_number(out, len(payload))
    out.extend(payload)
    return bytes(out)


def run(ticks: int) -> bytes:
    """The mark that ends a frame, and runs `ticks - 1` quiet ticks after it."""
    out = bytearray()
    write_number(out, ticks * 8 + RUN)
    return bytes(out)


def is_unpredictable(command: bytes) -> bool:
    """Whether a COMMAND payload needs an ENTROPY piece before it, and so cannot be predicted."""
    return len(command) > 0 and command[0] & 1 == 1


class Recorder:
    """Gathers frames into a log, with one run mark for each stretch of quiet ticks."""

    def __init__(self) -> None:
        self.ticks = 0
        self._log = bytearray()
        self._unmarked = 0

    @staticmethod
    def resume(log: bytes) -> "Recorder":
        """A recorder that goes on from a log."""
        recorder = Recorder()
        reader = Reader(log)
        start = 0
        while not reader.done():
            end = reader.at
            head = reader.unsigned()
            if head & 7 == RUN:
                recorder.add(log[start:end], head >> 3)
                start = reader.at
            else:
                reader.take(reader.unsigned())
        return recorder

    def add(self, pieces: bytes, ticks: int = 1) -> None:
        """Record some pieces, and the ticks that run after them."""
        if pieces:
            if self._unmarked:
                write_number(self._log, self._unmarked * 8 + RUN)
                self._unmarked = 0
            self._log.extend(pieces)
        self._unmarked += ticks
        self.ticks += ticks

    def log(self) -> bytes:
        """All that was recorded."""
        return bytes(self._log) + (run(self._unmarked) if self._unmarked else b"")


def pack_replay(setup: bytes, ticks: int, log: bytes) -> bytes:
    """A replay file's contents, before gzip."""
    out = bytearray(REPLAY_MAGIC)
    write_number(out, REPLAY_VERSION)
    write_number(out, ticks)
    write_number(out, len(setup))
    out.extend(setup)
    write_number(out, len(log))
    out.extend(log)
    return bytes(out)


def unpack_replay(body: bytes) -> tuple[bytes, int, bytes]:
    """The setup, ticks and log that `pack_replay` was given. Raises ValueError."""
    reader = Reader(body)
    if reader.take(len(REPLAY_MAGIC)) != REPLAY_MAGIC:
        raise ValueError("it is not a Truetick replay")
    if reader.unsigned() != REPLAY_VERSION:
        raise ValueError("a later version of Truetick made it")
    ticks = reader.unsigned()
    setup = reader.take(reader.unsigned())
    log = reader.take(reader.unsigned())
    if not reader.done():
        raise ValueError("it goes on after its end")
    return setup, ticks, log
