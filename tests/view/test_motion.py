import math

import pytest

from truetick.engine.view.motion import MotionSensor

NULL = (math.nan,) * 3
STILL = (0.0, 0.0, 0.0)


def feed(sensor, total, linear, seconds=1.0, degrees=0.0):
    for _ in range(round(seconds * 60)):
        sensor.read(total, linear, degrees, 1 / 60)
    return sensor


@pytest.mark.parametrize("sign", [1, -1])
def test_either_sign_convention_gives_the_same_tilt_and_shake(sign):
    sensor = feed(MotionSensor(), (0, 0, 9.8 * sign), STILL)
    feed(sensor, (5 * sign, 0, 9.8 * sign), (5 * sign, 0, 0), seconds=0.1)
    assert sensor.gravity == pytest.approx((0, 0, -9.8))
    assert sensor.acceleration == pytest.approx((5, 0, 0))


def test_orientation_tells_a_phone_that_starts_face_down_from_an_inverted_one():
    sensor = MotionSensor()
    sensor.orient(180, 0)
    assert feed(sensor, (0, 0, -9.8), STILL).gravity == pytest.approx((0, 0, 9.8))


def test_without_a_gyroscope_a_filter_parts_shake_from_tilt():
    sensor = feed(MotionSensor(), (0, 0, 9.8), NULL)
    feed(sensor, (20, 0, 9.8), NULL, seconds=1 / 60)
    assert sensor.acceleration[0] > 18
    feed(sensor, (0, 6.9, 6.9), NULL, seconds=3)
    assert sensor.gravity == pytest.approx((0, -6.9, -6.9), abs=0.01)
    assert sensor.acceleration == pytest.approx(STILL, abs=0.01)


def test_readings_turn_with_the_screen():
    # Turned anticlockwise and upright, the device's own x axis points up.
    sensor = feed(MotionSensor(), (9.8, 0, 0), STILL, degrees=90)
    assert sensor.gravity == pytest.approx((0, -9.8, 0), abs=1e-9)


def test_null_readings_are_no_readings():
    sensor = feed(MotionSensor(), NULL, NULL)
    assert not sensor.available
    assert feed(sensor, (math.nan, 0, 9.8), STILL).gravity == pytest.approx((0, 0, -9.8))
