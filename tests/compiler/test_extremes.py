"""Programs whose types could grow for ever, or whose code could grow faster than their source."""

import contextlib
import io

import pytest

from truetick.compiler import compile_program
from truetick.sim.script import run_script


def subclasses(count):
    return (
        "class Base: pass\nthings = []\n"
        + "".join(
            f"class C{n}(Base):\n"
            f"    def __init__(self): self.v = {n}\n"
            f"    def f(self, other): return other.v + {n}\n"
            f"things.append(C{n}())\n"
            for n in range(count)
        )
        + "print(sum(a.f(b) for a in things for b in things))"
    )


PROGRAMS = {
    "a new type at each level of a recursion": """
def f(x, n):
    return 1 if n == 0 else f([x], n - 1) + f((x, x), n - 1) + f(lambda: x, n - 1)
print(f(1, 3))
""",
    "a closure round itself": """
def wrap(f): return lambda x: f(x) + 1
f = lambda x: x
for _ in range(10): f = wrap(f)
print(f(1))
""",
    "tuples that nest and grow": """
chain, row = None, ()
for n in range(12): chain, row = (chain, n), row + (n,)
print(chain, row, hash(row) == hash(tuple(range(12))))
""",
    "a tuple of millions of leaves": "x = 1\n"
    + "x = (x, x, x, x, x, x, x, x)\n" * 7
    + "print(len(x))",
    "every mix of argument types": "".join(
        f"def f{n}(a, b, c, d): return sum([f{n + 1}(b, c, d, 1), f{n + 1}(b, c, d, 's'),"
        f" f{n + 1}(b, c, d, None), f{n + 1}(b, c, d, True)])\n"
        for n in range(5)
    )
    + "def f5(a, b, c, d): return len(str(a))\nprint(f0(1, 1, 1, 1))",
    "many classes in one list": subclasses(40),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_settles_on_the_right_answer(name, tmp_path):
    (tmp_path / "main.py").write_text(PROGRAMS[name])
    printed = []
    run_script(tmp_path / "main.py", printed.append)
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(PROGRAMS[name], {})
    assert "".join(printed) == expected.getvalue()


def test_code_grows_with_the_number_of_classes_and_not_its_square():
    sizes = [len(compile_program("m", generated={"m": subclasses(n)}).wasm) for n in (70, 140, 210)]
    assert sizes[2] - sizes[1] < 1.3 * (sizes[1] - sizes[0])
