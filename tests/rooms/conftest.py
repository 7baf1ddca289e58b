import pytest

from tests.net.orders import REALM, TALLY
from tests.rooms.visitor import Visitor
from tests.server.harness import Server
from truetick.sim.build import build_game


@pytest.fixture(scope="session")
def rooms_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), TALLY, REALM) as server:
        yield server


@pytest.fixture
def visitor(request):
    """Makes visitors, by default of Tally on the shared server, and closes their sockets."""
    made = []

    def make(game=TALLY, server=None, http=None):
        server = server or request.getfixturevalue("rooms_server")
        made.append(Visitor(server, build_game(game), http))
        return made[-1]

    yield make
    for one in made:
        if one.socket is not None:
            one.socket.close()
