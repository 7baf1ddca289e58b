import importlib

import pytest

from truetick.engine.ui import wire


@pytest.fixture(autouse=True)
def new_view():
    """The wire's state is global, as a view has its instance to itself."""
    importlib.reload(wire)
