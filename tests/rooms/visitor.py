"""One player at a real room socket. It runs the game from the room's ticks, as a browser does."""

import json
import secrets
import threading
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.net.orders import order
from truetick.engine.frames import COMMAND
from truetick.net.follower import Follower
from truetick.net.protocol import PING, VERSION
from truetick.sim.simulation import Simulation

PATIENCE = 30


def open_socket(url):
    return connect(
        f"ws{url.removeprefix('http')}/ws/rooms", proxy=None, max_queue=None, legacy=True
    )


def keep_alive(socket):
    with suppress(ConnectionClosed):
        while True:
            time.sleep(2)
            socket.send(bytes([PING, 0]))


class Visitor:
    def __init__(self, server, build, http=None):
        self.server, self.build = server, build
        self.http = http or server.guest()
        self.name = secrets.token_hex(8)
        self.follower = Follower()
        self.joined = self.socket = None

    def hello(self, code=None):
        return {
            "protocol": VERSION,
            "token": self.http.token,
            "game": self.build.name,
            "build": self.build.id,
            "client": self.name,
            "mode": "code" if code else "quick",
            "code": code,
        }

    def call(self, code=None, at=None, **hello):
        self.socket = open_socket((at or self.server).url)
        self.notices = {}
        self.follower.following = False
        self.socket.send(json.dumps(self.hello(code) | hello))
        threading.Thread(target=keep_alive, args=[self.socket], daemon=True).start()

    def knock(self, code=None, at=None, **hello):
        """Says hello, and returns once it has joined or is turned away."""
        self.call(code, at, **hello)
        return self.until(lambda: self.notices.keys() & {"joined", "closed"})

    def join(self, code=None, at=None, **hello):
        self.knock(code, at, **hello)
        self.until(lambda: self.follower.following or "closed" in self.notices)
        assert "closed" not in self.notices, self.notices["closed"]
        return self

    def come_back(self, at=None):
        """Tries as a browser does, for as long as the refusals say to."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self.knock(self.code, at, match=self.joined["match"])
            self.until(lambda: self.follower.following or "closed" in self.notices)
            if self.follower.following:
                return self
            assert self.notices["closed"]["retry"], self.notices["closed"]
            assert time.monotonic() < deadline
            time.sleep(0.2)

    @property
    def code(self):
        return self.joined["code"]

    @property
    def game(self):
        return self.follower.game.game()

    @property
    def scores(self):
        return self.follower.game.status().scores

    def queue(self, name, *arguments):
        self.follower.outbox.add(0, COMMAND, order(self.build, name, *arguments))
        self._flush()

    def send(self, name, *arguments):
        self.queue(name, *arguments)
        return self.until(lambda: not self.follower.outbox.pending)

    def leave(self):
        self.socket.send('{"type": "leave"}')
        self.closure()

    def wait_for(self, kind):
        self.until(lambda: kind in self.notices)
        return self.notices[kind]

    def closure(self):
        return self.wait_for("closed")["code"]

    def refusal(self, code=None, **hello):
        return self.knock(code, **hello).closure()

    def play(self, ticks):
        goal = self.follower.sealed + ticks
        self.until(lambda: self.follower.sealed >= goal)
        assert self.follower.desyncs == 0
        return self

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.notices
            try:
                message = self.socket.recv(timeout=2)
            except TimeoutError:
                continue
            except ConnectionClosed:
                assert "closed" not in self.notices, self.notices
                self.notices["closed"] = {"code": "lost", "retry": True}
                continue
            if isinstance(message, str):
                self._hear(json.loads(message))
            else:
                self.follower.receive(message)
                self._flush()
        return self

    def _flush(self):
        if self.follower.following:
            with suppress(ConnectionClosed):  # It is sent again after the next snapshot.
                for message in self.follower.outbox.unsent():
                    self.socket.send(message)

    def _hear(self, notice):
        self.notices[notice["type"]] = notice
        if notice["type"] == "joined":
            if self.joined is None or notice["match"] != self.joined["match"]:
                self.follower = Follower(Simulation(self.build, notice["seed"], {"room": True}))
            self.joined = notice


def gold(visitor):
    profile = visitor.http.get(f"/api/games/{visitor.build.name}/profile").json()
    return profile["for_rules"]["wallet"].get("gold", 0)
