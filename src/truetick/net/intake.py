"""What a room does with each binary message from a client. Nothing in one is trusted."""

from truetick.engine.frames import MAX_PAYLOAD
from truetick.sim.simulation import DeadlineError, ProgramError

from . import protocol
from .desync import open_inquiry, read_hashes
from .members import INPUT_COST, MESSAGE_COST, Member, Violation
from .protocol import Malformed, Reader, Writer
from .room import Room

FUTURE_SECONDS = 2 * protocol.WINDOW_SECONDS
INQUIRY_GAP = 10.0
"""Tracing a desync runs the game again, so a room traces few. It repairs every one."""
CONTROL_COST = 400


def receive(room: Room, member: Member, message: bytes, now: float) -> None:
    """A client that breaks the protocol is disconnected, with the reason."""
    if room.over or not member.present:
        return
    try:
        _dispatch(room, member, message, now)
    except Malformed as error:
        room.expel(member, "malformed", f"This device sent a broken message: {error}.", now)
    except Violation as violation:
        room.expel(member, violation.code, violation.reason, now)


def _dispatch(room: Room, member: Member, message: bytes, now: float) -> None:
    if len(message) > protocol.MAX_MESSAGE:
        raise Violation("oversized", f"A message may hold {protocol.MAX_MESSAGE} bytes at most.")
    reader = Reader(message)
    kind = reader.number()
    asked_for = kind == protocol.EVIDENCE and member.inquiry is not None
    member.charge(MESSAGE_COST + (0 if asked_for else len(message)), now)
    if kind == protocol.INPUTS:
        _take_inputs(room, member, reader, now)
    elif kind == protocol.PING:
        position = int(room.timeline.elapsed(now) * 1000)
        member.link.send(Writer(protocol.PONG).number(reader.number()).number(position).done())
    elif kind == protocol.SYNC:
        member.charge(CONTROL_COST, now)
        room.resync(member, now)
    elif kind == protocol.SLEEP:
        member.charge(CONTROL_COST, now)
        room.sleep(member, now)
    elif kind in (protocol.DESYNC, protocol.EVIDENCE):
        try:
            _trace_desync(room, member, kind, reader, now)
        except (ProgramError, DeadlineError):  # Only the copy failed; the match is unharmed.
            room.resync(member, now)
    else:
        raise Malformed(f"there is no message of kind {kind}")


def _take_inputs(room: Room, member: Member, reader: Reader, now: float) -> None:
    seat, timeline = member.seat, room.timeline
    if seat is None or not member.welcomed:
        raise Violation("no_seat", "Only a player with a seat in a running match may send input.")
    asked = reader.number()
    first_open = timeline.open_tick(now)
    if asked > first_open + FUTURE_SECONDS * timeline.tick_rate:
        raise Violation("far_future", "This device sent input for a time far in the future.")
    while reader.more():
        number, kind, payload = reader.number(), reader.number(), reader.blob()
        member.charge(INPUT_COST, now)
        if kind not in protocol.CLIENT_KINDS:
            raise Violation("forged", "A player may send only their own input and commands.")
        if len(payload) > MAX_PAYLOAD:
            raise Violation("oversized", f"An input may hold {MAX_PAYLOAD} bytes at most.")
        if number > seat.last_received:  # After a snapshot, a client repeats what may be lost.
            seat.last_received = number
            tick = room.seating.stamp(seat, kind, payload, max(asked, first_open))
            seat.unsealed.append((tick, number))
            room.due = min(room.due, timeline.end_of(tick) if timeline.running else now)


def _trace_desync(room: Room, member: Member, kind: int, reader: Reader, now: float) -> None:
    if kind == protocol.DESYNC:
        member.charge(CONTROL_COST, now)
        hashes = read_hashes(reader)
        member.inquiry = None
        if now >= room.next_inquiry and room.terms.may_trace(now):
            room.next_inquiry = now + INQUIRY_GAP
            member.inquiry = open_inquiry(room.referee, hashes)
        if member.inquiry is None:
            room.resync(member, now)
        else:
            member.link.send(Writer(protocol.INQUIRY).number(member.inquiry.tick).done())
    elif (inquiry := member.inquiry) is not None and inquiry.add_evidence(reader):
        seat = None if member.seat is None else member.seat.number
        room.desyncs.append(inquiry.conclude(room.referee, seat))
        room.resync(member, now)
