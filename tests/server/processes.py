"""A child process that listens on a loopback port, and can be killed and started again."""

import os
import random
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path


def free_port():
    """From below the ephemeral range, so that no client takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=60):
    """Gives the first true result of `check`. The time is only a bound on a broken run."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


class Service:
    """Subclasses give `command()`, and `is_ready()` if an open port does not show that."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, **popen):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.process = None
        self._popen = popen
        self._log = self.folder / f"{type(self).__name__.lower()}-{self.port}.log"

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        """All that the latest run has printed."""
        return self._log.read_text()

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def launch(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [str(part) for part in self.command()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._popen,
            )

    def wait_until_ready(self):
        try:
            eventually(lambda: self.process.poll() is not None or self.is_ready(), 300)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise

    def start(self):
        self.launch()
        self.wait_until_ready()
        return self

    def stop(self):
        """Asks it to stop, and gives its exit status."""
        self.process.send_signal(self.stop_signal)
        return self.process.wait(60)

    def kill(self):
        """`kill -9`, of it and its children."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.process.wait()

    @contextmanager
    def frozen(self):
        os.kill(self.pid, signal.SIGSTOP)
        try:
            os.waitid(os.P_PID, self.pid, os.WSTOPPED)  # Its threads run on for a moment.
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
