"""A client that predicts nothing, and so is light enough to run by the thousand."""

import zlib

from truetick.engine.frames import run
from truetick.sim.simulation import Simulation

from . import protocol
from .outbox import Outbox
from .protocol import Reader


class Follower:
    def __init__(self, game: Simulation | None = None) -> None:
        """With a `game`, it runs each sealed tick and checks the room's hashes."""
        self.game = game
        self.outbox = Outbox()
        self.following = False
        self.seat = -1
        self.sealed = 0
        self.desyncs = 0
        self._hashes: dict[int, bytes] = {}

    def receive(self, message: bytes) -> int:
        """Gives how many of its own inputs the message seals."""
        if message[0] == protocol.DEFLATED:
            message = zlib.decompress(message[1:])
        reader = Reader(message)
        while reader.more():
            kind = reader.number()
            if kind == protocol.TICKS:
                return self._take_ticks(reader.rest())
            if kind == protocol.HASH:
                tick, digest = reader.number(), reader.blob()
                if self.game is not None:
                    self._hashes[tick] = digest
            elif kind == protocol.STORED:
                self.outbox.store(reader.number())
            elif kind == protocol.SNAPSHOT:
                self._take_snapshot(reader)
            else:
                break
        return 0

    def _take_snapshot(self, reader: Reader) -> None:
        self.sealed = reader.number()
        reader.number()
        self.seat = reader.number() - 1
        self.outbox.resume(self.sealed, reader.number() - 1)
        image = reader.rest()
        if self.game is not None:
            self.game.load(image)
        self._hashes.clear()
        self.following = True

    def _take_ticks(self, log: bytes) -> int:
        waiting = len(self.outbox.pending)
        for frame, ticks in protocol.split_log(log):
            if frame and self.outbox.pending:
                self.outbox.seal(protocol.count_inputs(frame, self.seat), self.sealed)
            self.sealed += ticks
            if self.game is not None:
                self.game.advance(frame + run(ticks))
                # The room ends a run at each tick that it hashes.
                if expected := self._hashes.pop(self.sealed, None):
                    self.desyncs += expected != self.game.hash().encode()
        return waiting - len(self.outbox.pending)
