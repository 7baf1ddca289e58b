"""The rollback client: it runs ahead of the room on a guess, and rewinds when that was wrong.

The guess is that nobody else changes their input. Once a display frame, the host calls `advance`,
then `submit` for each new input if a tick is due, then `run`. After any call it carries out
`take_requests` until there are none. "At tick n" means after n ticks have run.
Times are milliseconds.
"""

from truetick.engine.frames import run

from . import protocol, requests
from .clock import Clock
from .outbox import Outbox
from .protocol import HASH_EVERY, Reader, Writer
from .requests import Request

QUICK_PING = 150.0
SLOW_PING = 2000.0
SILENCE = 5000.0
"""With a ping unanswered and nothing else heard for this long, the socket is taken for dead."""
HISTORY_BYTES = 32 * 1024 * 1024
"""Copies of confirmed ticks are kept until their hash is checked, as far as this allows."""
KEPT_HASHES = 64


class Client:
    def __init__(self) -> None:
        self.clock = Clock()
        self.outbox = Outbox()
        self.ready = False
        """Whether a snapshot has come, so that there is a game to show."""
        self.following = False
        """Whether the room's ticks are coming, and go on from our snapshot."""
        self.seat = -1
        self.tick = 0
        self.confirmed = 0
        """The ticks before this one have run with the room's own frames."""
        self.sealed = 0
        self.desyncs = 0
        self.rewound = 0
        """How many ticks the latest rollback ran again."""
        self.ended = False
        self.hashes: dict[int, bytes] = {}

        self._requests: list[Request] = []
        self._connected = False
        self._asleep = False
        self._stale = True
        """The game is too old to go on from, so it stands still until a snapshot comes."""
        self._window = 0
        self._goal = 0
        self._frames: dict[int, bytes] = {}
        self._ran: dict[int, bytes] = {}
        self._room_hashes: dict[int, bytes] = {}
        self._agreed = 0
        self._oldest_save = 0
        self._save_size = 1
        self._suspect = -1
        self._accused = False
        self._pinged = 0.0
        self._unanswered = -1.0

    # The socket

    def connected(self, now: float) -> None:
        """A socket is open and has said hello. The room sends a snapshot unasked."""
        self._connected = True
        self.following = False
        self._pinged = now
        self._unanswered = -1.0
        if self._asleep:
            self._send(Writer(protocol.SLEEP).done())

    def disconnected(self) -> None:
        self._connected = False
        self.following = False

    def set_hidden(self, hidden: bool) -> None:
        """A hidden tab is left out of the room's traffic, and wakes to a snapshot."""
        if hidden != self._asleep and not self.ended:
            self._asleep = hidden
            self._stale = True
            self.following = False
            self._unanswered = -1.0
            self._send(Writer(protocol.SLEEP if hidden else protocol.SYNC).done())

    def receive(self, message: bytes, now: float) -> None:
        self._unanswered = -1.0
        reader = Reader(message)
        while reader.more():
            kind = reader.number()
            if kind == protocol.TICKS:
                self._take_ticks(reader.rest())
            elif kind == protocol.HASH:
                tick = reader.number()
                self._room_hashes[tick] = reader.blob()
            elif kind == protocol.STORED:
                self.outbox.store(reader.number())
            elif kind == protocol.PONG:
                self._take_pong(float(reader.number()), float(reader.number()), now)
            elif kind == protocol.SNAPSHOT:
                self._take_snapshot(reader, now)
            elif kind == protocol.INQUIRY:
                self._inspect(requests.IMAGE, [reader.number()])
            elif kind == protocol.END:
                self.ended = True

    # Each display frame

    def advance(self, now: float) -> bool:
        """Move the clock on. True if a new tick is due, for which input should be submitted."""
        self._keep_in_touch(now)
        if self._stale:
            return False
        if self.ended:
            self._goal = self.sealed
            return False
        if self.sealed - self.tick > 2 * self._window:
            # After a long freeze, a snapshot spares the player a burst of stale events.
            self._stale = True
            self.following = False
            self._send(Writer(protocol.SYNC).done())
            return False
        self._goal = max(self.clock.advance(now, self.sealed + self._window), self.tick)
        return self._goal > self.tick and self.seat >= 0

    def submit(self, kind: int, payload: bytes) -> None:
        self.outbox.add(self._goal - 1 + self.clock.delay, kind, payload)

    def run(self) -> None:
        if self.following:
            for message in self.outbox.unsent():
                self._send(message)
            self._compare_hashes()
        if not self._stale:
            self._simulate()

    def take_requests(self) -> list[Request]:
        taken = self._requests
        self._requests = []
        return taken

    @property
    def fraction(self) -> float:
        """How far the clock has gone into the next tick, from 0 to 1."""
        return min(max(self.clock.position / self.clock.period - self.tick, 0.0), 1.0)

    def hash_at(self, tick: int) -> bytes:
        """The hash of a recent confirmed tick that is a multiple of 60, or nothing."""
        return self.hashes.get(tick, b"") if tick <= self.confirmed else b""

    # The host's answers

    def saved(self, size: int) -> None:
        self._save_size = max(size, 1)

    def hashed(self, tick: int, digest: bytes) -> None:
        self.hashes[tick] = digest

    def imaged(self, image: bytes) -> None:
        if len(image) > protocol.MAX_EVIDENCE:
            image = b""
        size = protocol.MAX_MESSAGE - 16
        for start in range(0, max(len(image), 1), size):
            left = max(len(image) - start - size, 0)
            self._send(Writer(protocol.EVIDENCE).number(left).done(image[start : start + size]))

    # Messages

    def _take_ticks(self, log: bytes) -> None:
        if not self.following:
            return
        for frame, ticks in protocol.split_log(log):
            if frame:
                self._frames[self.sealed] = frame
                if self.outbox.pending:
                    self.outbox.seal(protocol.count_inputs(frame, self.seat), self.sealed)
            self.sealed += ticks

    def _take_pong(self, sent: float, room_position: float, now: float) -> None:
        self.clock.time_trip(sent, now)
        if self.following and sent >= self.clock.started:
            self.clock.measure(sent, room_position, now)

    def _take_snapshot(self, reader: Reader, now: float) -> None:
        tick = reader.number()
        tick_rate = reader.number()
        self.seat = reader.number() - 1
        self.outbox.resume(tick, reader.number() - 1)
        self._requests.append(Request(requests.LOAD, tick, reader.rest()))
        self.clock.restart(now, tick, tick_rate)
        self._window = tick_rate * protocol.WINDOW_SECONDS
        self._frames.clear()
        self._ran.clear()
        self._room_hashes.clear()
        self.hashes.clear()  # Another node may have gone on from an earlier checkpoint.
        self.tick = self.confirmed = self.sealed = self._goal = tick
        self._agreed = self._oldest_save = tick
        self._suspect = -1
        self._accused = False
        self._pinged = now - SLOW_PING
        self.ready = True
        self._stale = self._asleep
        self.following = not self._asleep
        if tick % HASH_EVERY == 0:
            self._request(requests.HASH, tick)

    def _keep_in_touch(self, now: float) -> None:
        if not self._connected or self._asleep or self.ended:
            return
        if 0 <= self._unanswered < now - SILENCE:
            self.disconnected()
            self._request(requests.RECONNECT, 0)
            return
        hurried = self.following and not self.clock.settled
        if now - self._pinged >= (QUICK_PING if hurried else SLOW_PING):
            self._pinged = now
            if self._unanswered < 0:
                self._unanswered = now
            self._send(Writer(protocol.PING).number(int(now)).done())

    # Prediction

    def _simulate(self) -> None:
        guesses = self.outbox.guess(self.seat, self.sealed)
        start = self._first_wrong_tick(guesses)
        if start < self.tick:
            self.rewound = self.tick - start
            self._request(requests.RESTORE, start)
        for tick in range(start, self._goal):
            if tick > start or start == self.tick:
                self._request(requests.SAVE, tick)
            frame = self._frame(tick, guesses)
            self._ran[tick] = frame
            self._requests.append(Request(requests.STEP, tick, frame + run(1)))
            if (tick + 1) % HASH_EVERY == 0:
                self._request(requests.HASH, tick + 1)
        self.tick = self._goal
        self._confirm(min(self.sealed, self.tick))

    def _frame(self, tick: int, guesses: dict[int, bytes]) -> bytes:
        return (self._frames if tick < self.sealed else guesses).get(tick, b"")

    def _first_wrong_tick(self, guesses: dict[int, bytes]) -> int:
        end = min(self.tick, self._goal)
        for tick in range(self.confirmed, end):
            if self._ran[tick] != self._frame(tick, guesses):
                return tick
        return end

    def _confirm(self, confirmed: int) -> None:
        for tick in range(self.confirmed, confirmed):
            del self._ran[tick]
            self._frames.pop(tick, b"")
        self.confirmed = confirmed
        oldest = max(self._agreed, confirmed - HISTORY_BYTES // self._save_size)
        if oldest > self._oldest_save and self._suspect < 0:
            self._oldest_save = oldest
            self._request(requests.FORGET, oldest)

    # Desyncs

    def _compare_hashes(self) -> None:
        """Only confirmed ticks are compared, so lag cannot raise an alarm."""
        if self._suspect >= 0:
            if not self._accused:
                self._accuse()
            return
        tick = self._agreed - self._agreed % HASH_EVERY + HASH_EVERY
        if tick > self.confirmed or tick not in self._room_hashes or tick not in self.hashes:
            return
        if self._room_hashes.pop(tick) == self.hashes[tick]:
            self._agreed = tick
            self.hashes.pop(tick - KEPT_HASHES * HASH_EVERY, b"")
        else:
            self.desyncs += 1
            self._suspect = tick
            self._inspect(requests.HASH, list(range(self._oldest_save, tick)))

    def _accuse(self) -> None:
        self._accused = True
        writer = Writer(protocol.DESYNC)
        for tick in range(min(self._oldest_save, self._suspect), self._suspect + 1):
            writer.number(tick).blob(self.hashes.get(tick, b""))
        self._send(writer.done())

    def _inspect(self, kind: int, ticks: list[int]) -> None:
        """Ask something of the game as it was at earlier ticks, and put it back."""
        self._request(requests.SAVE, self.tick)
        for tick in ticks:
            if self._oldest_save <= tick <= self.tick:
                self._request(requests.RESTORE, tick)
                self._request(kind, tick)
            elif kind == requests.IMAGE:
                self.imaged(b"")
        self._request(requests.RESTORE, self.tick)

    def _request(self, kind: int, tick: int) -> None:
        self._requests.append(Request(kind, tick, b""))

    def _send(self, message: bytes) -> None:
        if self._connected:
            self._requests.append(Request(requests.SEND, 0, message))
