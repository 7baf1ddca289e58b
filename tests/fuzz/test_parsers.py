"""Each parser that we wrote gives a result or its own error, whatever the bytes.

A room's side of the socket is in tests/net/test_intake.py, and HTTP in tests/server/test_http.py.
"""

import base64
import gzip
import json
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from tests.fuzz.mutations import efforts, mutations
from tests.net.network import World
from truetick.bundle.pack import make_pack
from truetick.net.build import client_module
from truetick.net.client import Client
from truetick.sim.build import build_game
from truetick.sim.instance import Executable, Instance, ProgramError
from truetick.sim.replay import Replay, ReplayError
from truetick.sim.simulation import Simulation
from truetick.sim.verify import verify_replay
from truetick.testing import Match

BAZAAR = Path(__file__).with_name("bazaar")
WEB = Path(__file__).parents[2] / "web"
STUCK_SECONDS = 60

UNPACKER = """
import { readFileSync } from "node:fs";
import { Assets } from "./player/assets.ts";
const outcome = (text) =>
  Assets.unpack(Uint8Array.from(Buffer.from(text, "base64")).buffer).then(
    () => "opened",
    (error) => error.message.replace(/(cannot open the asset).*/s, "$1"),
  );
Promise.all(JSON.parse(readFileSync(0)).map(outcome)).then((all) => {
  console.log(JSON.stringify(all));
});
"""


@pytest.fixture(scope="module")
def match():
    match = Match(BAZAAR, seed=1)
    stall, ware = match.game.stalls[1], match.game.stalls[0].ware
    for step in range(3):
        match.hold(0, *["fire", "left"][:step])
        match.axis(0, "steer", step / 3)
        match.point(0, 40 * step, 25.5, down=step == 1)
        match.motion(0, (0, step, 9.8), (1, 0, step))
        match.send(0, "cry", "Zoë 🐉", True)
        match.send(0, "stock", stall, ware, 2.5)
        match.send(0, "visit", (step, -300))
        match.advance(2)
    assert not match.refusals
    return match


def verdict_on(build, replay, ticket):
    """The tick and the scores, or the code of a refusal."""
    try:
        verdict = verify_replay(build, replay(), ticket, STUCK_SECONDS)
    except ReplayError as error:
        return error.code
    return verdict.tick, *verdict.scores


@efforts
def test_a_replay_file(match, effort):
    """As `truetick verify` reads one: the ticket inside is anybody's too."""
    body = gzip.decompress(match.replay())
    files = [*mutations([match.replay()], 100 * effort)]
    files += map(gzip.compress, mutations([body], 900 * effort))
    found = {verdict_on(match.build, partial(Replay.from_bytes, file), None) for file in files}
    assert {"malformed", "wrong_build", (match.tick, *match.scores)} <= found


@efforts
def test_a_replays_inputs_mean_the_same_to_the_module_and_to_python(match, effort):
    real, python = Replay.from_bytes(match.replay()), build_game(BAZAAR, "python")
    found = set()
    for number, log in enumerate(mutations([real.log], 400 * effort)):
        verdict = verdict_on(
            match.build, partial(Replay, real.ticket, real.ticks, log), real.ticket
        )
        found.add(verdict)
        if number % 100 == 0:
            ticket = real.ticket | {"build": python.id}
            assert verdict_on(python, partial(Replay, ticket, real.ticks, log), ticket) == verdict
    assert "malformed" in found and "crashed" not in found
    assert len(found) > 2


@efforts
def test_a_snapshot_that_a_client_gives_as_evidence(match, effort):
    found = Counter()
    for image in mutations([match.simulation.image()], 300 * effort):
        try:
            found[type(match.simulation.difference(image))] += 1
        except ValueError:
            found[ValueError] += 1
    assert found[str] and found[ValueError]


@efforts
def test_a_snapshot_that_the_module_loads(match, effort):
    """Only the server's snapshots are loaded, but a damaged one must stop that match alone."""
    found = Counter()
    for image in mutations([match.simulation.image()], 200 * effort):
        simulation = Simulation(match.build, 1, {"room": True}, STUCK_SECONDS)
        try:
            simulation.load(image)
            found["loaded"] += 1
        except ProgramError as error:
            found[error.kind] += 1
    assert found["loaded"] and found["ValueError"]


@efforts
def test_a_rooms_messages_mean_the_same_to_the_client_module_and_to_python(match, effort):
    world, heard = World(partial(Simulation, match.build, 1, {"room": True}), 1, 60, (1, 2)), []
    device = world.add(busy=10)
    receive = device.peer.receive
    device.peer.receive = lambda message, now: (heard.append(message), receive(message, now))
    world.run(2)
    executable, found = Executable(client_module()), Counter()
    for message in mutations([message[:60] for message in heard], 300 * effort):
        module, client = Instance(executable, 0, deadline=STUCK_SECONDS), Client()
        try:
            client.receive(heard[0], 0.0)
            client.receive(message, 1.0)
            expected = None
        except (ValueError, ZeroDivisionError) as error:
            expected = type(error).__name__
        try:
            module.call("receive", heard[0], 0.0)
            module.call("receive", message, 1.0)
            raised = None
        except ProgramError as error:
            raised = error.kind
        assert raised == expected, message
        found[raised] += 1
    assert found[None] and found["Malformed"]


@efforts
def test_an_asset_pack(effort, tmp_path):
    pack = make_pack({"hum.wav": b"RIFF" * 9, "zoë/step.mp3": b"ID3", "empty.ogg": b""})
    packs = [base64.b64encode(it).decode() for it in (pack, *mutations([pack], 500 * effort))]
    script = tmp_path / "unpack.cjs"
    esbuild = [WEB / "node_modules/.bin/esbuild", "--bundle", "--platform=node"]
    script.write_text(subprocess.check_output(esbuild, input=UNPACKER, cwd=WEB, text=True))
    found = json.loads(subprocess.check_output(["node", script], input=json.dumps(packs).encode()))
    assert found[0] == "opened"
    unreadable = "This browser cannot open the asset"
    assert set(found) - {unreadable} == {"opened", "The game's asset pack is damaged."}
