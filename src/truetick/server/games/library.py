"""The games that this node offers, and older builds, which any node can read from the database."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, select

from truetick.bundle import Bundle
from truetick.server.db.database import Database
from truetick.server.errors import ApiError
from truetick.server.games.tables import build_parts, builds
from truetick.server.ids import now
from truetick.sim.build import Build

OLD_BUILDS_IN_MEMORY = 8
PART_BYTES = 1024 * 1024


class Game:
    """One build of one game, with its declarations indexed by id.

    `id` covers the art and the prices as well as the code. `build.id` covers only the code, and
    is what two hosts must share to agree on a match.
    """

    def __init__(self, build: Build, bundle: Bundle) -> None:
        self.build = build
        self.bundle = bundle
        self.id: str = bundle.id
        self.name: str = build.name
        self.manifest: dict[str, Any] = build.manifest
        self.version = str(self.manifest["rules_version"])
        self.currencies = self._declared("currencies")
        self.items = self._declared("items")
        self.achievements = self._declared("achievements")
        self.boards = self._declared("boards")
        self.default_options = {o["name"]: o["default"] for o in self.manifest["options"]}
        # A game with nothing to spend or save never has to ask about its lease.
        self.needs_lease = bool(self.currencies or self.items or self.manifest["has_save"])

    @classmethod
    def from_stored(cls, program: bytes, files: bytes) -> "Game":
        return cls(Build.from_bytes(program), Bundle.from_bytes(files))

    def to_stored(self) -> tuple[bytes, bytes]:
        return self.build.to_bytes(), self.bundle.to_bytes()

    def check_options(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Every option's value, with the defaults filled in. Raises ApiError 422."""
        declared = {option["name"]: option["values"] for option in self.manifest["options"]}
        options = dict(self.default_options)
        for name, value in chosen.items():
            if name not in declared:
                known = ", ".join(declared) or "none"
                message = f"There is no option {name[:50]!r}. This game has: {known}."
                raise ApiError(422, "bad_options", message)
            if value not in declared[name]:
                known = ", ".join(map(repr, declared[name]))
                raise ApiError(422, "bad_options", f"The option {name} must be one of: {known}.")
            options[name] = declared[name][declared[name].index(value)]
        return options

    def name_of(self, asset: str) -> str:
        return str((self.currencies.get(asset) or self.items.get(asset, {})).get("name", asset))

    def is_unlock(self, asset: str) -> bool:
        return bool(self.items.get(asset, {}).get("kind") == "unlock")

    def _declared(self, kind: str) -> dict[str, dict[str, Any]]:
        return {declaration["id"]: declaration for declaration in self.manifest[kind]}


def base_url(game_id: str) -> str:
    return f"/builds/{game_id}/"


class Library:
    def __init__(self, db: Database, games: Sequence[Game]) -> None:
        self._db = db
        self._by_name = {game.name: game for game in games}
        self._by_id = {game.id: game for game in games}
        self._older: OrderedDict[str, Game] = OrderedDict()

    def __iter__(self) -> Iterator[Game]:
        return iter(self._by_name.values())

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def current(self, name: str) -> Game:
        if name not in self._by_name:
            known = ", ".join(self._by_name)
            raise ApiError(404, "no_such_game", f"There is no such game. This arcade has: {known}.")
        return self._by_name[name]

    async def load(self, game_id: str) -> Game:
        """Any build that is still stored, by its `Game.id`."""
        if game_id in self._by_id:
            return self._by_id[game_id]
        if game_id not in self._older:
            stored = await self._db.read(read_stored, game_id)
            game = await asyncio.to_thread(Game.from_stored, *stored)
            self._older.setdefault(game_id, game)
            if len(self._older) > OLD_BUILDS_IN_MEMORY:
                self._older.popitem(last=False)
        self._older.move_to_end(game_id)
        return self._older[game_id]

    def offer(self, game: Game) -> None:
        """Makes this the current build of its game, as `truetick dev` does on each save."""
        self._by_name[game.name] = self._by_id[game.id] = game

    async def store(self) -> None:
        """Puts this node's builds in the database, or marks them as still in use."""
        for game in self:
            if not await self._db.write(_touch, game):
                # Zipping takes seconds for a large game, and an idle transaction would be ended.
                await self._db.write(_store, game, *await asyncio.to_thread(game.to_stored))


def read_stored(connection: Connection, game_id: str) -> tuple[bytes, bytes]:
    """What `Game.from_stored` takes."""
    parts = select(build_parts.c.data).filter_by(build=game_id).order_by(build_parts.c.number)
    files = b"".join(connection.scalars(parts))
    program = connection.scalar(select(builds.c.program).filter_by(id=game_id))
    if not (program and files):
        raise ApiError(404, "no_such_build", "That build is gone. Reload the page.")
    return program, files


def _touch(connection: Connection, game: Game) -> bool:
    touch = builds.update().where(builds.c.id == game.id).values(last_served=now())
    return connection.execute(touch).rowcount > 0


def _store(connection: Connection, game: Game, program: bytes, files: bytes) -> None:
    if _touch(connection, game):  # Another node was quicker.
        return
    row = {"id": game.id, "game": game.name, "wasm_id": game.build.id, "last_served": now()}
    connection.execute(builds.insert(), row | {"program": program})
    for number, start in enumerate(range(0, len(files), PART_BYTES)):
        part = {"build": game.id, "number": number, "data": files[start : start + PART_BYTES]}
        connection.execute(build_parts.insert(), part)
