"""A real `truetick serve`, and players who call it as a browser would."""

import os
import subprocess
import sys
import uuid
from pathlib import Path

import httpx

from tests.server.processes import Service
from truetick.testing import Match

VAULT = Path(__file__).parent / "games" / "vault"
TRUETICK = [sys.executable, "-m", "truetick.cli"]
# A prelude, so that no count starts again part way, however slow the machine.
ONE_LONG_WINDOW = """
from truetick.server.bus import Bus
count = Bus.count
Bus.count = lambda bus, key, seconds: count(bus, key, 3600)
"""


def truetick(*arguments):
    command = [*TRUETICK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


class Server(Service):
    """`arguments` are games and flags. `.start()` after `.kill()` uses the same port and data."""

    def __init__(self, folder, *arguments, database=None, env=None, prelude=None):
        super().__init__(folder, env=os.environ | (env or {}))
        self.prelude = prelude
        self.arguments = list(arguments)
        self.database = database
        self.data = self.folder / "data"
        self.storage = ["--data", self.data, *(["--database", database] if database else [])]
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        program = TRUETICK
        if self.prelude:  # Python to run first, which can shorten a limit.
            program = [
                sys.executable,
                "-c",
                f"{self.prelude}\nfrom truetick.cli import main\nmain()",
            ]
        return [*program, "serve", *self.arguments, "--port", self.port, *self.storage]

    def is_ready(self):
        return "is open at" in self.log

    def client(self):
        return Client(self.url)

    def guest(self):
        return self.client().sign_up()

    def admin(self, *arguments):
        return truetick("admin", arguments[0], *self.storage, *arguments[1:])


class Client(httpx.Client):
    """One device. Its methods for tickets and the store assume the test game, Vault."""

    def __init__(self, url, game=VAULT):
        super().__init__(base_url=url, timeout=90, verify=False, trust_env=False)
        self.game = game

    def adopt(self, tokens):
        self.tokens, self.account = tokens, tokens["account"]
        self.id, self.token = self.account["id"], tokens["access_token"]
        self.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def sign_up(self):
        return self.adopt(ok(self.post("/api/auth/guest")))

    def register(self, name=None):
        self.login = {"name": name or uuid.uuid4().hex[:12], "password": "correct horse"}
        self.account = ok(self.post("/api/auth/register", json=self.login))
        return self

    def other_device(self, url=None):
        device = Client(url or self.base_url)
        return device.adopt(ok(device.post("/api/auth/login", json=self.login)))

    def ask_ticket(self, **wish):
        return self.post("/api/games/vault/tickets", json=wish)

    def ticket(self, **wish):
        return ok(self.ask_ticket(**wish))

    def upload(self, ticket, replay):
        return self.put(f"/api/tickets/{ticket['id']}/replay", content=replay)

    def play(self, *commands, ticket=None, **wish):
        """Plays a run of these commands, and gives the server's result."""
        ticket = ticket or self.ticket(**wish)
        return ok(self.upload(ticket, run(ticket, *commands, game=self.game).replay()))

    def buy(self, item, key=None, **more):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex}
        return self.post("/api/games/vault/purchases", json={"item": item, **more}, headers=headers)

    def profile(self):
        return ok(self.get("/api/games/vault/profile"))

    def gold(self):
        return self.profile()["balances"]["gold"]

    def board(self, **query):
        return ok(self.get("/api/games/vault/leaderboard", params=query))

    def ledger(self):
        entries, page = [], {}
        while found := ok(self.get("/api/games/vault/ledger", params=page))["entries"]:
            entries += found
            page = {"before": found[-1]["id"]}
        return entries

    def befriend(self, other):
        ok(self.put(f"/api/friends/{other.id}"))
        ok(other.put(f"/api/friends/{self.id}"))


def run(ticket, *commands, game=VAULT):
    """A match in which each command, a name or a tuple with its arguments, takes one tick."""
    match = Match(game, ticket=ticket)
    for command in commands:
        match.send(0, *([command] if isinstance(command, str) else command))
        match.advance(1)
    return match


def ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json() if response.content else None


def refusal(response):
    """The status and the code of an error, which must have the one shape."""
    assert response.is_error, response.text
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]
