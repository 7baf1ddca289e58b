"""A stand-in for a game, whose state is a checksum of every piece and the tick that it came in."""

import struct
import zlib

from truetick.engine import frames
from truetick.net.protocol import Reader
from truetick.sim.simulation import Effect, Status

STATE = struct.Struct("<IIQ")


class Ledger:
    """Each command leaves an effect named after it, which is how tests count what ran."""

    def __init__(self):
        self.tick = self.checksum = self.seats = 0
        self.effects = []

    def advance(self, log):
        reader = Reader(log)
        while reader.more():
            head = reader.number()
            seat, kind = head >> 3, head & 7
            if kind == frames.RUN:
                self.tick += seat
                continue
            payload = reader.blob()
            self.checksum = zlib.crc32(b"%d %d %b" % (self.tick, head, payload), self.checksum)
            if kind == frames.JOIN:
                self.seats |= 1 << seat
            elif kind == frames.LEAVE:
                self.seats &= ~(1 << seat)
            elif kind == frames.COMMAND:
                self.effects.append(Effect(seat, 0, self.tick, "", "count", payload.hex(), 1))
        return self.tick

    def status(self):
        seats = [seat for seat in range(64) if self.seats >> seat & 1]
        return Status(self.tick, False, [0] * 64, seats, [], False)

    def take_outputs(self):
        effects, self.effects = self.effects, []
        return effects, []

    def hash(self):
        return self.image().hex()

    def image(self):
        return STATE.pack(self.tick, self.checksum, self.seats)

    def load(self, image):
        self.tick, self.checksum, self.seats = STATE.unpack(image)
        self.effects = []

    def difference(self, image):
        return None if image == self.image() else "checksum"
