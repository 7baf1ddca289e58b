"""Sockets that flood, never read, never speak or talk nonsense cost other players nothing."""

import json
import random
import socket

import pytest
from websockets.frames import Frame, Opcode

from tests.net.orders import TALLY
from tests.rooms.visitor import PATIENCE, open_socket
from tests.server.harness import Server
from truetick.net.protocol import PING
from truetick.server.rooms.connection import MAX_SPARE_FRAMES

UPGRADE = (
    b"GET /ws/rooms HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
IMPATIENT = """
from truetick.server.rooms import connection
connection.CLOGGED_SECONDS = connection.HELLO_SECONDS = 2
connection.GOODBYE_SECONDS = connection.MAX_SPARE_FRAMES = 1e6
"""
ODDITIES = [None, True, -1, 1e308, 10**30, "", "\0", "é" * 200, "\ud800", [], [[]], {}, {"a": {}}]


def frame(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def read_until(raw, text):
    seen = b""
    while text not in seen:
        received = raw.recv(65536)
        assert received, seen
        seen = seen[-100:] + received


def raw_player(player, code):
    """A seated player's bare socket, whose buffers are so small that they soon fill."""
    raw = socket.socket()
    raw.settimeout(PATIENCE)
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    raw.connect(("127.0.0.1", player.server.port))
    raw.sendall(UPGRADE)
    read_until(raw, b"\r\n\r\n")
    raw.sendall(frame(Opcode.TEXT, json.dumps(player.hello(code)).encode()))
    read_until(raw, b'"joined"')
    return raw


@pytest.mark.parametrize(
    "flood",
    [
        frame(Opcode.BINARY, bytes([PING, 0])) * 20_000,
        frame(Opcode.PING, b"") * 3 * MAX_SPARE_FRAMES,
        frame(Opcode.PONG, b"") * 3 * MAX_SPARE_FRAMES,
        frame(Opcode.BINARY, b"", False) + frame(Opcode.CONT, b"", False) * 3 * MAX_SPARE_FRAMES,
        frame(Opcode.TEXT, b'{"type": "add_bot"}') * 1000,
    ],
    ids=["messages", "pings", "pongs", "fragments", "orders"],
)
def test_a_flood_is_told_why_it_is_closed(visitor, flood):
    ann = visitor().join(mode="create")
    with raw_player(visitor(), ann.code) as raw:
        raw.sendall(flood)
        read_until(raw, b'"code":"flooding"')
    assert ann.send("add", 1).scores == [1, 0]


def test_pings_up_to_the_limit_are_answered(visitor):
    with raw_player(visitor(), "PINGS") as raw:
        raw.sendall(frame(Opcode.PING, b"") * (MAX_SPARE_FRAMES - 1) + frame(Opcode.PING, b"last"))
        read_until(raw, b"\x8a\4last")


def test_a_client_that_never_reads_or_never_says_hello_is_closed_alone(visitor, tmp_path):
    with Server(tmp_path, TALLY, prelude=IMPATIENT) as server, open_socket(server.url) as mute:
        ann = visitor(server=server).join(mode="create")
        with raw_player(visitor(server=server), ann.code) as raw:
            ann.until(lambda: len(ann.notices["roster"]["seats"]) == 2)
            raw.sendall(frame(Opcode.PING, bytes(125)) * 10_000)
            ann.until(lambda: not ann.notices["roster"]["seats"][1]["connected"])
            assert ann.send("add", 1).scores == [1, 0]
            read_until(raw, b'"code":"slow"')
        assert json.loads(mute.recv(PATIENCE))["code"] == "silent"


def test_no_hello_makes_the_server_fail(visitor, rooms_server):
    player, chance = visitor(), random.Random(1)
    fields = [*player.hello(), "match", "watch", "options", "take_over"]
    for field in fields:
        for value in [*ODDITIES, {"mode": chance.choice(ODDITIES)}]:
            with open_socket(rooms_server.url) as one:
                one.send(json.dumps(player.hello("ODD") | {field: value}))
                answer = json.loads(one.recv(PATIENCE))
                assert answer["type"] == "joined" or answer["reason"]
                assert answer["code"] != "failed", (field, value)
