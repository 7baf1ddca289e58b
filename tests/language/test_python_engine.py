"""The Python engine applies each stated difference just as compiled code does."""

from pathlib import Path

from truetick.sim.cpython.namespace import Namespace
from truetick.sim.script import run_script

HERE = Path(__file__).parent


def test_both_engines_print_the_same():
    compiled, interpreted = [], []
    run_script(HERE / "differences.py", compiled.append)
    Namespace(HERE, {}, write=interpreted.append).load("differences")
    assert "".join(compiled).startswith("overflow\n" * 12)
    assert "".join(interpreted).splitlines() == "".join(compiled).splitlines()
