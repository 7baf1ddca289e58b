import textwrap

import pytest


@pytest.fixture(params=["wasm", "python"])
def engine(request):
    return request.param


@pytest.fixture
def write_game(tmp_path):
    """Writes game.py, with the usual imports, and any other modules by name."""

    def write(source, **others):
        folder = tmp_path / "my gàme"
        folder.mkdir(exist_ok=True)
        header = "import random\nfrom truetick import Game, Player, Refused, command\n"
        (folder / "game.py").write_text(header + textwrap.dedent(source))
        for name, text in others.items():
            (folder / f"{name}.py").write_text(textwrap.dedent(text))
        return folder

    return write
