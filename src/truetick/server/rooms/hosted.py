"""Drives one room on this node: its timer, its notices, its checkpoints, and its end."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from truetick.net.checkpoint import Checkpoint
from truetick.net.room import Room, Terms
from truetick.server.bus import BusError
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.rooms import ending, reports, store
from truetick.server.rooms.alarms import phase
from truetick.server.rooms.connection import notice
from truetick.server.rooms.directory import LISTING_SECONDS, Listing
from truetick.server.rooms.relay import MOVED
from truetick.sim.simulation import Simulation

if TYPE_CHECKING:
    from truetick.server.rooms.hosting import Hosting

DEADLINE = 1.0
"""The seconds that a batch of ticks may take. Every room of the process waits meanwhile."""
RETRY_SECONDS = 1.0
LEASE_LOST = "You are playing this game somewhere else now."

log = logging.getLogger("truetick.rooms")


class HostedRoom:
    def __init__(
        self, host: "Hosting", game: Game, record: store.Record, stored: Checkpoint
    ) -> None:
        self.node = node = host.node
        self.game = game
        self.record = record
        self.door = asyncio.Lock()
        """Held while a visitor is let in, so that seats are given out one at a time."""
        self.visitors = 0
        """How many are at the door. The room is not freed under them."""
        self.gone = False
        self.roster = ""

        now = time.monotonic()
        manifest = game.manifest
        hold = node.settings.seat_hold_seconds
        rate, seats = manifest["tick_rate"], tuple(manifest["seats"])
        endless, offset = manifest["endless"], phase(len(host.rooms))
        terms = Terms(rate, seats, endless, hold, offset, time.thread_time, host.may_trace)
        # Nothing in the room refers back here, so its game's memory is freed as soon as it ends.
        setup = {"options": record.options, "players": [], "room": True}
        start = partial(Simulation, game.build, record.seed, setup, deadline=DEADLINE)
        self.room = Room(terms, start, stored, now)
        self._host = host
        self._stored_tick = stored.tick
        self._in_doubt = False
        self._next_store = now + node.settings.checkpoint_seconds
        self._next_listing = now
        self._storing: asyncio.Task[None] | None = None
        # Whoever opened the room has this long to come to the door.
        self.wakes_at = now + 1.0
        host.alarms.set(self, self.wakes_at)

    @property
    def listing(self) -> Listing:
        players = sum(bool(seat.account) for seat in self.room.seating.seats.values())
        capacity = self.room.seating.capacity
        record = self.record
        return Listing(code=record.code, players=players, capacity=capacity, options=record.options)

    # Time

    def reschedule(self) -> None:
        """Call this after anything that may have brought `room.due` forward."""
        if self.room.due < self.wakes_at:
            self._host.alarms.set(self, self.room.due)

    def wake(self) -> None:
        if self.gone:
            return
        room, now = self.room, time.monotonic()
        try:
            room.advance(now)
        except Exception:
            log.exception("Room %s failed", self.record.code)
            self.abandon()
            return
        if room.changed or now >= self._next_listing:
            self._announce(now)
        while room.desyncs:
            self.node.spawn(reports.desync(self.node, self.record, room.desyncs.pop()))
        if self._storing is None:
            if room.over or (not self.visitors and room.is_empty):
                room.over = True
                self._storing = self.node.spawn(self._end(now))
            elif now >= self._next_store or room.seating.departed:
                self._storing = self.node.spawn(self._store(now))
        self._host.alarms.set(self, now + RETRY_SECONDS / 10 if room.over else room.due)

    def _announce(self, now: float) -> None:
        room = self.room
        room.changed = False
        staying = sorted(room.seating.staying(), key=lambda seat: seat.number)
        seats = [
            {"seat": s.number, "name": s.name, "connected": not s.dropped, "bot": not s.account}
            for s in staying
        ]
        needed = 0 if room.begun else room.terms.seats[0] - len(staying)
        roster = notice("roster", seats=seats, spectators=room.spectators, needed=needed)
        if roster != self.roster:
            self.roster = roster
            for member in room.members:
                member.link.tell(roster)
        self._next_listing = now + LISTING_SECONDS / 3
        if self.record.public:
            self.node.spawn(self.advertise())

    async def advertise(self) -> None:
        place = self.record.game, self.game.build.id
        with suppress(BusError):  # It is offered again soon, and expires by itself.
            if self.room.over or self.room.seating.vacancy() is None:
                await self._host.directory.withdraw(*place, self.record.code)
            else:
                await self._host.directory.offer(*place, self.listing)

    # Checkpoints

    async def _store(self, now: float) -> None:
        self._next_store = now + self.node.settings.checkpoint_seconds
        try:
            await self._save()
        except store.Fenced:
            self.abandon()
        except ApiError:  # The database is away. Play goes on, and the next one covers it.
            self._next_store = now
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("Room %s could not be stored", self.record.code)
            self.abandon()
        finally:
            self._storing = None

    async def _save(self) -> None:
        room = self.room
        if room.timeline.sealed == self._stored_tick and not room.seating.departed:
            return
        checkpoint = room.checkpoint(time.monotonic())
        if room.failure is not None:
            return
        again, self._in_doubt = self._in_doubt, True
        lost = await self.node.db.write(
            store.save, self.record, self.game, checkpoint, self._stored_tick, again
        )
        self._in_doubt = False
        room.stored(checkpoint)
        self._stored_tick = checkpoint.tick
        for account in lost if room.terms.endless else ():
            if seat := room.seating.find(account):
                room.release(seat, "replaced", LEASE_LOST, time.monotonic())

    async def hand_over(self) -> None:
        """Stop, and store every sealed tick for whichever node the players reach next."""
        room = self.room
        ended, room.over = room.over, True
        self.gone = True
        try:
            if self._storing is not None:
                await self._storing
            if ended:
                await self._end(time.monotonic())
            else:
                await self._save()
                await self.node.db.write(store.disown, self.record, store.NOBODY)
        except ApiError as error:
            log.warning("Room %s keeps its last checkpoint: %s", self.record.code, error.code)
        finally:
            self.abandon()

    # The end

    async def _end(self, now: float) -> None:
        room = self.room
        try:
            unfinished = room.begun and room.failure is None and not room.referee.finished
            if room.terms.endless and unfinished:
                await self._save()
                await self.node.db.write(store.disown, self.record, store.RESTING)
            else:
                results = await ending.conclude(
                    self.node, self.game, self.record, room, self._stored_tick, now
                )
                for member in room.members:
                    member.link.tell(notice("results", results=results))
                room.close("finished", "The match is over.")
        except store.Fenced:
            pass
        except ApiError:
            await asyncio.sleep(RETRY_SECONDS)
            return
        except Exception:
            log.exception("Room %s could not be ended", self.record.code)
        finally:
            self._storing = None
        self.abandon()

    def abandon(self) -> None:
        """Let go of the room without writing anything. Its players look for it again."""
        self.gone = True
        self.room.close(*MOVED)
        self._host.forget(self)
        if self.record.public:
            self.node.spawn(self.advertise())
