import pytest
from playwright.sync_api import expect

from tests.browser.display import PROBE, Display
from tests.server.processes import eventually
from truetick.testing import Match

# The game is 400 by 300, so this shows it at twice its size between bars 100 pixels wide.
WINDOW = {"viewport": {"width": 1000, "height": 600}}

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def probe(new_page, static_site):
    return Display(new_page(**WINDOW), static_site(PROBE)).play()


def test_the_game_has_one_speed_at_every_display_rate(probe):
    for hertz in (30, 50, 60, 75, 120, 144):
        before = probe.tick
        probe.frames(2 * hertz, hertz)
        assert probe.tick - before == pytest.approx(120, abs=1), hertz


def test_a_stall_is_not_made_up_in_a_burst(probe):
    before = probe.tick
    probe.frames(1, hertz=0.1)
    assert probe.tick - before <= 15


def test_keys_reach_the_rules_and_each_event_reaches_the_view_once(probe):
    keyboard, printed = probe.page.keyboard, []
    probe.page.on("console", lambda message: printed.append(message.text))
    keyboard.down("ArrowRight")
    keyboard.down("KeyD")
    keyboard.up("KeyD")
    before = probe.tick
    probe.frames(10)
    held_for = probe.tick - before
    keyboard.up("ArrowRight")
    for _ in range(2):
        keyboard.press("Space")  # down and up within one tick
        probe.frames()
    assert f"x={held_for} shots=2" in probe.hud
    assert "heard=['fired 1', 'fired 2']" in probe.hud
    assert printed == ["shot 1", "shot 2"]


def test_a_key_that_is_down_before_the_match_starts_counts(new_page, static_site):
    probe = Display(new_page(), static_site(PROBE))
    expect(probe.page.get_by_role("button", name="Play")).to_be_visible()
    probe.page.keyboard.down("ArrowRight")
    probe.play()
    assert f"x={probe.tick} " in probe.hud


def test_losing_the_focus_lets_go_of_every_key(probe):
    probe.page.keyboard.down("ArrowRight")
    probe.frames()
    probe.page.evaluate("dispatchEvent(new Event('blur'))")
    probe.frames()
    shown = probe.hud
    probe.frames()
    assert probe.hud == shown


def test_a_view_cannot_change_the_match(probe):
    probe.page.keyboard.press("KeyC")
    probe.frames()
    assert "shots=0" in probe.hud
    assert probe.page.evaluate("truetick.status().scores") == [0]


def test_the_mouse_arrives_in_world_units(probe):
    mouse = probe.page.mouse
    mouse.move(700, 400)
    mouse.down()
    probe.frames()
    assert "at=300,200 down=True" in probe.hud
    mouse.up()
    mouse.click(500, 500, button="right")
    probe.frames()
    assert "at=200,250 down=False" in probe.hud
    assert "right 200,250" in probe.hud


def test_fingers_work_the_pad_a_button_and_the_pointer_at_once(new_page, static_site):
    probe = Display(new_page(phone=True), static_site(PROBE)).play()
    page = probe.page

    def middle(selector):
        box = page.locator(selector).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    places = [middle(".tt-pad .left"), middle("[data-control=fire]"), {"x": 195, "y": 390}]
    fingers = [place | {"id": index} for index, place in enumerate(places)]
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    before = probe.tick
    probe.frames(5)
    assert f"x={before - probe.tick} shots=1" in probe.hud
    assert "at=200,150 down=True" in probe.hud


def test_a_gamepad_plays_and_pauses(probe):
    probe.page.evaluate("""() => {
      window.pad = { axes: [1, 0, -1, 0], buttons: Array.from({ length: 16 }, () => ({})) };
      pad.buttons[0].pressed = true;
      navigator.getGamepads = () => [null, pad];
      dispatchEvent(new Event("gamepadconnected"));
    }""")
    before = probe.tick
    probe.frames()
    assert f"x={probe.tick - before} shots=1 turn=-1.0" in probe.hud
    probe.page.evaluate("pad.buttons[9].pressed = true")
    probe.frames()
    expect(probe.page.get_by_role("heading", name="Paused")).to_be_visible()


def test_tilt_arrives_through_the_browsers_sensors(new_page, static_site):
    page = new_page(phone=True)
    devtools = page.context.new_cdp_session(page)
    readings = {
        "accelerometer": (-4, 0, 9),
        "linear-acceleration": (0, 0, 0),
        "gyroscope": (0, 0, 0),
    }
    for sensor, reading in readings.items():
        devtools.send("Emulation.setSensorOverrideEnabled", {"type": sensor, "enabled": True})
        reading = {"xyz": dict(zip("xyz", reading))}
        devtools.send("Emulation.setSensorOverrideReadings", {"type": sensor, "reading": reading})
    page.goto(static_site(PROBE))
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".hud")).to_contain_text("gravity=4,0,-9")


def test_pause_stops_time_and_so_does_a_hidden_tab(probe):
    for pause in (
        lambda: probe.page.keyboard.press("Escape"),
        lambda: probe.page.evaluate(HIDE, True),
    ):
        pause()
        probe.page.evaluate(HIDE, False)
        paused_at = probe.tick
        probe.frames(50)
        assert probe.tick == paused_at
        probe.click("Resume")
        assert paused_at < probe.tick <= paused_at + 3
    probe.click("Pause")
    probe.click("Restart")
    probe.frames()
    assert 0 < probe.tick < paused_at + 3


def test_fullscreen(probe):
    probe.click("Fullscreen")
    probe.page.wait_for_function("document.fullscreenElement?.matches('.tt-player')", polling=20)


def test_an_overlay_takes_the_input_until_it_is_popped(probe):
    probe.click("Sheet")
    probe.page.keyboard.press("Space")
    probe.click("Close sheet")
    assert "shots=0" in probe.hud


def test_a_refusal_is_shown(probe):
    probe.click("Beg")
    expect(probe.page.get_by_role("status").filter(has_text="Not today")).to_be_visible()


def test_an_exception_shows_the_authors_file_and_line(probe):
    lines = (PROBE / "game.py").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "// self.divisor" in text)
    probe.click("Crash")
    report = probe.page.get_by_role("alert")
    expect(report).to_contain_text(f'File "game.py", line {line}')
    expect(report).to_contain_text("ZeroDivisionError")
    probe.click("Restart")
    probe.frames()
    assert "shots=0" in probe.hud


def test_a_misspelt_colour_is_named(probe):
    probe.page.keyboard.press("m")
    probe.frames()
    expect(probe.page.get_by_role("alert")).to_contain_text('"rde" is not a colour')


def test_without_a_server_progress_stays_on_the_device(probe):
    probe.page.keyboard.press("Space")
    probe.frames()
    probe.click("End")
    expect(probe.page.locator(".tt-score")).to_have_text("10")
    probe.page.reload()
    probe.click("Shop")
    assert "coins=9 hat=False" in probe.hud
    probe.click("Buy")
    assert "coins=1 hat=True" in probe.hud
    probe.click("Buy")
    probe.frames()
    expect(probe.page.get_by_text("You have that already.")).to_be_visible()


def test_what_is_drawn_lands_on_the_right_pixels(probe):
    red, green, blue, none = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
    expected = {
        "rectangle": ((14, 114), red),
        "higher layer": ((30, 130), green),
        "circle": ((80, 130), blue),
        "beside the circle": ((62, 112), none),
        "polygon": ((130, 140), [255, 0, 255, 255]),
        "alpha": ((180, 130), [255, 255, 255, 128]),
        "cached": ((230, 130), [255, 128, 0, 255]),
        "gradient": ((280, 130), [0, 255, 255, 255]),
        "particle": ((330, 130), [255, 255, 0, 255]),
        "sprite": ((20, 190), red),
        "flipped": ((70, 190), blue),
        "tinted": ((120, 190), green),
        "turned": ((170, 200), blue),
        "added": ((220, 190), [255, 255, 0, 255]),
        "clipped": ((240, 190), red),
        "text": ((280, 190), [255, 255, 255, 255]),
        "letterbox": ((-20, 240), none),
    }
    probe.frames(20)
    found = probe.page.evaluate(
        """(points) => {
          const layers = [...document.querySelectorAll(".tt-layers canvas")];
          const all = new OffscreenCanvas(1000, 600).getContext("2d");
          layers.sort((a, b) => a.style.zIndex - b.style.zIndex);
          for (const layer of layers) all.drawImage(layer, 0, 0, 1000, 600);
          return points.map(([x, y]) => [...all.getImageData(100 + x * 2, y * 2, 1, 1).data]);
        }""",
        [point for point, _ in expected.values()],
    )
    assert dict(zip(expected, found)) == {name: color for name, (_, color) in expected.items()}
    assert "pictures=1 " in probe.hud


def test_a_slow_device_gets_fewer_pixels_only_if_that_helps(probe):
    def width():
        return probe.page.locator(".tt-layers canvas").first.evaluate("canvas => canvas.width")

    probe.frames(45, hertz=20)
    assert width() == 750
    probe.frames(22, hertz=20)
    assert width() == 1000


def test_effects_and_music_make_sound(new_page, static_site):
    page = new_page()
    page.add_init_script("""
      window.sounds = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () {
        const peak = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
        if (peak > 0.05 && peak < 2) sounds.push(this.loop ? "music" : "effect");
        start.call(this);
      };
    """)
    Display(page, static_site(PROBE)).play()
    page.wait_for_function("sounds.includes('music')", polling=20)

    def fire_and_listen():  # On a busy machine the first may be ready too late to play.
        page.keyboard.press("Space")
        return page.evaluate("showFrames(3, 50), sounds.includes('effect')")

    eventually(fire_and_listen)


def test_the_replay_viewer_seeks_to_the_same_states(new_page, arcade):
    page, url = new_page(), arcade(PROBE)
    token = page.request.post(f"{url}/api/auth/guest").json()["access_token"]
    headers = {"Authorization": f"Bearer {token}"}
    ticket = page.request.post(f"{url}/api/games/probe/tickets", headers=headers).json()
    match, hashes = Match(PROBE, ticket=ticket), {}
    for _ in range(32):
        match.tap(0, "fire")
        match.advance(10)
        hashes[match.tick] = match.hash
    match.send(0, "end")
    match.advance(1)

    def upload():
        path = f"{url}/api/tickets/{ticket['id']}/replay"
        answer = page.request.put(path, headers=headers, data=match.replay())
        return answer.status != 425 and answer.json()

    viewer = Display(page, f"{url}/replay/{eventually(upload)['replay']}")
    for tick in (310, 40, 320, 300, 10):
        page.get_by_label("Seek").fill(str(tick))
        assert page.evaluate("truetick.status().hash") == hashes[tick]
    page.get_by_label("Speed").select_option("4")
    viewer.frames(51)
    assert viewer.tick == pytest.approx(10 + 240, abs=1)
    viewer.frames(50)
    assert page.evaluate("truetick.status().hash") == match.hash
