"""Python's side of the wasm ABI, the compiler's cache, and `truetick run`."""

import subprocess
import sys

import pytest

from truetick.compiler import CompileError, compile_program, stages
from truetick.sim.instance import DeadlineError, Executable, Instance, ProgramError
from truetick.sim.script import run_script

SOURCE = """
import random
from truetick.runtime.system import export

count = 0

@export
def bump(by: int) -> int:
    global count
    count += by
    return count

@export
def join(text: str, data: bytes, is_loud: bool) -> str:
    print(text)
    return text + data.decode() + ("!" if is_loud else "")

@export
def halves(x: float) -> list[float]:
    return [x / 2, x / 4]

@export
def padded(data: bytes, size: int) -> bytes:
    return data + bytes(size)

@export
def roll() -> float:
    return random.random()

def pick(items, position):
    return items[position]

@export
def fail(position: int) -> int:
    return pick([1, 2], position)

@export
def spin() -> None:
    while count >= 0:
        pass

@export
def dive(depth: int) -> int:
    return 1 + dive(depth - 1) if depth else 0
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    (folder / "sample.py").write_text(SOURCE, "utf-8")
    return Executable(compile_program("sample", folder))


def test_values_cross_in_both_directions(executable):
    printed = []
    instance = Instance(executable, on_print=printed.append)
    assert instance.call("join", "é😀", b"ab", True) == "é😀ab!"
    assert "".join(printed) == "é😀\n"
    assert instance.call("join", "", b"", False) == ""
    assert instance.call("halves", 3.0) == [1.5, 0.75]
    assert instance.call("padded", b"x" * 300_000, 5_000_000) == b"x" * 300_000 + bytes(5_000_000)


def test_instances_share_nothing_and_follow_their_seeds(executable):
    first, second, third = (Instance(executable, seed) for seed in (1, 1, 2))
    assert [first.call("bump", 2), first.call("bump", -5), second.call("bump", 1)] == [2, -3, 1]
    assert first.call("roll") == second.call("roll") != third.call("roll")


def test_an_exception_has_its_frames_and_the_instance_goes_on(executable):
    instance = Instance(executable)
    with pytest.raises(ProgramError) as caught:
        instance.call("fail", 2)
    assert (caught.value.kind, caught.value.message) == ("IndexError", "list index out of range")
    lines = SOURCE.split("\n")
    assert [(lines[line - 1].strip(), name) for _, line, name in caught.value.frames] == [
        ("return pick([1, 2], position)", "fail"),
        ("return items[position]", "pick"),
    ]
    assert instance.call("fail", -1) == 2


def test_recursion_ends_in_recursion_error(executable):
    instance = Instance(executable)
    with pytest.raises(ProgramError, match="RecursionError"):
        instance.call("dive", 10**7)
    assert instance.call("dive", 1500) == 1500


def test_an_endless_loop_stops_its_own_instance_alone(executable):
    stuck, other = Instance(executable, deadline=60), Instance(executable, deadline=60)
    stuck.deadline = 0.05
    with pytest.raises(DeadlineError):
        stuck.call("spin")
    with pytest.raises(DeadlineError):
        stuck.call("bump", 1)
    assert other.call("bump", 1) == 1


def test_the_cache_serves_a_program_until_a_file_changes_or_appears(tmp_path, monkeypatch):
    def output():
        parts = []
        run_script(tmp_path / "main.py", parts.append)
        return "".join(parts)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "main.py").write_text("import math, other\nprint(other.x, math.e < 3)")
    (tmp_path / "other.py").write_text("x = 1")
    assert output() == "1 True\n"
    with monkeypatch.context() as patch:
        patch.delattr(stages, "translate")
        assert output() == "1 True\n"
    (tmp_path / "other.py").write_text("x = 2")
    assert output() == "2 True\n"
    (tmp_path / "math.py").write_text("e = 4")
    assert output() == "2 False\n"
    for file in (tmp_path / "cache").glob("*/*/*"):
        file.write_bytes(file.read_bytes()[:-9])
    assert output() == "2 False\n"


def test_a_fault_in_the_compiler_is_a_compile_error(monkeypatch):
    monkeypatch.delenv("TRUETICK_DEBUG", raising=False)
    monkeypatch.setattr(stages, "infer", lambda program: {}["lost"])
    with pytest.raises(CompileError, match="fault in Truetick"):
        compile_program("never_cached", generated={"never_cached": "x = 1"})


@pytest.mark.parametrize(
    ("source", "status", "printed", "complaint"),
    [
        ("print('é')", 0, "é\n", ""),
        ("print(1)\nraise ValueError('no')", 1, "1\n", "line 2, in <module>"),
        ("print(1", 2, "", "^"),
    ],
)
def test_the_run_command(tmp_path, source, status, printed, complaint):
    file = tmp_path / "my script.py"
    file.write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "truetick.cli", "run", file]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (status, printed)
    assert complaint in done.stderr
