"""What cannot be compiled is refused with its place and reason. What fails has a traceback."""

import pytest

from truetick.compiler import CompileError
from truetick.sim.instance import ProgramError
from truetick.sim.script import run_script


@pytest.fixture
def run(tmp_path):
    def run(source, **others):
        for name, text in {"main": source, **others}.items():
            data = text if isinstance(text, bytes) else text.encode()
            (tmp_path / f"{name}.py").write_bytes(data)
        printed = []
        run_script(tmp_path / "main.py", printed.append)
        return "".join(printed)

    return run


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nif x\n  pass", 2, "expected ':'"),
        ("break", 1, "outside loop"),
        ("score = 1\nprint(scor)", 2, "Did you mean 'score'?"),
        ("import time", 1, "Count ticks"),
        ("import os", 1, "assets/"),
        ("import numpy as np", 1, "native code"),
        ("import towers", 1, "no module 'towers'"),
        ("from math import nothing", 1, "cannot import 'nothing'"),
        ("print(eval('1'))", 1, "'eval' is not available"),
        ("x = 1\nprint(2**64)", 2, "64 bits"),
        ("print(1j)", 1, "pair of floats"),
        ("async def f(): pass\nf()", 1, "generator"),
        ("class A(int): pass\nA()", 1, "cannot derive from int"),
        ("class M: pass\nclass A(metaclass=M): pass\nA()", 2, "metaclasses"),
        ("class A:\n  def __getattr__(self, n): pass\nA().x", 2, "__getattr__"),
        ("class A:\n  speed = 1\nA().sped", 3, "Did you mean 'speed'?"),
        ("class A: pass\nfor n in ['x']:\n  getattr(A(), n)", 3, "literal"),
        ("def f(n):\n  class A:\n    k = n\nf(1)", 3, "Pass them in"),
        ("def f(a): pass\nf(1, 2)", 2, "takes 1 positional argument but 2 were given"),
        ("x = 1\nprint(x + 'a')", 2, "unsupported operand"),
        ("import inspect\ninspect.stack()", 2, "'inspect' is not available"),
        ("from sys import stdin\nstdin.read()", 2, "sys.stdin is not available"),
        ("class A(list):\n  def f(self): self._size = 0\nA()", 1, "uses the name '_size'"),
        ("class A(dict): pass\nA()._keys = []", 2, "uses the name '_keys'"),
        ("class A: pass\nprint(hasattr(A(), '__dict__'))", 2, "A.__dict__ is not available"),
        ("from collections.abc import Set\nclass A(Set): pass\nA()", 2, "cannot derive from Set"),
        ("print(len())", 1, "takes exactly one argument"),
        ("print(isinstance(*[1, int]))", 1, "Write its arguments out"),
        ("def f(a, b, c): pass\nf(1)", 2, "missing 2 required positional arguments: 'b' and 'c'"),
        ("try:\n  [].append()\nexcept TypeError: pass", 2, "append() missing 1"),
        ("x = 1, 2\nx[0] = 3", 2, "does not support item assignment"),
        ("print((1.5).hex())", 1, "float.hex is not available"),
    ],
)
def test_refusal(run, source, line, words):
    with pytest.raises(CompileError) as caught:
        run(source)
    shown = str(caught.value)
    assert f"main.py:{line}:" in shown
    assert words in shown
    assert "^" in shown


@pytest.mark.parametrize(
    "source",
    [
        "x = " + "(" * 5000 + "1" + ")" * 5000,
        "x = " + "+".join(["x"] * 5000),
        "#" * 5_000_000,
        b"x = '\xff'",
        b"x = 1\0",
    ],
    ids=["brackets", "sum", "size", "encoding", "null"],
)
def test_input_past_the_limits_is_refused(run, source):
    with pytest.raises(CompileError) as caught:
        run(source)
    assert "fault in Truetick" not in str(caught.value)


def test_a_file_as_windows_saves_it(run):
    assert run("\ufeffimport café\r\nprint(café.N)\r\n", café="N = 'é'\r\n") == "é\n"


def test_a_traceback_names_each_file_and_line(run):
    with pytest.raises(ProgramError) as caught:
        run("import shop\n\nshop.buy({})", shop="def buy(prices):\n    return prices['axe']")
    error = caught.value
    assert (error.kind, error.message) == ("KeyError", "'axe'")
    assert [(file[-7:], line) for file, line, _ in error.frames] == [("main.py", 3), ("shop.py", 2)]


def test_the_stated_differences_from_cpython(run):
    source = """
def half(x: float):
    return x

print(half(1), {3, 1, 2})
attempts = [lambda n: n + n, lambda n: n * 3, lambda n: n << 1, lambda n: n**2]
for attempt in [*attempts, lambda n: int(n * 2.0)]:
    try:
        attempt(2**62)
    except OverflowError:
        print("overflow")
try:
    [0] * 10**12
except MemoryError:
    print("memory")
"""
    assert run(source) == "1.0 {3, 1, 2}\n" + "overflow\n" * 5 + "memory\n"
