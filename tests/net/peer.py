"""Hosts a client under CPython, as `web/player/net/match.ts` does in a browser."""

import zlib

from truetick.net import protocol, requests
from truetick.net.client import Client


class Peer:
    def __init__(self, send, reconnect, game):
        self.client = Client()
        self.game = game
        self.copies = {}
        self.steps = 0
        self._send = send
        self._reconnect = reconnect

    def receive(self, message, now):
        if message[0] == protocol.DEFLATED:
            message = zlib.decompress(message[1:])
        self.client.receive(message, now)
        self.carry_out()

    def update(self, now, take_input):
        """One display frame. `take_input` gives the kind and payload of each new input."""
        if self.client.advance(now):
            for kind, payload in take_input():
                self.client.submit(kind, payload)
        self.client.run()
        self.carry_out()

    def carry_out(self):
        while asked := self.client.take_requests():
            for request in asked:
                self._do(*request)

    def _do(self, kind, tick, data):
        game = self.game
        if kind == requests.STEP:
            self.steps += 1
            game.advance(data)
        elif kind == requests.SAVE:
            self.copies[tick] = game.image()
            self.client.saved(len(self.copies[tick]))
        elif kind == requests.SEND:
            self._send(data)
        elif kind == requests.RESTORE:
            game.load(self.copies[tick])
        elif kind == requests.FORGET:
            self.copies = {t: copy for t, copy in self.copies.items() if t >= tick}
        elif kind == requests.LOAD:
            self.copies.clear()
            game.load(data)
        elif kind == requests.HASH:
            self.client.hashed(tick, game.hash().encode())
        elif kind == requests.IMAGE:
            self.client.imaged(game.image())
        elif kind == requests.RECONNECT:
            self._reconnect()
