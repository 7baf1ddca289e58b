"""`truetick serve`: builds the games, prepares the database, and runs one node or several."""

import errno
import logging
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event
from pathlib import Path

from truetick.bundle import make_bundle
from truetick.server.db.engines import database_url, make_data_folder
from truetick.server.db.migrate import migrate
from truetick.server.errors import SetupError
from truetick.server.games.building import build_games
from truetick.server.games.library import Game
from truetick.server.lifecycle import run_node
from truetick.server.operations.logs import set_up_logs
from truetick.server.orphans import stop_with_parent
from truetick.server.settings import Settings
from truetick.sim.folder import bundled_games

RESTART_SECONDS = 1.0

log = logging.getLogger("truetick")


def serve(
    settings: Settings,
    on_build: Callable[[str], None],
    on_ready: Callable[[str], None],
) -> None:
    """Calls `on_ready` with the URL to open, and returns after SIGINT or SIGTERM.

    Raises SetupError, CompileError or BundleError if the server cannot start.
    """
    set_up_logs(settings.json_logs)
    _allow_many_sockets()
    with bind(settings.host, settings.port) as listener:
        games = _build(settings, on_build)
        make_data_folder(settings.data)
        migrate(database_url(settings.database, settings.data))
        host, certificate = _reachable_host(settings), None
        if settings.https:
            from truetick.server.https import local_certificate

            certificate = local_certificate(settings.data, [host])
        address = f"[{host}]" if ":" in host else host
        url = f"http{'s' * settings.https}://{address}:{listener.getsockname()[1]}"
        run = run_node if settings.workers == 1 else _run_workers
        run(settings, games, listener, certificate, lambda: on_ready(url))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS reports more than it will give.
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1 << 20), most))


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def _build(settings: Settings, on_build: Callable[[str], None]) -> list[Game]:
    games: dict[str, Game] = {}
    for build in build_games(settings.games or bundled_games(), on_build):
        if build.name in games:
            raise SetupError(f"Two games are named {build.name}. Rename one's folder.")
        games[build.name] = Game(build, make_bundle(build))
    return list(games.values())


def _reachable_host(settings: Settings) -> str:
    """What another device would type, when the server listens on every interface."""
    if settings.host not in ("0.0.0.0", "::"):
        return settings.host
    from truetick.server.https import network_address

    return network_address() or "localhost"


def _run_workers(
    settings: Settings,
    games: list[Game],
    listener: socket.socket,
    certificate: Path | None,
    on_ready: Callable[[], None],
) -> None:
    """Each worker is a whole node on the one listening socket. One that dies is replaced."""
    context = multiprocessing.get_context("spawn")
    stored = [game.to_stored() for game in games]

    def start(index: int) -> tuple[BaseProcess, Event]:
        port = settings.metrics_port and settings.metrics_port + index
        ready = context.Event()
        arguments = (replace(settings, metrics_port=port), stored, listener, certificate, ready)
        process = context.Process(target=_work, args=arguments)
        process.start()
        return process, ready

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[tuple[BaseProcess, Event]] = []
    try:
        workers.extend(start(index) for index in range(settings.workers))
        for process, ready in workers:
            while not ready.wait(0.1):
                if not process.is_alive():
                    raise SetupError("A worker could not start. Its reason is above.")
        on_ready()
        while True:
            wait([process.sentinel for process, _ in workers])
            time.sleep(RESTART_SECONDS)
            for index, (process, _) in enumerate(workers):
                if not process.is_alive():
                    log.error("A worker ended with status %s. Starting another.", process.exitcode)
                    workers[index] = start(index)
    except KeyboardInterrupt:
        pass
    finally:
        listener.close()
        for process, _ in workers:
            process.terminate()
        for process, _ in workers:
            process.join()


def _work(
    settings: Settings,
    stored: list[tuple[bytes, bytes]],
    listener: socket.socket,
    certificate: Path | None,
    ready: Event,
) -> None:
    set_up_logs(settings.json_logs)
    stop_with_parent()
    games = [Game.from_stored(*blobs) for blobs in stored]
    try:
        run_node(settings, games, listener, certificate, ready.set)
    except SetupError as error:
        sys.exit(str(error))
