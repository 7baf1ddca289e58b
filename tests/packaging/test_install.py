"""An installed Truetick serves its arcade with nothing of the checkout beside it."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
UNWANTED = {"TRUETICK_SKIP_WEB", "PYTHONPATH", "VIRTUAL_ENV"}


def environment(**changes):
    return {name: value for name, value in os.environ.items() if name not in UNWANTED} | changes


def run(*command, cwd, **changes):
    done = subprocess.run(
        command, cwd=cwd, env=environment(**changes), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the work tree as it is now, with nothing built."""
    copy = tmp_path_factory.mktemp("a checkout")
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    run("git", *author, "commit", "-qm", "All", "--no-gpg-sign", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    """Built from the source distribution, so that both are tested."""
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "-o", dist, cwd=checkout)
    return next(dist.glob("*.whl"))


def assert_serves_orbit(venv, folder):
    command = [venv / "bin/truetick", "serve", "orbit", "--port", "0"]
    without_node = environment(PATH=str(venv / "bin"))
    with subprocess.Popen(
        command, cwd=folder, env=without_node, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            url = next(filter(None, found))[0]
            page = httpx.get(f"{url}/play/orbit").raise_for_status().text
            files = re.findall(r'(?:src|href)="(/[^"]+)"', page)
            assert {".js", ".css", ".wasm"} <= {Path(file).suffix for file in files}
            for file in files:
                assert httpx.get(url + file, timeout=60).raise_for_status().content
            assert httpx.post(f"{url}/api/auth/guest").json()["access_token"]
        finally:
            server.terminate()


def test_the_wheel_has_the_bundle_and_the_games(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "truetick/static/arcade.json" in names
    assert "truetick/games/orbit/assets/planet.svg" in names
    assert all(name.startswith("truetick") for name in names)
    assert not [name for name in names if "node_modules" in name or "__pycache__" in name]


def test_a_wheel_serves_without_node(wheel, tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", venv)
    run(*pip, "install", "--no-compile", "-c", "constraints.txt", wheel, cwd=ROOT)
    assert_serves_orbit(venv, tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("has_node", [True, False])
def test_pip_installs_from_git(checkout, tmp_path, has_node):
    venv, tools = tmp_path / "venv", tmp_path / "tools"
    run(sys.executable, "-m", "venv", venv, cwd=tmp_path)
    tools.mkdir()
    for program in ("git", "sh", "env"):
        (tools / program).symlink_to(shutil.which(program))
    path = os.environ["PATH"] if has_node else str(tools)
    run(venv / "bin/pip", "install", f"git+{checkout.as_uri()}", cwd=tmp_path, PATH=path)
    assert_serves_orbit(venv, tmp_path)


def test_no_lock_file_names_a_download_address():
    for name in run("git", "ls-files", "*package-lock.json", "constraints.txt", cwd=ROOT).split():
        assert not re.search(r'"resolved"|index-url|@ http', (ROOT / name).read_text()), name
