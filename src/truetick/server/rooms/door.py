"""Lets a visitor into a room on this node, and passes on what they send."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from truetick.net import intake
from truetick.net.members import Member, Seat, Violation
from truetick.net.room import MAX_SPECTATORS, TOO_LATE
from truetick.server.errors import ApiError
from truetick.server.rooms import store
from truetick.server.rooms.connection import Hello, Visitor, notice
from truetick.server.rooms.hosted import HostedRoom

LEAVING_SECONDS = 4.0

Intent = Literal["any", "seat", "return", "vacate"]
"""Sit or else watch; sit; sit only in a seat that is already mine; give up that seat."""


class Request(BaseModel):
    """A visitor whose token has been checked. It goes as JSON to a room on another node."""

    hello: Hello
    account: str
    session: str
    code: str = ""
    intent: Intent = "any"
    zone: str | None = None


async def enter(hosted: HostedRoom, request: Request, visitor: Visitor) -> None:
    """Raises ApiError, and leaves the visitor free to try another room."""
    hosted.visitors += 1
    try:
        await _clear_seat(hosted, request)
        async with hosted.door:
            seat = None if request.hello.watch else await _find_seat(hosted, request)
            _check(hosted, request)
            if seat is None and hosted.room.spectators >= MAX_SPECTATORS:
                raise ApiError(409, "full", "This room is full, and so is its gallery.")
            record, now = hosted.record, time.monotonic()
            number = -1 if seat is None else seat.number
            visitor.tell(
                notice("joined", match=record.id, code=record.code, seed=record.seed, seat=number)
            )
            member = hosted.room.admit(visitor, seat, request.hello.client, now)
            hosted.roster = ""
            visitor.attach(Attendee(hosted, member))
        if hosted.record.public:  # Now, since the next in the queue is about to look.
            await hosted.advertise()
    except store.Fenced:
        if hosted.room.referee.finished and request.hello.match is None:
            raise ApiError(409, *TOO_LATE) from None
        raise
    finally:
        hosted.visitors -= 1
        hosted.reschedule()


async def _clear_seat(hosted: HostedRoom, request: Request) -> None:
    """Wait out a seat that is on its way out, since its checkpoint has the player's save."""
    seating = hosted.room.seating
    seat = seating.find(request.account)
    if seat is None or request.hello.watch:
        return
    upgraded = request.intent == "return" and request.hello.build != hosted.game.build.id
    if request.intent == "vacate" or upgraded:
        hosted.room.release(seat, "replaced", "You went to another room.", time.monotonic())
        hosted.reschedule()
    deadline = time.monotonic() + LEAVING_SECONDS
    while seat.left is not None and seating.find(request.account) is seat:
        if hosted.gone:
            raise store.Fenced
        if time.monotonic() > deadline:
            raise ApiError(503, "busy", "Your progress is still being saved.")
        await asyncio.sleep(0.02)


def _check(hosted: HostedRoom, request: Request) -> None:
    hello = request.hello
    if hosted.room.over:
        raise store.Fenced
    if hello.match not in (None, hosted.record.id):
        raise gone()
    if hello.build != hosted.game.build.id:
        if hello.build != hosted.node.games.current(hello.game).build.id:
            raise stale_build()
        raise ApiError(409, "old_room", "This room plays an earlier version. Start a new one.")


async def _find_seat(hosted: HostedRoom, request: Request) -> Seat | None:
    room = hosted.room
    seat = room.seating.find(request.account)
    if seat is not None and seat.left is not None:
        raise ApiError(503, "busy", "Your progress is still being saved.")
    if seat is not None:
        return seat
    if request.intent in ("return", "vacate"):
        raise ApiError(409, "no_seat", "You have no seat in this room.")
    _check(hosted, request)
    if request.zone not in (None, hosted.record.options.get("zone")):
        raise ApiError(409, "other_zone", "This room is in another zone.")
    if room.seating.vacancy() is None:
        if request.intent == "seat":
            raise ApiError(409, "full", "This room is full.")
        return None
    profile = await hosted.node.db.write(
        store.sit,
        hosted.record,
        hosted.game,
        request.account,
        request.session,
        request.hello.take_over,
    )
    number = room.seating.vacancy()
    if number is None or room.over:
        raise store.Fenced
    return room.seat(number, request.account, profile, time.monotonic())


def gone() -> ApiError:
    return ApiError(404, "gone", "That match has ended.")


def stale_build() -> ApiError:
    return ApiError(409, "stale_build", "The game has been updated. Reload the page to play.")


class Attendee:
    """Takes the messages of one member."""

    __slots__ = ("_hosted", "_member")

    def __init__(self, hosted: HostedRoom, member: Member) -> None:
        self._hosted = hosted
        self._member = member

    def binary(self, message: bytes) -> None:
        hosted, now = self._hosted, time.monotonic()
        intake.receive(hosted.room, self._member, message, now)
        hosted.reschedule()

    def text(self, message: bytes) -> None:
        room, member, now = self._hosted.room, self._member, time.monotonic()
        if room.over or not member.present:
            return
        try:
            member.charge(intake.CONTROL_COST + len(message), now)
            self._obey(_order(message), now)
        except Violation as violation:
            room.expel(member, violation.code, violation.reason, now)
        self._hosted.reschedule()

    def lost(self) -> None:
        self._hosted.room.disconnect(self._member, time.monotonic())
        self._hosted.reschedule()

    def _obey(self, order: str, now: float) -> None:
        room, seat = self._hosted.room, self._member.seat
        if order == "leave":
            if seat is not None:
                room.release(seat, "left", "You left the room.", now)
            else:
                room.expel(self._member, "left", "You left the room.", now)
        elif seat is not None and (bots := self._hosted.game.manifest["bots"]):
            number = room.seating.free_number()
            if number is not None:
                room.seat(number, "", {"name": f"Bot {number + 1}", "bot": bots[0]}, now)


def _order(message: bytes) -> str:
    with suppress(ValueError, RecursionError):
        match json.loads(message):
            case {"type": "leave" | "add_bot" as order}:
                return str(order)
    raise Violation("malformed", "This device sent a broken message: an unknown order.")
