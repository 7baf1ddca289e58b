"""The test games, and their commands as bytes."""

from pathlib import Path

from truetick.sim.pieces import command_payload

TALLY = Path(__file__).with_name("games") / "tally"
REALM = Path(__file__).with_name("games") / "realm"


def order(build, name, *arguments):
    commands = build.manifest["commands"]
    index = [command["name"] for command in commands].index(name)
    return command_payload(index, commands[index]["unpredictable"], arguments)
