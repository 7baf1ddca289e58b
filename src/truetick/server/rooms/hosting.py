"""The rooms that this node hosts, and the way to those that it does not."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from truetick.net.checkpoint import Checkpoint
from truetick.server import ids
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.node import Node
from truetick.server.rooms import door, reports, store
from truetick.server.rooms.alarms import Alarms
from truetick.server.rooms.connection import Visitor
from truetick.server.rooms.directory import BEAT_SECONDS, Directory
from truetick.server.rooms.hosted import HostedRoom
from truetick.server.rooms.relay import Relay, RoomEnd
from truetick.sim.simulation import DeadlineError, ProgramError, StartRefused

TRACE_SECONDS = 2.0
TIDY_SECONDS = 60.0
RESTING_SECONDS = 30 * 24 * 3600


class Hosting:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.directory = Directory(node.bus, node.id)
        self.relay = Relay(node.bus, node.id, self._on_join, self._on_order)
        self.alarms = Alarms()
        self.rooms: dict[tuple[str, str], HostedRoom] = {}
        self._opening: dict[tuple[str, str], asyncio.Event] = {}
        self._reserved = 0
        self._draining = False
        self._next_trace = 0.0

    async def enter(self, request: door.Request, visitor: Visitor, relayed: bool = False) -> bool:
        """Go into the room with the request's code, wherever it is. False if there is none."""
        place = await self._locate(request.hello.game, request.code)
        if isinstance(place, HostedRoom):
            await door.enter(place, request, visitor)
        elif place is not None and not relayed:
            await self.relay.join(place, request.model_dump_json().encode(), visitor)
        else:
            return False
        return True

    async def create(self, game: Game, code: str, options: dict[str, Any], public: bool) -> bool:
        """False if another room has that code."""
        key = game.name, code
        async with self._turn(key):
            if key in self.rooms:
                return False
            with self._reservation():
                write = self.node.db.write
                record = await write(store.create, game, code, options, public, self.node.id)
                if record is not None:
                    await self._host(game, record, Checkpoint())
            return record is not None

    async def _locate(self, game: str, code: str) -> HostedRoom | str | None:
        """The room if it is here, or else its node. A room whose node is dead is brought here."""
        key = game, code
        async with self._turn(key):
            if key in self.rooms:
                return self.rooms[key]
            record = await self.node.db.read(store.by_code, game, code)
            if record is None:
                return None
            owned = record.node not in (store.NOBODY, store.RESTING, self.node.id)
            if owned and await self.directory.is_alive(record.node):
                return record.node
            with self._reservation():
                return await self._take_over(record)

    @asynccontextmanager
    async def _turn(self, key: tuple[str, str]) -> AsyncIterator[None]:
        """One caller at a time for each code, so that no room is opened twice."""
        while key in self._opening:
            await self._opening[key].wait()
        self._opening[key] = asyncio.Event()
        try:
            yield
        finally:
            self._opening.pop(key).set()

    async def _take_over(self, record: store.Record) -> HostedRoom | None:
        games, write = self.node.games, self.node.db.write
        if record.node == store.RESTING and record.build != games.current(record.game).id:
            await write(store.delete, record)  # Its snapshot belongs to a build that nobody has.
            return None
        game = await games.load(record.build)
        taken, checkpoint = await write(store.take_over, record, self.node.id)
        order = json.dumps((record.game, record.code, taken.epoch))
        self.relay.order(record.node, order.encode())
        return await self._host(game, taken, checkpoint)

    async def _host(self, game: Game, record: store.Record, stored: Checkpoint) -> HostedRoom:
        if self._draining:
            raise store.Fenced
        try:
            hosted = HostedRoom(self, game, record, stored)
        except (StartRefused, ProgramError, DeadlineError) as error:
            await self.node.db.write(store.delete, record)
            if isinstance(error, StartRefused):
                raise ApiError(422, "refused", str(error)) from None
            await reports.crash(self.node, record, error, None)
            raise ApiError(409, "crashed", "The game hit an error as it started.") from None
        self.rooms[record.game, record.code] = hosted
        return hosted

    def forget(self, hosted: HostedRoom) -> None:
        key = hosted.record.game, hosted.record.code
        if self.rooms.get(key) is hosted:
            del self.rooms[key]

    def may_trace(self, now: float) -> bool:
        """Anyone can claim a desync, in any number of rooms, and every room waits for a trace."""
        if now < self._next_trace:
            return False
        self._next_trace = now + TRACE_SECONDS
        return True

    @contextmanager
    def _reservation(self) -> Iterator[None]:
        """Counts a room against the node's limit while it is being opened."""
        if self._draining:
            raise store.Fenced
        if len(self.rooms) + self._reserved >= self.node.settings.max_rooms:
            raise ApiError(503, "server_full", "This server has no room left. Try again later.")
        self._reserved += 1
        try:
            yield
        finally:
            self._reserved -= 1

    # Other nodes

    def _on_join(self, end: RoomEnd, request: bytes) -> None:
        self.node.spawn(self._admit_relayed(end, door.Request.model_validate_json(request)))

    async def _admit_relayed(self, end: RoomEnd, request: door.Request) -> None:
        try:
            if not await self.enter(request, end, relayed=True):
                raise store.Fenced
        except ApiError as error:
            end.close(error.code, error.message)

    def _on_order(self, order: bytes) -> None:
        """Another node has taken a room over, as it does when this one seems dead."""
        game, code, epoch = json.loads(order)
        hosted = self.rooms.get((game, code))
        if hosted is not None and hosted.record.epoch < epoch:
            hosted.abandon()

    async def beat(self) -> None:
        while True:
            with suppress(ApiError):
                await self.directory.beat()
                if self.relay.ends:
                    self.relay.keep_only(await self.directory.alive())
            await asyncio.sleep(BEAT_SECONDS)

    async def tidy(self) -> None:
        """Pick up the rooms that no player came back for, so that they end in the usual way."""
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            with suppress(ApiError):
                db, now = self.node.db, ids.now()
                await db.write(store.delete_resting, now - RESTING_SECONDS)
                alive = await self.directory.alive()
                for record in await db.read(store.orphans, alive, now - int(TIDY_SECONDS)):
                    with suppress(ApiError):
                        await self._locate(record.game, record.code)

    async def drain(self) -> None:
        self._draining = True
        await asyncio.gather(*[hosted.hand_over() for hosted in list(self.rooms.values())])
        self.relay.keep_only(set())
        self.relay.flush()
