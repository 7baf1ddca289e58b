import pytest

from truetick import Camera, Canvas
from truetick.engine.view.clock import clock


@pytest.fixture
def drawn_at():
    """Shows a frame in which the rules have a thing at x, and gives where it is drawn."""
    canvas = Canvas(Camera(800, 600))
    clock.frame += 2

    def frame(tick, x, between=1.0):
        clock.frame += 1
        clock.tick, clock.between, clock.dt = tick, between, 1 / 60
        return canvas.smooth("ship", x, 0).x

    return frame


def test_it_moves_between_ticks(drawn_at):
    drawn_at(0, 0)
    assert [drawn_at(1, 10, share) for share in (0, 0.25, 0.5)] == [0, 2.5, 5]
    assert drawn_at(3, 30, 0.5) == 25


def test_a_teleport_snaps(drawn_at):
    drawn_at(0, 0)
    assert drawn_at(1, 700, 0.1) == 700


def test_a_correction_eases_in(drawn_at):
    drawn_at(0, 0)
    clock.corrections += 1
    path = [drawn_at(tick, 40) for tick in range(1, 40)]
    assert 0 < path[0] < 15
    assert path == sorted(path)
    assert path[-1] == pytest.approx(40, abs=0.1)
