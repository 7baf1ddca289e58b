from pathlib import Path

import pytest

from truetick.testing import Match


@pytest.mark.parametrize("drill", ["scenes", "collisions", "events", "timers", "geometry"])
def test_drill(engine, drill):
    match = Match(Path(__file__).parent / "drills", options={"drill": drill}, engine=engine)
    match.advance(1)
    assert match.finished
