"""Each program prints, compiled, what CPython prints."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from truetick.sim.script import run_script

HERE = Path(__file__).parent
PROGRAMS = sorted([*HERE.glob("programs/*.py"), *HERE.glob("games/*.py")])


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the reference is CPython 3.11")
@pytest.mark.parametrize("optimise", [True, pytest.param(False, marks=pytest.mark.long)])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_cpython_prints(path, optimise):
    expected = subprocess.check_output(
        [sys.executable, "-SW", "ignore", path],
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1"},
    )
    printed = []
    run_script(path, printed.append, optimise)
    assert expected
    assert "".join(printed) == expected
