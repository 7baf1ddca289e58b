"""A room and its clients on a simulated network: no sockets, no sleeps. Times are seconds."""

import heapq
import itertools
import random
from dataclasses import dataclass

from tests.net.peer import Peer
from truetick.engine.frames import COMMAND, INPUT
from truetick.net import intake
from truetick.net.checkpoint import Checkpoint
from truetick.net.room import Room, Terms


@dataclass
class Weather:
    round_trip: float = 0.0
    jitter: float = 0.0
    stalls: float = 0.0
    """The chance that a message is held up for as much as a second, and the rest behind it."""
    drift: float = 0.0


class World:
    def __init__(self, new_game, seed=0, tick_rate=30, seats=(1, 4), checkpoint_every=2.0, **terms):
        self.now = 0.0
        self.random = random.Random(seed)
        self.new_game = new_game
        self.terms = Terms(tick_rate, seats, **terms)
        self.stored = Checkpoint()
        self.log = b""
        self.effects = []
        self.room = Room(self.terms, new_game, self.stored, self.now)
        self.devices = []
        self._events = []
        self._order = itertools.count()
        self._checkpoint_every = checkpoint_every
        self.after(checkpoint_every, self._keep_storing)

    def after(self, delay, action, *arguments):
        heapq.heappush(self._events, (self.now + delay, next(self._order), action, arguments))

    def run(self, seconds):
        end = self.now + seconds
        while True:
            room = self.room
            next_event = self._events[0][0]
            if not room.over and room.due <= min(next_event, end):
                self.now = max(self.now, room.due)
                room.advance(self.now)
                assert room.over or room.due > self.now, "the room would spin"
            elif next_event <= end:
                self.now, _, action, arguments = heapq.heappop(self._events)
                action(*arguments)
            else:
                self.now = end
                return

    def add(self, weather=None, **options):
        device = Device(self, f"p{len(self.devices)}", weather or Weather(), **options)
        self.devices.append(device)
        return device

    def store(self):
        self.stored = self.room.checkpoint(self.now)
        self.log += self.stored.log
        self.effects += self.stored.effects
        self.room.stored(self.stored)

    def crash(self):
        """The node dies, and another goes on from the last checkpoint."""
        for device in self.devices:
            device.cut()
        self.room = Room(self.terms, self.new_game, self.stored, self.now)

    def _keep_storing(self):
        self.store()
        self.after(self._checkpoint_every, self._keep_storing)


class Pipe:
    """One direction of a connection: late, but in order."""

    def __init__(self, world, weather):
        self.world, self.weather = world, weather
        self.open = True
        self.bytes = 0
        self._last = 0.0

    def carry(self, action, *arguments):
        world, weather = self.world, self.weather
        delay = (weather.round_trip + world.random.random() * weather.jitter) / 2
        if world.random.random() < weather.stalls:
            delay += world.random.random()
        self._last = max(self._last + 1e-9, world.now + delay)
        world.after(self._last - world.now, self._arrive, action, arguments)

    def _arrive(self, action, arguments):
        if self.open:
            action(*arguments)


class Socket:
    """The room's `Link` to one device."""

    def __init__(self, device):
        self.device, self.world = device, device.world
        self.up = Pipe(self.world, device.weather)
        self.down = Pipe(self.world, device.weather)
        self.room = self.member = None
        self.up.carry(self._greet)

    def _greet(self):
        device, now = self.device, self.world.now
        self.room = room = self.world.room
        seat = None if device.watching else room.seating.find(device.name)
        if seat is None and not device.watching:
            seat = room.seat(room.seating.vacancy(), device.name, {"name": device.name}, now)
        self.down.carry(device.connected)
        self.member = room.admit(self, seat, device.name, now)

    def to_room(self, message):
        self.up.carry(lambda: intake.receive(self.room, self.member, message, self.world.now))

    def send(self, message):
        self.down.bytes += len(message)
        self.down.carry(lambda: self.device.peer.receive(message, self.device.clock))

    def tell(self, notice):
        pass

    def close(self, code, reason):
        if self.down.open:
            self.device.closures.append(code)


class Device:
    def __init__(self, world, name, weather, frame_rate=30, watching=False, busy=0.0):
        self.world, self.name, self.weather, self.watching = world, name, weather, watching
        self.busy = busy
        """How many inputs it makes up in a second."""
        self.game = world.new_game()
        self.peer = Peer(lambda message: self.socket.to_room(message), self.cut, self.game)
        self.client = self.peer.client
        self.queued = []
        self.commands = []
        self.closures = []
        self.hidden = False
        self._epoch = world.random.uniform(0, 1e6)
        self._frame = 1 / frame_rate
        self.socket = Socket(self)
        world.after(world.random.random() * self._frame, self._draw)

    @property
    def clock(self):
        return self._epoch + self.world.now * 1000 * (1 + self.weather.drift)

    def connected(self):
        self.client.connected(self.clock)
        self.peer.carry_out()

    def cut(self, noticed=False):
        """Lose the connection and all that is on its way. The room may not know."""
        socket = self.socket
        socket.up.open = socket.down.open = False
        if noticed and socket.member is not None:
            socket.room.disconnect(socket.member, self.world.now)
        self.client.disconnected()
        self.socket = Socket(self)

    def hide(self, hidden):
        self.hidden = hidden
        self.client.set_hidden(hidden)
        self.peer.carry_out()

    def _draw(self):
        if not self.hidden:
            self.peer.update(self.clock, self._take_input)
        self.world.after(self._frame, self._draw)

    def _take_input(self):
        taken, self.queued = self.queued, []
        chance = self.world.random.random
        if chance() < self.busy * self._frame:
            if chance() < 0.5:
                taken.append((INPUT, bytes([1, int(chance() * 32)])))
            else:
                unpredictable = chance() < 0.2
                name = f"{self.name} {len(self.commands)}".encode()
                taken.append((COMMAND, bytes([unpredictable]) + name))
        self.commands += [payload for kind, payload in taken if kind == COMMAND]
        return taken
