"""A player's social socket."""

import json

from websockets.sync.client import connect


class Listener:
    def __init__(self, player, greet=True, **place):
        url = player.base_url.copy_with(scheme="ws", path="/ws/social")
        self.socket = connect(str(url), proxy=None).__enter__()
        if greet:
            self.socket.send(json.dumps({"type": "hello", "token": player.token, **place}))
            self.next("ready")

    def next(self, kind, seconds=30):
        """The next event of this type. Others are skipped."""
        while (event := json.loads(self.socket.recv(seconds)))["type"] != kind:
            pass
        return event

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
