"""Real PostgreSQL, MariaDB, Redis and nginx, each on its own port and in its own folder.

Making one skips the test where that server is not installed.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy.exc import DBAPIError

from tests.server.processes import Service, children_of
from truetick.server.db.engines import database_url, open_engine

DEPLOY = Path(__file__).parents[2] / "deploy"
IS_ROOT = os.geteuid() == 0


def installed(program, *folders):
    search = os.pathsep.join([*map(str, folders), os.environ["PATH"], "/usr/sbin"])
    return shutil.which(program, path=search) or pytest.skip(f"{program} is not installed")


class Temporary(Service):
    def __init__(self, **popen):
        super().__init__(tempfile.mkdtemp(prefix="truetick-"), **popen)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Temporary):
    def __init__(self):
        self.program = installed("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", self.port, "--dir", self.folder]
        return [self.program, *where, "--save", ""]


class SqlServer(Temporary):
    def execute(self, statement):
        engine = open_engine(
            database_url(self.url + self.first_database, self.folder), patient=True
        )
        try:
            with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
                connection.exec_driver_sql(statement)
        finally:
            engine.dispose()

    def is_ready(self):
        with suppress(DBAPIError):
            self.execute("SELECT 1")
            return True

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url + name


class Postgres(SqlServer):
    first_database = "postgres"
    stop_signal = signal.SIGQUIT

    def __init__(self):
        initdb = Path(installed("initdb", *Path("/usr/lib/postgresql").glob("*/bin")))
        self.program = initdb.resolve().with_name("postgres")
        user = {"user": "nobody", "cwd": "/"} if IS_ROOT else {}  # It refuses to run as root.
        super().__init__(**user)
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        self.url = f"postgresql://truetick@127.0.0.1:{self.port}/"
        options = ["-U", "truetick", "-A", "trust", "-E", "UTF8", "--no-sync"]
        command = [initdb, *options, self.folder / "data"]
        subprocess.run(command, check=True, capture_output=True, **user)

    def command(self):
        where = ["-h", "127.0.0.1", "-p", self.port, "-k", self.folder]
        return [self.program, "-D", self.folder / "data", *where]

    def kill(self):
        """Its children leave its process group."""
        children = children_of(self.pid)
        super().kill()
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)


class MariaDb(SqlServer):
    first_database = "mysql"
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.program = installed("mariadbd")
        super().__init__()
        self.url = f"mysql://root@127.0.0.1:{self.port}/"
        self.options = ["--no-defaults", f"--datadir={self.folder / 'data'}"]
        # A starting server deletes the temporary tables that it finds, even another's.
        self.options += [f"--tmpdir={self.folder}"]
        self.options += ["--innodb-log-file-size=8M", *["--user=root"] * IS_ROOT]
        setup = [installed("mariadb-install-db"), *self.options, "--skip-test-db"]
        setup.append("--auth-root-authentication-method=normal")
        subprocess.run(setup, check=True, capture_output=True)

    def command(self):
        where = [
            "--bind-address=127.0.0.1",
            f"--port={self.port}",
            f"--socket={self.folder}/socket",
        ]
        return [self.program, *self.options, *where]


class Nginx(Temporary):
    """Runs deploy/nginx.conf, with only its addresses changed."""

    def __init__(self, nodes):
        self.program = installed("nginx")
        super().__init__()
        self.folder.chmod(0o755)
        self.url = f"http://127.0.0.1:{self.port}"
        site = (DEPLOY / "nginx.conf").read_text().replace("listen 80;", f"listen {self.url[7:]};")
        for number, node in enumerate(nodes, 1):
            site = site.replace(f"node{number}:8000", f"127.0.0.1:{node.port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {paths}\n{site}\n}}"
        )

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
