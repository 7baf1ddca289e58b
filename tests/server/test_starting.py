"""`truetick serve` as a command: what it refuses, --https, restarts and migrations."""

import asyncio
import random
import ssl
from contextlib import closing
from multiprocessing import get_context

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from websockets.sync.client import connect as connect_socket

from tests.server.conftest import DATABASES
from tests.server.harness import VAULT, Server, ok, refusal, truetick
from tests.server.processes import free_port
from truetick.bundle import Bundle, make_bundle
from truetick.compiler import CompileError
from truetick.server.db.database import Database
from truetick.server.db.engines import database_url
from truetick.server.db.migrate import connect, migrate
from truetick.server.db.schema import whole_schema
from truetick.server.errors import SetupError
from truetick.server.games.building import build_games
from truetick.server.games.library import Game, Library
from truetick.server.https import local_certificate
from truetick.server.settings import Settings
from truetick.sim.build import build_game


@pytest.mark.parametrize(
    ("wrong", "flag"),
    [
        ({"port": 70000}, "--port"),
        ({"workers": 2}, "--redis"),
        ({"redis": "localhost"}, "--redis"),
        ({"allow_origins": ("https://games.example/play",)}, "--allow-origin"),
        ({"trusted_proxies": ("nginx",)}, "--trusted-proxy"),
        ({"oidc_client_id": "id"}, "TRUETICK_OIDC_CLIENT_SECRET"),
        ({"rate_limit_scale": float("nan")}, "--rate-limit-scale"),
    ],
)
def test_a_wrong_setting_is_named(wrong, flag):
    with pytest.raises(SetupError, match=flag):
        Settings(**wrong)


def test_what_stops_a_start_gets_one_line_with_no_password(lite, tmp_path):
    closed = free_port()
    for flags, expected in [
        (["--port", lite.port], "is in use"),
        (["--database", f"postgresql://ann:hunter2@127.0.0.1:{closed}/x"], "Cannot use the data"),
        (["--redis", f"redis://:hunter2@127.0.0.1:{closed}"], "Cannot use --redis"),
    ]:
        done = truetick("serve", VAULT, "--port", 0, "--data", tmp_path, *flags)
        [line] = [line for line in done.stderr.splitlines() if not line.startswith("Building")]
        assert (done.returncode, expected in line, "hunter2" in line) == (2, True, False), line


def test_the_data_is_private_and_stays_out_of_git(lite, tmp_path):
    assert lite.data.stat().st_mode & 0o077 == 0
    assert (lite.data / ".gitignore").read_text() == "*\n"
    tmp_path.chmod(0o755)  # A folder that the operator made.
    migrate(database_url(None, tmp_path))
    assert (tmp_path / "truetick.sqlite3").stat().st_mode & 0o077 == 0


def test_games_compile_side_by_side_and_only_once(tmp_path):
    source, compiled = (VAULT.with_name("tally") / "game.py").read_text(), []
    for name, text in [("one", source), ("two", source), ("bad", source + "x = 1 +\n")]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.py").write_text(text)
    with pytest.raises(CompileError, match=r"bad.game\.py:\d+"):
        list(build_games([tmp_path / "bad", tmp_path / "one"], print))
    for _ in range(2):
        builds = build_games([tmp_path / "two", tmp_path / "one"], compiled.append)
        assert [build.name for build in builds] == ["two", "one"]
    assert compiled == ["two", "one"]


def test_https_serves_pages_and_sockets_with_a_certificate_that_it_keeps(tmp_path):
    with Server(tmp_path, VAULT, "--https") as server:
        file = server.data / "local-certificate.pem"
        trust, first = ssl.create_default_context(cafile=file), file.read_bytes()
        ok(httpx.get(f"https://127.0.0.1:{server.port}/healthz", verify=trust, trust_env=False))
        with connect_socket(
            f"wss://127.0.0.1:{server.port}/ws/social", ssl=trust, proxy=None
        ) as it:
            it.send('{"type": "ping"}')
            assert "signed_out" in it.recv(30)
        assert "█" in server.log
    assert file.stat().st_mode & 0o077 == 0
    assert local_certificate(server.data, ["127.0.0.1"]).read_bytes() == first
    assert local_certificate(server.data, ["192.0.2.1"]).read_bytes() != first


def test_a_deploy_keeps_tokens_sign_outs_open_tickets_old_replays_and_saves(tmp_path):
    with Server(tmp_path / "a földer", VAULT) as server:
        ann, bob, gone = server.guest(), server.guest(), server.guest()
        ok(gone.post("/api/auth/logout"))
        replay, ticket = ann.play("climb")["replay"], bob.ticket()
        assert server.stop() == 0

        changed = tmp_path / "vault"
        changed.mkdir()
        source = (VAULT / "game.py").read_text().replace("+= points", "+= 2 * points")
        source = source.replace("level: int = 0", "level: int = 0\n    pets: int = 4")
        (changed / "game.py").write_text(source)
        server.arguments = [changed]
        server.start()

        assert refusal(gone.get("/api/me")) == (401, "signed_out")
        assert bob.play(("score", 10), ticket=ticket)["score"] == 10
        old_files = ok(ann.get(f"/api/replays/{replay}"))["base"]
        assert old_files != ok(ann.get("/api/games/vault"))["base"]
        ok(ann.get(old_files + "game.json"))
        ann.game = changed
        assert ann.play(("score", 10), "climb")["score"] == 22
        assert ann.profile()["save"] == {"level": 2, "pets": 4}


@pytest.mark.parametrize("kind", DATABASES)
def test_a_game_with_long_music_is_stored_whole(kind, new_database, tmp_path):
    url, build = database_url(new_database(kind), tmp_path), build_game(VAULT)
    files = make_bundle(build).files | {"music": random.Random(1).randbytes(10 << 20)}
    game = Game(build, Bundle(files))

    async def through(database):
        await Library(database, [game]).store()
        return await Library(database, []).load(game.id)

    migrate(url)
    with closing(Database(url)) as database:
        assert asyncio.run(through(database)).bundle.files == files


@pytest.mark.parametrize("kind", DATABASES)
def test_migrations_run_together_and_give_the_declared_schema(kind, new_database, tmp_path):
    url = database_url(new_database(kind), tmp_path)
    with get_context("spawn").Pool(3) as nodes:
        nodes.map(migrate, [url] * 3, chunksize=1)
    with connect(url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), whole_schema()) == []
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        connection.commit()
    with pytest.raises(SetupError, match="newer Truetick"):
        migrate(url)
