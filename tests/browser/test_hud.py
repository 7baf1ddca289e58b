"""The HUD in a real browser. Its Python end runs here, under CPython, so each test is one view."""

import importlib
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from truetick import ui
from truetick.engine.ui import wire

WEB = Path(__file__).parents[2] / "web"
DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
)
PAGE = """<!doctype html><html lang="en"><title>HUD</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="index.css">
<body style="margin: 0; background: #111">
<main id="game" style="position: fixed; inset: 0"></main><p class="coin">Outside</p>"""
MOUNT = """async (assets) => {
    const { mountHud } = await import("./index.js");
    Object.assign(window, { events: [], reachedGame: [] });
    addEventListener("keydown", (event) => reachedGame.push(event.code));
    game.addEventListener("pointerdown", () => reachedGame.push("pointer"));
    window.hud = mountHud(game, {
        deliver: (path, name, value) => events.push([[...path], name, value]),
        asset: (name) => assets[name] && new Blob([assets[name][1]], { type: assets[name][0] }),
    });
}"""


class Screen:
    def __init__(self, page, hud):
        self.page, self.hud = page, hud
        self.frame()

    def frame(self):
        """What the player does in each frame: deliver the events, then send the changes."""
        for path, name, value in self.page.evaluate("events.splice(0)"):
            wire.deliver(bytes(path), name, value)
        message = list(wire.render(self.hud()))
        self.page.evaluate("(message) => hud.update(Uint8Array.from(message))", message)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frame()

    @property
    def reached_game(self):
        return self.page.evaluate("reachedGame")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hud")
    esbuild = WEB / "node_modules/.bin/esbuild"
    command = [esbuild, "player/hud/index.ts", "--bundle", "--format=esm", f"--outdir={folder}"]
    subprocess.run(command, cwd=WEB, check=True, capture_output=True)
    (folder / "index.html").write_text(PAGE)
    return folder


@pytest.fixture
def show(new_page, serve_folder, site):
    importlib.reload(wire)

    def show(hud, phone=False, assets=None):
        page = new_page(phone=phone)
        page.goto(serve_folder(site))
        page.evaluate(MOUNT, {"dot": ["image/svg+xml", DOT], **(assets or {})})
        return Screen(page, hud)

    return show


def test_text_stays_text(show):
    text = "\ufeff<img src=x onerror=alert(1)> 雪 🎲" + "é" * 200
    screen = show(lambda: ui.text(text))
    assert screen.page.locator(".ui-text").text_content() == text
    assert screen.page.locator(".hud img").count() == 0


def test_a_click_on_a_panel_never_reaches_the_game_but_one_beside_it_does(show):
    clicks = []
    go = ui.button("Go", on_click=lambda: clicks.append("go"))
    off = ui.button("Off", on_click=lambda: clicks.append("off"), disabled=True)
    screen = show(lambda: ui.screen(ui.panel(ui.text("Shop"), go, off).at("top-left")))
    screen.page.get_by_text("Shop").click()
    screen.button("Off").click(force=True)
    screen.button("Go").click()
    screen.press("Space")
    screen.page.mouse.click(600, 400)
    assert clicks == ["go"]
    assert screen.reached_game == ["Space", "pointer"]


def test_typing_never_moves_the_character(show):
    said = []
    screen = show(lambda: ui.text_input("Chat", on_submit=said.append).hotkey("Enter"))
    screen.press("Enter", "w", "Space", "a", "Enter", "d")
    assert said == ["w a"]
    assert screen.reached_game == ["KeyD"]
    expect(screen.page.get_by_label("Chat")).to_have_value("")


def test_hotkeys_work_only_while_shown_and_enabled(show):
    pressed = []

    def key(name, **more):
        return ui.button(name, on_click=lambda: pressed.append(name), **more).hotkey(name)

    invisible = ui.hotkey("i 1", lambda: pressed.append("i"))
    screen = show(
        lambda: ui.row(key("a"), key("b").shown(False), key("c", disabled=True), invisible)
    )
    screen.press("a", "b", "c", "Shift+I", "Digit1")
    assert pressed == ["a", "i", "i"]


def test_a_dialog_holds_the_keyboard_until_it_is_closed(show):
    state = {"open": True}
    buttons = [ui.button("Accept"), ui.button("Decline")]
    dialog = ui.dialog("Quest", *buttons, on_close=lambda: state.update(open=False))
    screen = show(lambda: ui.screen(ui.button("Behind"), dialog.shown(state["open"])))
    screen.press("Tab", "Tab", "Tab", "Tab", "w")
    expect(screen.button("Accept")).to_be_focused()
    assert screen.reached_game == []
    screen.press("Escape", "w")
    expect(screen.page.get_by_role("dialog")).to_be_hidden()
    assert screen.reached_game == ["KeyW"]


def test_keyed_and_hidden_nodes_keep_their_elements(show):
    state = {"order": "ab", "shown": True}

    def hud():
        inputs = [ui.text_input(name).keyed(name) for name in state["order"]]
        return ui.panel(*inputs).shown(state["shown"])

    screen = show(hud)
    screen.page.get_by_label("b").fill("draft")
    for change in ({"shown": False}, {"order": "cba"}, {"shown": True}):
        state.update(change)
        screen.frame()
    expect(screen.page.get_by_label("b")).to_have_value("draft")


def test_an_item_has_a_tooltip_and_a_menu_by_keyboard(show):
    done = []

    def slot(n):
        actions = [ui.button(a, on_click=lambda a=a: done.append((a, n))) for a in ("Use", "Drop")]
        return ui.button(f"Slot {n}").tooltip(f"About {n}").menu(*actions)

    screen = show(lambda: ui.panel(ui.grid(*map(slot, range(6)), columns=3)))
    screen.press("Tab", "ArrowRight", "ArrowDown")
    expect(screen.page.get_by_role("tooltip")).to_have_text("About 4")
    screen.press("Enter", "ArrowDown", "Enter")
    assert done == [("Drop", 4)]
    expect(screen.button("Slot 4")).to_be_focused()


def test_a_long_press_explains_and_a_swipe_turns_without_clicking(show):
    done = []
    item = ui.button("Potion", on_click=lambda: done.append("click")).tooltip("Heals")
    screen = show(lambda: ui.panel(item).at("center").on_swipe(done.append), phone=True)
    box = screen.button("Potion").bounding_box()
    devtools = screen.page.context.new_cdp_session(screen.page)

    def touch(kind, dx=0):
        points = [] if kind == "touchEnd" else [{"x": box["x"] + 20 + dx, "y": box["y"] + 20}]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart")
    expect(screen.page.get_by_role("tooltip")).to_have_text("Heals")
    touch("touchEnd")
    for step in (("touchStart",), ("touchMove", -30), ("touchMove", -80), ("touchEnd",)):
        touch(*step)
    screen.page.wait_for_function("events.length")
    screen.frame()
    assert done == ["left"]


def test_settings_report_their_values_and_pass_an_accessibility_check(show):
    state = {"on": False, "volume": 5, "mode": "Easy"}

    def hud():
        return ui.panel(
            ui.heading("Settings"),
            ui.toggle("Hints", state["on"], on_change=lambda on: state.update(on=on)),
            ui.slider("Volume", state["volume"], on_change=lambda n: state.update(volume=n)),
            ui.choice(
                "Mode", ["Easy", "Hard"], state["mode"], on_change=lambda m: state.update(mode=m)
            ),
            ui.bar(3, 4, label="Health"),
            ui.image("dot", alt="A dot", size=24),
            ui.button("", icon="dot").label("Dot"),
        )

    screen = show(hud)
    screen.page.get_by_label("Hints").check()
    screen.page.get_by_label("Volume").press("ArrowRight")
    screen.page.get_by_label("Mode").select_option("Hard")
    screen.frame()
    assert state == {"on": True, "volume": 6, "mode": "Hard"}
    expect(screen.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "75")
    assert violations(screen.page, ".hud") == []


def test_a_style_sheet_applies_to_the_hud_alone(show):
    css = "\ufeff:root { --ui-accent: red }\r\n@media screen { .coin, p { color: lime } }"
    assets = {"style.css": ["text/css", css]}
    hud = ui.row(ui.text("Inside", style="coin"), ui.button("Go", style="primary"))
    screen = show(lambda: hud, assets=assets)
    expect(screen.page.get_by_text("Inside")).to_have_css("color", "rgb(0, 255, 0)")
    expect(screen.button("Go")).to_have_css("background-color", "rgb(255, 0, 0)")
    expect(screen.page.get_by_text("Outside")).to_have_css("color", "rgb(0, 0, 0)")
