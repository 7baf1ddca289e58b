from contextlib import ExitStack, closing
from functools import cache

import pytest

from tests.server.harness import VAULT, Server
from tests.server.services import MariaDb, Postgres, Redis

DATABASES = ("sqlite", "postgresql", "mysql")
SITE = "https://games.example"


@pytest.fixture(scope="session")
def shared():
    """`shared(Redis)` starts that service when it is first wanted, and keeps it for other tests."""
    with ExitStack() as running:
        yield cache(lambda make, *arguments: running.enter_context(make(*arguments)))


@pytest.fixture(scope="session")
def new_database(shared):
    """Gives the URL of an empty database of some kind; for SQLite, None."""
    servers = {"postgresql": Postgres, "mysql": MariaDb}
    return lambda kind: shared(servers[kind]).new_database() if kind in servers else None


@pytest.fixture(scope="session")
def arcade_on(shared, new_database, tmp_path_factory):
    """Gives the long-lived server on that kind of database. PostgreSQL's also has Redis."""

    def make(kind):
        flags = ["--allow-origin", SITE, "--rate-limit-scale", 1000]
        flags += ["--redis", shared(Redis).url] if kind == "postgresql" else []
        return Server(tmp_path_factory.mktemp(kind), VAULT, *flags, database=new_database(kind))

    return lambda kind: shared(make, kind)


@pytest.fixture(params=DATABASES)
def arcade(request, arcade_on):
    """Runs the test on each database. Other tests' players are there too."""
    server = arcade_on(request.param)
    logged = len(server.log)
    yield server
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture
def lite(arcade_on):
    """For what does not depend on the database."""
    return arcade_on("sqlite")


@pytest.fixture
def ann(arcade):
    with closing(arcade.guest()) as player:
        yield player


@pytest.fixture
def bob(arcade):
    with closing(arcade.guest()) as player:
        yield player
