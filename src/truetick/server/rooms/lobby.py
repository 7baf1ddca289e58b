"""Turns a hello into a place in a room: by code, in a new room, or by quick match."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from truetick.net.protocol import VERSION
from truetick.server import limits
from truetick.server.accounts import sign_outs
from truetick.server.accounts.tokens import authenticate
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.rooms import store
from truetick.server.rooms.connection import Connection, Hello
from truetick.server.rooms.door import Intent, Request, gone, stale_build
from truetick.server.rooms.hosting import Hosting

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
"""No vowels, so no words, and none that are easy to mix up."""
CODE_LENGTH = 6
MOST_TRIES = 8
_ELSEWHERE = {"full", "no_seat", "old_room", "other_zone", "too_late"}

log = logging.getLogger("truetick.rooms")


class Lobby:
    def __init__(self, hosting: Hosting) -> None:
        self.hosting = hosting
        self._node = hosting.node
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def greet(self, connection: Connection, hello: Hello, address: str) -> None:
        try:
            await self._greet(connection, hello, address)
        except ApiError as error:
            connection.close(error.code, error.message)
        except Exception:
            log.exception("A player could not be let in")
            connection.close("failed", "The server hit an error. Try again.")

    async def _greet(self, connection: Connection, hello: Hello, address: str) -> None:
        node = self._node
        await node.limits.check(limits.SOCKETS, address)
        if hello.protocol != VERSION:
            raise stale_build()
        caller = await authenticate(node, hello.token)
        game = node.games.current(hello.game)
        if game.manifest["seats"][1] < 2 and not game.manifest["unpredictable"]:
            raise ApiError(422, "solo_game", "This game is for one player, so it has no rooms.")

        sign_out = partial(connection.close, "signed_out", "This device has been signed out.")
        unsubscribe = await sign_outs.watch(node, caller, sign_out)
        if connection.closed:
            unsubscribe()
            return
        connection.on_close = unsubscribe
        stripped = hello.model_copy(update={"token": ""})
        request = Request(hello=stripped, account=caller.id, session=caller.session)
        await Search(self, game, request, connection, address).run()

    def queue(self, game: Game, options: dict[str, Any]) -> asyncio.Lock:
        """Those who want the same match go one at a time, so a crowd fills rooms in turn."""
        return self._queues.setdefault(game.name + json.dumps(options), asyncio.Lock())


class Search:
    """One visitor's way to a room."""

    def __init__(
        self, lobby: Lobby, game: Game, request: Request, connection: Connection, address: str
    ) -> None:
        self._lobby = lobby
        self._hosting = lobby.hosting
        self._node = lobby.hosting.node
        self._game = game
        self._request = request
        self._hello = request.hello
        self._connection = connection
        self._address = address

    async def run(self) -> None:
        hello, zones = self._hello, self._game.manifest["zones"]
        if (hello.mode == "code" or hello.watch) and hello.code is None:
            raise ApiError(422, "bad_code", "A room's code is 1 to 16 letters or digits.")
        if hello.match is not None or hello.watch:
            await self._come_back()
            return
        options = self._game.check_options({} if zones else hello.options)
        if (hello.mode == "quick" or zones) and await self._resume(options):
            return
        if zones:
            standing = await self._standing()
            zone = standing.zone if standing.zone in zones else zones[0]
            self._request.zone = options["zone"] = zone
        if hello.mode == "create":
            await self._open(options, public=False)
        elif hello.mode == "quick":
            await self._quick_match(options)
        elif not zones:
            await self._by_code(options)
        elif not await _unless_elsewhere(self._by_code(options)):
            await self._quick_match(options)

    async def _come_back(self) -> None:
        # A zone is entered only through the lobby, which knows where the player belongs.
        seated = self._game.manifest["zones"] and not self._hello.watch
        try:
            if await self._enter(self._hello.code or "", "return" if seated else "any"):
                return
        except ApiError as error:
            raise (gone() if error.code == "no_seat" else error) from None
        if self._hello.match is None:
            raise ApiError(404, "no_room", "No room has that code. Check it, or start one.")
        raise gone()

    async def _resume(self, options: dict[str, Any]) -> bool:
        """Go back to a seat that is still held. One in another zone's room is given up first."""
        hello, standing = self._hello, await self._standing()
        room = standing.room
        if room is None:
            return False
        if not self._game.manifest["zones"]:
            same = room.options == options
            return same and await _unless_elsewhere(self._enter(room.code, "return"))
        if hello.mode == "quick" or hello.code == room.code:
            return await _unless_elsewhere(self._enter(room.code, "return"))
        if hello.take_over or standing.session == self._request.session:
            await _unless_elsewhere(self._enter(room.code, "vacate"))
        return False

    async def _by_code(self, options: dict[str, Any]) -> bool:
        code = self._hello.code or ""
        if not await self._enter(code, "any"):
            await self._create(code, options, public=False)
            if not await self._enter(code, "any"):
                raise store.Fenced
        return True

    async def _quick_match(self, options: dict[str, Any]) -> None:
        if self._hello.build != self._game.build.id:
            raise stale_build()
        async with self._lobby.queue(self._game, options):
            if self._connection.closed:
                return
            for code in (await self._candidates(options))[:MOST_TRIES]:
                if await _unless_elsewhere(self._enter(code, "seat"), "moved"):
                    return
            await self._open(options, public=True)

    async def _candidates(self, options: dict[str, Any]) -> list[str]:
        game = self._game
        listings = await self._hosting.directory.listings(game.name, game.build.id)
        codes = [listing.code for listing in listings if listing.options == options]
        if game.manifest["endless"]:
            resting = await self._node.db.read(store.resting, game)
            codes += [record.code for record in resting if record.options == options]
        return codes

    async def _open(self, options: dict[str, Any], public: bool) -> None:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if await self._create(code, options, public):
                break
        if not await self._enter(code, "seat"):
            raise store.Fenced

    async def _create(self, code: str, options: dict[str, Any], public: bool) -> bool:
        if self._hello.build != self._game.build.id:
            raise stale_build()
        await self._node.limits.check(limits.ROOMS, self._address)
        return await self._hosting.create(self._game, code, options, public)

    async def _enter(self, code: str, intent: Intent) -> bool:
        request = self._request.model_copy(update={"code": code, "intent": intent})
        return await self._hosting.enter(request, self._connection)

    async def _standing(self) -> store.Standing:
        return await self._node.db.read(store.standing, self._game.name, self._request.account)


async def _unless_elsewhere(attempt: Awaitable[bool], *also: str) -> bool:
    """False if the room says that the visitor should try another."""
    try:
        return await attempt
    except ApiError as error:
        if error.code in _ELSEWHERE or error.code in also:
            return False
        raise
