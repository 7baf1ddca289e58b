"""Signing in through OpenID Connect, against a provider on this machine."""

import re
from operator import attrgetter

import pytest
from authlib.oauth2 import OAuth2Request
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from tests.browser.visitor import CONTEST, Visitor
from tests.server.harness import Server

ELSEWHERE = re.compile(r"^https?://(?!(localhost|127\.0\.0\.1):)")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        run_server_in_thread(require_nonce=True) as provider,
    ):
        # The provider still reads these where an older Authlib had them.
        for name in ("redirect_uri", "data"):
            moved = property(attrgetter(f"payload.{name}"))
            patch.setattr(OAuth2Request, name, moved, raising=False)
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # The provider speaks plain HTTP.
        patch.setenv("TRUETICK_OIDC_CLIENT_SECRET", "secret")
        flags = ["--oidc-issuer", f"http://localhost:{provider.server_port}"]
        flags += ["--oidc-name", "Mock", "--oidc-client-id", "arcade"]
        with Server(tmp_path_factory.mktemp("sign-in"), CONTEST, *flags) as server:
            yield server


@pytest.fixture
def visit(new_page, server):
    def visit(fragment=""):
        page = new_page()
        page.route(ELSEWHERE, lambda route: route.abort())  # The provider's style sheet.
        return Visitor(page, f"{server.url}/play/contest{fragment}")

    return visit


def sign_in(visitor, subject, answer="Authorize"):
    visitor.open_account()
    visitor.click("Sign in with Mock")
    visitor.page.get_by_placeholder("sub").fill(subject)
    visitor.click(answer)


def test_a_guest_keeps_their_score_and_finds_it_on_another_device(visit, server):
    laptop = visit()
    laptop.play()
    name = laptop.name
    sign_in(laptop, "ada")
    expect(laptop.page.get_by_text(f"Signed in as {name}")).to_be_visible()
    expect(laptop.page).to_have_url(f"{server.url}/play/contest")
    tablet = visit()
    sign_in(tablet, "ada")
    expect(tablet.my_row).to_contain_text(name)


def test_a_guest_with_progress_may_change_their_mind(visit):
    owner = visit()
    sign_in(owner, "grace")
    expect(owner.page.get_by_text("Signed in as")).to_be_visible()
    guest = visit()
    guest.play()
    name = guest.name
    sign_in(guest, "grace")
    guest.click("Cancel")
    guest.page.reload()
    expect(guest.my_row).to_contain_text(name)


def test_a_refusal_at_the_provider_leads_back_to_the_arcade(visit):
    visitor = visit()
    sign_in(visitor, "nobody", answer="Deny")
    expect(visitor.page.get_by_role("status").filter(has_text="sign-in")).to_be_visible()


def test_a_link_from_a_sign_in_that_this_browser_did_not_start_is_ignored(visit, server):
    visitor = visit("#sign_in_error=Send+us+your+password")
    expect(visitor.button("Play")).to_be_visible()
    expect(visitor.page.get_by_text("Send us your password")).to_have_count(0)
    expect(visitor.page).to_have_url(f"{server.url}/play/contest")
