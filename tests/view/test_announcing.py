from truetick import Banner, Camera, Canvas, Flashes, Vec2
from truetick.engine.view.clock import clock


def test_banners_take_turns_and_the_last_stays_longer():
    banner, start = Banner(), clock.time

    def headline_at(seconds):
        clock.time = start + seconds
        return [lines.children[0].props[-1] for lines in banner.node().children]

    banner.show("One")
    banner.show("Two")
    shown = [headline_at(seconds) for seconds in (0, 1.3, 1.5, 4.2, 4.4)]
    assert shown == [["One"], ["One"], ["Two"], ["Two"], []]


def test_words_rise_on_the_screen_and_then_are_gone():
    canvas, flashes, written = Canvas(Camera(800, 600)), Flashes(), []
    canvas.camera.zoom_to(2)
    canvas.text = lambda words, x, y, *_, **__: written.append((x, y))
    flashes.words("+1", Vec2(450, 300), seconds=1)
    for _ in range(4):
        flashes.draw(canvas)
        clock.time += 0.4
    (x, first), (_, second), (_, third) = written
    assert x == 500
    assert 300 > first > second > third
