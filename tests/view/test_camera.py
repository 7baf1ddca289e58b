import math

import pytest

from truetick import Camera, Rect

SCREENS = [(1280, 720), (390, 780), (300, 300), (3000, 400)]


def camera_on(width, height, fit="letterbox"):
    camera = Camera(800, 600)
    camera.screen_width, camera.screen_height, camera.fit = width, height, fit
    return camera


@pytest.mark.parametrize("screen", SCREENS)
def test_each_fit_shows_what_it_promises(screen):
    seen = camera_on(*screen).visible
    assert (seen.x, seen.y, seen.width, seen.height) == pytest.approx((0, 0, 800, 600), abs=1e-9)
    more, less = camera_on(*screen, "expand").visible, camera_on(*screen, "cover").visible
    assert min(more.width / 800, more.height / 600) == pytest.approx(1)
    assert max(less.width / 800, less.height / 600) == pytest.approx(1)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_pointer_maps_back_to_what_is_drawn_under_it(screen):
    camera = camera_on(*screen)
    camera.look_at(-30, 55)
    camera.zoom_to(2.5)
    camera.angle = math.pi / 5
    camera.inset(top=40, left=25)
    drawn = camera.to_screen(12, 34)
    back = camera.to_world(drawn.x, drawn.y)
    assert (back.x, back.y) == pytest.approx((12, 34))


@pytest.mark.parametrize("hertz", [30, 60, 144])
def test_a_glide_takes_the_same_path_at_any_display_rate(hertz):
    camera = camera_on(800, 600)
    camera.look_at(0, 300, seconds=1)
    for _ in range(hertz // 2):
        camera.advance(1 / hertz)
    assert camera.x == pytest.approx(100)


def test_it_stays_inside_its_bounds():
    camera = camera_on(800, 600)
    camera.bounds = Rect(0, 0, 2000, 400)
    camera.look_at(-500, 0)
    camera.advance(0.1)
    assert (camera.x, camera.y) == (400, 200)


def test_pixel_art_gets_a_whole_number_of_device_pixels():
    camera = camera_on(1000, 700)
    camera.pixel_ratio, camera.whole_pixels = 2.625, True
    assert camera.scale * camera.pixel_ratio == pytest.approx(3)
