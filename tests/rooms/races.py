"""Preludes for a server, which make a rare order of events certain."""

# The first player to take seat 1 finds that seat 0 has just ended the match.
END_AS_ONE_SITS = """
from tests.net.orders import TALLY, order
from truetick.engine.frames import COMMAND
from truetick.net.room import Room
from truetick.sim.build import build_game
seat, ends = Room.seat, [order(build_game(TALLY), "end")]
def seat_late(room, number, account, profile, now):
    if number == 1 and ends:
        room.seating.stamp(room.seating.seats[0], COMMAND, ends.pop(), room.timeline.sealed)
    return seat(room, number, account, profile, now)
Room.seat = seat_late
"""


class Gate:
    """Holds up each call of a coroutine function of the server's, while it is shut."""

    def __init__(self, folder, module, function, when="True"):
        self._open, self._reached = folder / "gate-open", folder / "gate-reached"
        self.prelude = f"""
import asyncio, pathlib, {module} as module
held = module.{function}
async def gated(*arguments):
    while {when} and not pathlib.Path({str(self._open)!r}).exists():
        pathlib.Path({str(self._reached)!r}).touch()
        await asyncio.sleep(0.02)
    return await held(*arguments)
module.{function} = gated
"""

    def is_reached(self):
        return self._reached.exists()

    def open(self):
        self._open.touch()
