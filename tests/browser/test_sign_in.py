"""Signing in through OpenID Connect, against a provider on this machine."""

import pytest
from playwright.sync_api import expect

from tests.browser.provider import CLIENT_ID, CLIENT_SECRET, Provider
from tests.browser.visitor import CONTEST, Visitor


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def url(arcade, provider):
    flags = ["--oidc-issuer", provider.url, "--oidc-name", "Mock", "--oidc-client-id", CLIENT_ID]
    env = {"TRUETICK_OIDC_CLIENT_SECRET": CLIENT_SECRET}
    return arcade(CONTEST, *flags, env=env) + "/play/contest"


@pytest.fixture
def visit(new_page, url):
    return lambda fragment="": Visitor(new_page(), url + fragment)


def sign_in(visitor, subject, answer="Allow"):
    visitor.open_account()
    visitor.click("Sign in with Mock")
    visitor.page.get_by_label("Subject").fill(subject)
    visitor.click(answer)


def test_a_guest_keeps_their_score_and_finds_it_on_another_device(visit, url):
    laptop = visit()
    laptop.play()
    name = laptop.name
    sign_in(laptop, "ada")
    expect(laptop.page.get_by_text(f"Signed in as {name}")).to_be_visible()
    expect(laptop.page).to_have_url(url)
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
    expect(visitor.page.get_by_text("The sign-in was cancelled.")).to_be_visible()


@pytest.mark.parametrize("claim", ["nonce", "aud", "iss"])
def test_a_token_that_was_meant_for_another_sign_in_is_refused(visit, provider, claim):
    provider.wrong_claims[claim] = {claim: "other"}
    visitor = visit()
    sign_in(visitor, claim)
    expect(visitor.page.get_by_text("Mock did not confirm the sign-in.")).to_be_visible()


def test_a_link_from_a_sign_in_that_this_browser_did_not_start_is_ignored(visit, url):
    visitor = visit("#sign_in_error=Send+us+your+password")
    expect(visitor.button("Play")).to_be_visible()
    expect(visitor.page.get_by_text("Send us your password")).to_have_count(0)
    expect(visitor.page).to_have_url(url)
