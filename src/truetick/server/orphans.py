"""A child process must not outlive a server that is killed: it would keep its port or memory."""

import multiprocessing
import os
import signal
import threading


def stop_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()
