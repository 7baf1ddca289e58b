"""Generated programs print what CPython prints, with optimisation on and off."""

import contextlib
import io
import sys
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from tests.language.writer import programs
from truetick.sim.script import run_script

pytestmark = pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the reference is 3.11")
SETTINGS = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))


def assert_agrees(source):
    with contextlib.redirect_stdout(io.StringIO()) as expected, warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        exec(compile(source, "generated.py", "exec", dont_inherit=True), {"__name__": "builtins"})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "generated.py")
        path.write_text(source, encoding="utf-8")
        for optimise in (False, True):
            printed = []
            run_script(path, printed.append, optimise)
            assert "".join(printed) == expected.getvalue()


@settings(SETTINGS, max_examples=4, derandomize=True, phases=[Phase.generate])
@given(programs())
def test_a_few_programs(source):
    assert_agrees(source)


@pytest.mark.long
@settings(SETTINGS, max_examples=300)
@given(programs())
def test_many_programs(source):
    assert_agrees(source)
