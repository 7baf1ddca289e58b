"""Ways to put a game in front of Chromium, for tests and benchmarks."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from truetick.bundle import make_bundle
from truetick.bundle.output import write_folder
from truetick.bundle.site import make_site
from truetick.sim.build import build_game


def launch_chromium(playwright, *flags):
    # With no graphics card, WebGL runs on SwiftShader, and Canvas 2D is quicker without it.
    software = ["--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas"]
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=[*software, *flags]
    )


def write_site(game, folder):
    write_folder(folder, make_site(make_bundle(build_game(game), rooms=False)))


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def folder_server(folder, handler=QuietHandler):
    """Gives the address of a plain file server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
