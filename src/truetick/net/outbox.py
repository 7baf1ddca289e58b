"""A client's own inputs, from the moment they are made until they can no longer be lost."""

from truetick.engine.frames import COMMAND, is_unpredictable, piece

from . import protocol
from .protocol import Writer


class Input:
    def __init__(self, number: int, tick: int, kind: int, payload: bytes) -> None:
        self.number = number
        self.tick = tick
        """The tick asked for, and once it is sealed, the tick it got."""
        self.kind = kind
        self.payload = payload


class Outbox:
    def __init__(self) -> None:
        self.pending: list[Input] = []
        """Not sealed yet. The room keeps their order, so counting its pieces is the receipt."""
        self.lost = 0
        """Commands given up on, because the seat that they were for is gone."""
        self._unstored: list[Input] = []
        self._numbered = 0
        self._sent = 0

    def add(self, tick: int, kind: int, payload: bytes) -> None:
        if self.pending:
            tick = max(tick, self.pending[-1].tick)
        self._numbered += 1
        self.pending.append(Input(self._numbered, tick, kind, payload))

    def seal(self, count: int, tick: int) -> None:
        for _ in range(min(count, len(self.pending))):
            sealed = self.pending.pop(0)
            sealed.tick = tick
            if sealed.kind == COMMAND:
                self._unstored.append(sealed)

    def store(self, tick: int) -> None:
        """A checkpoint holds the ticks before this one, so no other node will want them again."""
        self._unstored = [command for command in self._unstored if command.tick >= tick]

    def resume(self, tick: int, last_sealed: int) -> None:
        """Go on from a snapshot that holds our inputs up to a number, or -1 in a new seat."""
        known = self._unstored + self.pending
        if last_sealed < 0:
            self.lost += sum(item.kind == COMMAND for item in known)
            known.clear()
        for item in known:
            item.tick = tick
        self._unstored = [i for i in known if i.number <= last_sealed and i.kind == COMMAND]
        self.pending = [item for item in known if item.number > last_sealed]
        self._sent = 0

    def unsent(self) -> list[bytes]:
        messages: list[bytes] = []
        writer = Writer(protocol.INPUTS)
        tick = -1
        for item in self.pending:
            if item.number <= self._sent:
                continue
            if item.tick != tick or len(writer.data) > protocol.MAX_MESSAGE // 2:
                if tick >= 0:
                    messages.append(writer.done())
                tick = item.tick
                writer = Writer(protocol.INPUTS).number(tick)
            writer.number(item.number).number(item.kind).blob(item.payload)
            self._sent = item.number
        if tick >= 0:
            messages.append(writer.done())
        return messages

    def guess(self, seat: int, first_open: int) -> dict[int, bytes]:
        """The frames we expect, by tick. What is late will land on the first open tick."""
        frames: dict[int, bytes] = {}
        for item in self.pending:
            if not (item.kind == COMMAND and is_unpredictable(item.payload)):
                tick = max(item.tick, first_open)
                frames[tick] = frames.get(tick, b"") + piece(seat, item.kind, item.payload)
        return frames
