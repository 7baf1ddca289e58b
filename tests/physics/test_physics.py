import re
from pathlib import Path

import pytest

from truetick.compiler import compile_program
from truetick.physics import Hull, Vec3
from truetick.sim.instance import Executable, Instance

HERE = Path(__file__).parent
SCENES = re.findall(r"@export\ndef (\w+)", (HERE / "scenes.py").read_text())


@pytest.fixture(scope="module")
def program():
    return Executable(compile_program("scenes", HERE))


@pytest.mark.parametrize("scene", SCENES)
def test_scene(program, scene):
    Instance(program, seed=1).call(scene)


def test_a_flat_or_oversized_hull_is_refused():
    with pytest.raises(ValueError, match="not in one plane"):
        Hull([Vec3(x, y, 0) for x in range(3) for y in range(3)])
    with pytest.raises(ValueError, match="at most 64"):
        Hull([Vec3(n, n * n, n**3) for n in range(65)])
