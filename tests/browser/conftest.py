"""The system's Chromium, and the sites that it visits."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.sites import folder_server, launch_chromium, write_site
from tests.server.harness import Server

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE_MS = 60_000


# Playwright keeps an event loop running in this thread, which no other module's tests should see.
@pytest.fixture(scope="module")
def browser():
    assert shutil.which("chromium"), "These tests need Chromium on the PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page on a new device. An uncaught error on any of them fails the test."""
    contexts, errors = [], []

    def open_page(phone=False, **options):
        usual = (PHONE if phone else DESKTOP) | {"service_workers": "block"}
        context = browser.new_context(**usual | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def serve_folder():
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(folder_server(folder))


@pytest.fixture(scope="module")
def static_site(serve_folder, tmp_path_factory):
    """Gives the address of a game's static site, which lies below the server's root."""
    root = tmp_path_factory.mktemp("sites")
    url, sites = serve_folder(root), {}

    def site_of(game):
        if game not in sites:
            sites[game] = f"site-{len(sites)}"
            write_site(game, root / sites[game])
        return f"{url}/{sites[game]}/"

    return site_of


@pytest.fixture(scope="module")
def arcade(tmp_path_factory):
    """Runs `truetick serve` with these games and flags, and gives its address."""
    with ExitStack() as servers:

        def start(*arguments, env=None):
            server = Server(tmp_path_factory.mktemp("arcade"), *arguments, env=env)
            return servers.enter_context(server).url

        yield start
