"""`python -m tests.frozen.freeze DIR` keeps a sample of each stored format, as made today.

Run it once for a release, into a new folder beside this file. Never make an old folder again: a
change that breaks one needs a migration.
"""

import json
import sqlite3
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rules import WORKSHOP
from tests.server.harness import VAULT, Server, ok
from truetick.testing import Match


def freeze(target):
    target.mkdir()
    with TemporaryDirectory() as scratch, Server(Path(scratch), WORKSHOP, VAULT) as server:
        player = server.guest().register("Frosty")
        ticket = ok(player.post("/api/games/workshop/tickets", json={"options": {"length": 20}}))
        match = Match(WORKSHOP, ticket=ticket)
        match.hold(0, "fire")
        match.point(0, 12, 34, down=True)
        match.send(0, "build", "ASH", (5, 6))
        match.send(0, "keep")
        match.advance(10)
        (target / "snapshot").write_bytes(match.simulation.image())
        match.advance(10)
        result = ok(player.upload(ticket, match.replay()))
        player.play(("dig", 10), "climb")
        ok(player.buy("potion"))
        server.stop()
        (database,) = server.data.glob("*.sqlite3")
        sqlite3.connect(database).execute("VACUUM INTO ?", [str(target / database.name)])
    (target / "build").write_bytes(match.build.to_bytes())
    (target / "replay").write_bytes(match.replay())
    (target / "save.json").write_text(json.dumps(match.effects[-1].data) + "\n")
    facts = {"login": player.login, "hash": match.hash, "replay": result["replay"]}
    (target / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
