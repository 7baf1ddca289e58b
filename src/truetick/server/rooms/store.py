"""The transactions that keep rooms at rest. Each write names the epoch that its node holds."""

import json
import secrets
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, select

from truetick.net.checkpoint import Checkpoint, SeatRecord
from truetick.server.errors import ApiError
from truetick.server.games.library import Game
from truetick.server.ids import new_id, now
from truetick.server.progress import effects, leases, profiles
from truetick.server.rooms.tables import room_logs, rooms, whereabouts
from truetick.sim.simulation import Effect

FORMAT = 1
NOBODY = ""
"""The owner of a room that was handed over, and that no node has picked up yet."""
RESTING = "resting"
"""The owner of an endless room with nobody in it."""

_HEAD = [column for column in rooms.c if column.name not in ("tick", "image", "roster")]
_OURS = (rooms.c.id == bindparam("room")) & (rooms.c.epoch == bindparam("held"))
_UPDATE = rooms.update().where(_OURS)
_ADD_LOG = room_logs.insert()


class Fenced(ApiError):
    """Another node has taken the room over."""

    def __init__(self) -> None:
        super().__init__(409, "moved", "The room is moving to another server.")


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    game: str
    code: str
    build: str
    seed: int
    options: dict[str, Any]
    public: bool
    node: str
    epoch: int


@dataclass(frozen=True)
class Standing:
    """Where a player was last: the room that has their lease, and the zone that they belong in."""

    room: Record | None
    session: str | None
    zone: str | None


def by_code(connection: Connection, game: str, code: str) -> Record | None:
    return next(iter(_find(connection, rooms.c.game == game, rooms.c.code == code)), None)


def resting(connection: Connection, game: Game) -> list[Record]:
    found = _find(connection, rooms.c.node == RESTING, rooms.c.game == game.name, rooms.c.public)
    return [record for record in found if record.build == game.id]


def orphans(connection: Connection, alive: set[str], before: int) -> list[Record]:
    return _find(connection, rooms.c.node.not_in({*alive, RESTING}), rooms.c.updated < before)


def standing(connection: Connection, game: str, account: str) -> Standing:
    profile = profiles.load(connection, game, account)
    held = _find(connection, rooms.c.id == profile.lease) if profile.lease else []
    zone = connection.scalar(select(whereabouts.c.zone).where(_whose(game, account)))
    return Standing(next(iter(held), None), profile.lease_session, zone)


def create(
    connection: Connection, game: Game, code: str, options: dict[str, Any], public: bool, node: str
) -> Record | None:
    """None if another room has that code."""
    if by_code(connection, game.name, code):
        return None
    seed = secrets.randbits(32)
    record = Record(new_id(), game.name, code, game.id, seed, options, public, node, 1)
    row = asdict(record)
    row["setup"] = json.dumps({"seed": row.pop("seed"), "options": row.pop("options")})
    connection.execute(rooms.insert(), row | _state(Checkpoint()) | {"updated": now()})
    return record


def take_over(connection: Connection, record: Record, node: str) -> tuple[Record, Checkpoint]:
    """Raises Fenced if the room has changed hands since `record` was read."""
    _write(connection, record, node=node, epoch=record.epoch + 1)
    state = select(rooms.c.tick, rooms.c.image, rooms.c.roster).where(rooms.c.id == record.id)
    tick, image, text = connection.execute(state).one()
    roster = json.loads(text)
    if roster["format"] != FORMAT:
        raise ApiError(409, "gone", "A later version of Truetick stored this room.")
    seats, occupants = ([SeatRecord(*seat) for seat in roster[k]] for k in ("seats", "occupants"))
    taken = replace(record, node=node, epoch=record.epoch + 1)
    return taken, Checkpoint(tick, image, seats, occupants)


def sit(
    connection: Connection, record: Record, game: Game, account: str, session: str, insist: bool
) -> dict[str, Any]:
    """Gives the room a player's lease, and gives their profile for its rules."""
    _write(connection, record)
    return leases.take(connection, game, account, session, record.id, take_over=insist)


def save(
    connection: Connection,
    record: Record,
    game: Game,
    checkpoint: Checkpoint,
    since: int,
    again: bool = True,
) -> list[str]:
    """Stores what happened from tick `since` on. Gives the accounts whose lease is lost.

    With `again`, an earlier try may have been committed, although its answer was lost.
    """
    _write(connection, record, **_state(checkpoint))
    if checkpoint.log and not game.manifest["endless"]:
        if again:
            this = (room_logs.c.room == record.id) & (room_logs.c.tick == since)
            connection.execute(room_logs.delete().where(this))
        connection.execute(_ADD_LOG, {"room": record.id, "tick": since, "log": checkpoint.log})
    by_player: dict[tuple[str, int], list[Effect]] = defaultdict(list)
    for effect in checkpoint.effects:
        by_player[effect.player, effect.seat].append(effect)
    lost = [
        account
        for (account, seat), theirs in sorted(by_player.items())
        if effects.apply(connection, game, record.id, seat, account, theirs).lease_lost
    ]
    for seat in checkpoint.departed:
        dismiss(connection, record, seat)
    return lost


def dismiss(connection: Connection, record: Record, seat: SeatRecord) -> None:
    """A player who no longer has the lease does not move, since their save was not kept."""
    if not seat.account or leases.holder(connection, record.game, seat.account) != record.id:
        return
    leases.release(connection, record.game, seat.account, record.id)
    if seat.destination is not None:
        connection.execute(whereabouts.delete().where(_whose(record.game, seat.account)))
        row = {"account": seat.account, "game": record.game, "zone": seat.destination}
        connection.execute(whereabouts.insert(), row)


def disown(connection: Connection, record: Record, owner: str) -> None:
    _write(connection, record, node=owner, epoch=record.epoch + 1)


def whole_log(connection: Connection, record: Record) -> bytes:
    parts = select(room_logs.c.log).where(room_logs.c.room == record.id).order_by(room_logs.c.tick)
    return b"".join(connection.scalars(parts))


def delete(connection: Connection, record: Record) -> None:
    connection.execute(rooms.delete().where(_OURS), {"room": record.id, "held": record.epoch})


def delete_resting(connection: Connection, before: int) -> None:
    connection.execute(rooms.delete().where(rooms.c.node == RESTING, rooms.c.updated < before))


def _write(connection: Connection, record: Record, **values: Any) -> None:
    fence = {"room": record.id, "held": record.epoch, "updated": now()}
    if not connection.execute(_UPDATE, fence | values).rowcount:
        raise Fenced


def _state(checkpoint: Checkpoint) -> dict[str, Any]:
    roster = {"format": FORMAT, "seats": checkpoint.seats, "occupants": checkpoint.occupants}
    return {"tick": checkpoint.tick, "image": checkpoint.packed_image, "roster": json.dumps(roster)}


def _whose(game: str, account: str) -> ColumnElement[bool]:
    return (whereabouts.c.game == game) & (whereabouts.c.account == account)


def _find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Record]:
    records = []
    for row in connection.execute(select(*_HEAD).where(*conditions)).mappings():
        fields = {name: value for name, value in row.items() if name not in ("setup", "updated")}
        records.append(Record(**fields, **json.loads(row["setup"])))
    return records
