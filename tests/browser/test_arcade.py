"""The arcade's pages, against a real server."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.visitor import CONTEST, PASSWORD, Visitor
from tests.server.harness import Server

SATCHEL = Path(__file__).with_name("games") / "satchel"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("arcade"), CONTEST, SATCHEL) as server:
        yield server


@pytest.fixture
def visit(new_page, server):
    def visit(path="/play/contest", **options):
        return Visitor(new_page(**options), server.url + path)

    return visit


def test_from_the_home_page_to_a_score_and_its_replay(visit):
    ada = visit("/")
    expect(ada.page.get_by_text("Wait a second, and win.")).to_be_visible()
    assert violations(ada.page) == []
    ada.page.get_by_role("link", name="Contest").click()
    ada.play()
    expect(ada.my_row).to_contain_text("100")
    assert violations(ada.page) == []
    ada.my_row.get_by_role("link").click()
    expect(ada.page.get_by_role("heading", name="Contest replay", level=1)).to_be_visible()
    ada.page.wait_for_function("() => window.truetick?.tick >= 60")


def test_winnings_buy_a_booster_that_counts_in_the_next_match(visit):
    ada = visit()
    ada.play()
    ada.click("Achievements")
    expect(ada.side).to_contain_text("1 of 3 unlocked")
    expect(ada.side).to_contain_text("1 / 10")
    expect(ada.side).not_to_contain_text("Behind the curtain")
    ada.click("Store")
    expect(ada.button("Buy Crown for 900 Coins")).to_be_disabled()
    ada.button("Buy Doubler for 8 Coins").dblclick()
    expect(ada.page.get_by_label("Your wallet")).to_have_text("7 Coins")
    assert violations(ada.page, "aside") == []
    ada.page.reload()
    ada.page.get_by_label("Doubler ×1").check()
    ada.play()
    expect(ada.my_row).to_contain_text("200")


def test_a_purchase_whose_answer_was_lost_is_made_once(visit):
    ada = visit()
    ada.play()
    ada.click("Store")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route("**/purchases", lose_the_answer, times=1)
    ada.click("Buy Doubler for 8 Coins")
    expect(ada.side.get_by_role("alert")).to_contain_text("cannot be reached")
    ada.click("Buy Doubler for 8 Coins")
    expect(ada.side).to_contain_text("You have 1")
    expect(ada.page.get_by_label("Your wallet")).to_have_text("7 Coins")


def test_a_run_is_kept_until_the_server_has_it(visit, server):
    ada = visit()
    ada.page.route("**/replay", lambda route: route.abort())
    with ada.page.expect_request("**/replay"):
        ada.click("Play")
    ada.page.goto("about:blank")
    ada.page.unroute_all()
    with ada.page.expect_response(lambda reply: reply.url.endswith("/replay") and reply.ok):
        ada.page.goto(server.url)
    ada.page.get_by_role("link", name="Contest").click()
    expect(ada.my_row).to_contain_text("100")


def test_a_new_match_waits_for_the_last_run_to_be_sent(visit):
    ada = visit()
    held = []
    ada.page.route("**/replay", lambda route: held.append(route), times=1)
    with ada.page.expect_request("**/replay"):
        ada.click("Play")
    ada.click("Play again")
    expect(ada.button("Start anyway")).to_be_visible()
    with ada.page.expect_request("**/tickets"):
        held[0].continue_()
    expect(ada.my_row).to_contain_text("100")


def test_an_account_follows_its_player_and_a_guest_is_asked_first(visit):
    ada = visit()
    ada.play()
    ada.register("Adá 雪")
    phone = visit(phone=True)
    phone.play()
    phone.sign_in("adá 雪", "not the password")
    expect(phone.page.get_by_role("alert")).to_contain_text("do not match")
    assert violations(phone.page, "dialog") == []
    phone.page.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.page.keyboard.press("Enter")
    phone.click("Sign in and leave it")
    expect(phone.button("Sign out everywhere")).to_be_visible()
    phone.close_sheet()
    phone.click("Scores")
    phone.click("Around me")
    expect(phone.my_row).to_contain_text("Adá 雪")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_tabs_share_one_guest(visit, server):
    first = visit("/")
    second = Visitor(first.page.context.new_page(), server.url)
    first.click("Friends")
    second.click("Friends")
    assert first.name == second.name


def test_a_player_takes_their_data_and_deletes_their_account(visit):
    ada = visit("/")
    ada.register("Leaver")
    ada.open_account()
    with ada.page.expect_download() as download:
        ada.click("Download my data")
    assert "Leaver" in download.value.path().read_text()
    ada.click("Delete my account")
    ada.click("Delete for good")
    expect(ada.page.get_by_text("Your account is deleted.")).to_be_visible()
    ada.close_sheet()
    ada.sign_in("Leaver")
    expect(ada.page.get_by_role("alert")).to_contain_text("do not match")


def befriend(ada, bob):
    ada.click("Friends")
    bob.click("Friends")
    ada.page.get_by_label("A friend's name").fill(bob.name)
    ada.click("Add")
    bob.click("Accept")


def test_friends_chat_until_one_blocks_the_other(visit):
    ada, bob = visit("/"), visit()
    befriend(ada, bob)
    ada.page.get_by_role("button", name=f"{bob.name} In Contest").click()
    markup = "<b onclick=x>مرحبا</b>"
    ada.say(markup)
    bob.click("Reply")
    expect(bob.page.get_by_role("log")).to_contain_text(markup)
    assert violations(bob.page, ".drawer") == []
    bob.page.get_by_role("log").get_by_role("button", name=ada.name).click()
    bob.click("Block")
    expect(bob.button("Unblock")).to_be_visible()
    expect(ada.page.get_by_text("Add a friend to chat")).to_be_visible()


def test_an_invitation_leads_into_a_room(visit):
    ada, bob = visit(), visit("/", phone=True)
    ada.page.get_by_label("Length").select_option(label="Length: Long")
    ada.click("Team up")
    ada.click("Create room")
    expect(ada.page).to_have_url(re.compile(r"\?room=\w+"))
    befriend(ada, bob)
    ada.click("Invite")
    bob.page.get_by_role("status").get_by_role("button", name="Join").click()
    for player in (ada, bob):
        expect(player.page.get_by_text("2 playing")).to_be_visible()
    bob.page.get_by_role("button", name=re.compile(r"^Room .* ms$")).click()
    assert violations(bob.page, "dialog") == []
    bob.click("Chat")
    bob.say("Here!")
    ada.click("Room chat 1")
    expect(ada.page.get_by_role("log")).to_contain_text("Here!")
    bob.click("Close")
    bob.page.get_by_role("button", name=re.compile("^Room ")).click()
    bob.click("Leave room")
    expect(bob.page).to_have_url(re.compile("/play/contest$"))
    expect(ada.page.get_by_text("1 playing")).to_be_visible()


def test_a_quick_match_is_listed_and_can_be_watched(visit):
    ada, bob = visit(), visit()
    ada.click("Team up")
    ada.page.locator("dialog").get_by_label("Length").select_option(label="Length: Long")
    ada.click("Quick match")
    expect(ada.page.get_by_text("1 playing")).to_be_visible()
    code = ada.page.url.partition("=")[2]
    bob.click("Team up")
    expect(bob.button(f"Join {code}")).to_be_visible()
    assert violations(bob.page, "dialog") == []
    bob.page.get_by_label("Room code").fill(f" {code.lower()} ")
    bob.click("Watch")
    expect(bob.page.get_by_role("banner")).to_contain_text(f"Watching{code}")
    expect(bob.page.get_by_text("1 playing")).to_be_visible()


def test_an_authors_component_reads_the_store_and_acts_on_the_game(visit):
    ada = visit("/play/satchel")
    ada.click("Play")
    ada.click("Drop Lamp")
    expect(ada.page.get_by_text("Carrying 2")).to_be_visible()
    expect(ada.button("Drop Lamp")).to_have_count(0)
    ada.click("Close")
    expect(ada.button("Drop Rope")).to_be_hidden()
    ada.page.keyboard.press("i")
    expect(ada.button("Drop Rope")).to_be_visible()
