"""What a player does in the arcade, by the names that they see."""

import re
from pathlib import Path

from playwright.sync_api import expect

CONTEST = Path(__file__).with_name("games") / "contest"
PASSWORD = "correct horse battery"


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.side = page.get_by_role("complementary")
        self.my_row = page.locator("tr[aria-current=true]")
        self.account_button = page.get_by_role("banner").get_by_role("button").last
        page.goto(url)

    @property
    def name(self):
        expect(self.account_button).to_have_accessible_name(re.compile("^Account: "))
        return self.account_button.locator("bdi").text_content()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def play(self):
        """Plays a match, until the server has verified it."""
        with self.page.expect_response(lambda reply: reply.url.endswith("/replay") and reply.ok):
            self.click("Play")

    def open_account(self):
        self.account_button.click()

    def close_sheet(self):
        self.page.locator("dialog").get_by_role("button", name="Close").click()

    def register(self, name):
        self.open_account()
        self.page.get_by_label("Choose a name").fill(name)
        self.page.get_by_label("Choose a password").fill(PASSWORD)
        self.click("Create account")
        expect(self.button("Sign out everywhere")).to_be_visible()
        self.close_sheet()

    def sign_in(self, name, password=PASSWORD):
        self.open_account()
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label("Password", exact=True).fill(password)
        self.page.keyboard.press("Enter")

    def say(self, text):
        self.page.get_by_label("Message", exact=True).fill(text)
        self.page.keyboard.press("Enter")
