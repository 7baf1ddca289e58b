"""What an author waits for: each command, and each call of `truetick.testing`, small and large.

Figures are CPU time. A command's includes starting Python. "First" means that the game has changed.
"""

import gzip
import random
import resource
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Row, cpu_seconds
from truetick.bundle import make_bundle
from truetick.bundle.site import make_site
from truetick.sim.build import build_game
from truetick.sim.folder import PACKAGE
from truetick.testing import Match, verify

EXAMPLES = Path(__file__).parents[1] / "examples"
SWARM = """
import random
from truetick import Game, Option, Vec2

class Bee:
    def __init__(self, number):
        self.name = f"bee {number}"
        self.position = Vec2(random.random(), random.random())
        self.flowers = [number, number + 1]

class Swarm(Game):
    options = [Option("bees", [200, 20_000])]

    def __init__(self):
        self.bees = [Bee(number) for number in range(self.option_int("bees"))]

    def update(self):
        random.choice(self.bees).position += Vec2(self.players[0].held("right"), 1)
"""
WALK = """
from truetick import Game, Vec2, tile_map

class Walk(Game):
    def update(self):
        self.players[0].score = tile_map("land").is_blocked(Vec2(self.tick, 40), 4)
"""
LAND = """<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{side}"
height="{side}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1"
tiledversion="1.10.2">
<tileset firstgid="1" source="terrain.tsx"/><layer id="1" name="ground" width="{side}"
height="{side}"><data encoding="csv">{cells}</data></layer></map>"""


def command(*words: object) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    line = [sys.executable, "-m", "truetick.cli", *map(str, words)]
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
    return spent() - start


def write_game(folder: Path, source: str) -> Path:
    (folder / "assets").mkdir(parents=True)
    (folder / "game.py").write_text(source)
    return folder


def builds(name: str, game: Path) -> Iterator[Row]:
    for run in ("first", "again"):
        yield Row(f"build {name}, {run}", command("build", game, "-o", f"{game}-site"), "s")


def commands(scratch: Path) -> Iterator[Row]:
    yield Row("--help", min(command("--help") for _ in range(3)), "s", goal="under 0.2 s")
    yield Row("new", command("new", new := scratch / "new"), "s")
    yield from builds("a new game", new)
    yield Row("check a new game", command("check", new), "s")
    yield from builds("Vale", shutil.copytree(PACKAGE / "games/vale", scratch / "vale"))
    dice = random.Random(1)
    for count in (100, 1000):
        game = shutil.copytree(new, scratch / f"sounds{count}")
        (game / "assets").mkdir()
        for number in range(count):
            (game / f"assets/{number}.mp3").write_bytes(dice.randbytes(100_000))
        yield from builds(f"with {count // 10} MB of assets", game)
    for side in (100, 1000):
        game = write_game(scratch / f"land{side}", WALK)
        for name in ("terrain.tsx", "terrain.png"):
            shutil.copy(PACKAGE / "games/vale/assets" / name, game / "assets")
        cells = ",".join(str(dice.randint(1, 16)) for _ in range(side * side))
        (game / "assets/land.tmx").write_text(LAND.format(side=side, cells=cells))
        yield from builds(f"with a map of {side} by {side}", game)
    match = Match("orbit")
    match.bot(0, "steady")
    match.advance(3600)
    (replay := scratch / "replay").write_bytes(match.replay())
    yield Row("verify a minute of Orbit", command("verify", "orbit", replay), "s")


def saves(game: Path) -> Iterator[Row]:
    times = []
    for _ in range(3):
        with (game / "game.py").open("a") as source:
            source.write(f"# {secrets.token_hex()}\n")
        start = time.process_time()
        make_bundle(build_game(game), sources=True)
        times.append(time.process_time() - start)
    yield Row("dev: rebuild a new game on a save", min(times), "s", goal="under 1 s")


def calls(game: Path, bees: int) -> Iterator[Row]:
    match = Match(game, options={"bees": bees})

    def steer() -> None:
        for tick in range(1000):
            match.hold(0, "right" if tick % 2 else "left")
            match.advance(1)

    saved = match.save()
    actions = {
        "Match()": lambda: Match(game, options={"bees": bees}),
        "hold and advance, 1,000 times": steer,
        "game": lambda: match.game,
        "hash": lambda: match.hash,
        "verify()": lambda: verify(game, match.replay()),
        "save": match.save,
        "load": lambda: match.load(saved),
    }
    for name, action in actions.items():
        yield Row(f"{bees:,} objects: {name}", cpu_seconds(action) * 1000, "ms")


def pong() -> Row:
    files = make_site(make_bundle(build_game(EXAMPLES / "pong"), rooms=False))
    size = sum(len(gzip.compress(data)) for data in files.values())
    return Row("Pong's static build, gzipped", size / 1000, "KB", goal="under 60 KB")


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        swarm = write_game(scratch / "swarm", SWARM)
        rows = [*commands(scratch), *saves(scratch / "new")]
        return [*rows, *calls(swarm, 200), *calls(swarm, 20_000), pong()]
