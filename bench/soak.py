"""Twenty minutes of players who come, play, upload and go. `python -m bench.soak [MINUTES]`.

Each wave is 40 new guests in rooms, half of them in rooms that run a match and half in Vale's
zones, and five who play alone, buy and chat. It takes too long for `make bench`.
"""

import asyncio
import statistics
import sys
import time
from contextlib import closing
from tempfile import TemporaryDirectory

import psutil

from bench.rooms import PLAYERS, SWARM
from tests.server.harness import VAULT, Server, ok
from tests.server.listener import Listener
from truetick.server.rooms.bots import Plan
from truetick.server.rooms.load import describe, playing

ROOMS = 5
VISIT_SECONDS = 12  # Longer than the time between checkpoints.
SOLO_VISITS = 5


def solo_visit(server: Server) -> None:
    with closing(server.guest()) as player, Listener(player, game="vault", room=player.id[-8:]):
        player.play(("dig", 10), "climb")
        ok(player.buy("potion"))
        ok(player.post(f"/api/chats/rooms/vault/{player.id[-8:]}", json={"text": "Hello"}))


async def soak(server: Server, minutes: float) -> None:
    matches, zones = [Plan(server.url, await describe(server.url, g)) for g in ("swarm", "vale")]
    process, started = psutil.Process(server.pid), time.monotonic()
    times: list[float] = []
    sizes: list[float] = []
    while len(times) < 4 or times[-1] < minutes:
        async with playing(matches, ROOMS, PLAYERS), playing(zones, ROOMS, PLAYERS):
            for _ in range(SOLO_VISITS):
                await asyncio.to_thread(solo_visit, server)
            await asyncio.sleep(VISIT_SECONDS)
            times.append((time.monotonic() - started) / 60)
            sizes.append(process.memory_info().rss / 2**20)
            workers = sum(child.memory_info().rss for child in process.children()) / 2**20
            print(
                f"{times[-1]:5.1f} min {sizes[-1]:7.1f} MB, verifiers {workers:6.1f} MB,"
                f" {process.num_fds()} descriptors",
                flush=True,
            )
    if closures := matches.tally.closures + zones.tally.closures:
        raise RuntimeError(f"Bots were disconnected: {closures}")
    half = len(times) // 2
    slope = statistics.linear_regression(times[half:], sizes[half:]).slope
    players = len(times) * (2 * ROOMS * PLAYERS + SOLO_VISITS)
    print(f"{players} players. Over the second half, memory changed by {slope:+.3f} MB a minute.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(folder, SWARM, VAULT, "vale") as running:
        asyncio.run(soak(running, float(sys.argv[1]) if sys.argv[1:] else 20))
