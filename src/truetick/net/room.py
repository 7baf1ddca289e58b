"""A room: it owns the clock, stamps inputs, seals ticks, and never waits for a client.

Its driver passes in messages and the time in seconds, calls `advance` at `due`, and stores a
checkpoint now and then. The room answers through each member's `Link`.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from truetick.sim.simulation import DeadlineError, ProgramError, Simulation

from . import protocol
from .checkpoint import Checkpoint, SeatRecord
from .desync import Desync
from .members import Link, Member, Seat
from .protocol import HASH_EVERY, Writer
from .referee import Referee
from .seating import Seating
from .timeline import Timeline

HEARTBEAT = 0.3
"""A quiet room seals its ticks this often."""
BATCH = 1.0
ZONE_BATCH = 0.15
"""Shorter, since a player who walks out of a zone waits for the room to notice."""
STALL = 0.003
"""The processor time that a batch aims to stay within, since other rooms wait meanwhile."""
SWEEP = 1.0
SNAPSHOT_GAP = 0.5
SILENT_SECONDS = 10.0
HIDDEN_SECONDS = 600.0
MAX_SPECTATORS = 100
TOO_LATE = "too_late", "That match has just ended."
"""For one who came after the end. Asking again leads to the next match."""


@dataclass(frozen=True)
class Terms:
    tick_rate: int
    seats: tuple[int, int]
    endless: bool = False
    seat_hold: float = 60.0
    """How long a seat waits for a player who has lost their connection."""
    phase: float = 0.0
    stopwatch: Callable[[], float] = lambda: 0.0
    """Gives the processor time used so far."""
    may_trace: Callable[[float], bool] = lambda now: True
    """Given the time, whether the node can afford to trace a desync."""


class Room:
    def __init__(
        self, terms: Terms, start: Callable[[], Simulation], stored: Checkpoint, now: float
    ) -> None:
        """`start` makes the game as it is at tick 0, with nobody in it."""
        self.terms = terms
        self.timeline = Timeline(terms.tick_rate, stored.tick, terms.phase)
        self.seating = Seating(terms.seats[1], self.timeline)
        self.seating.restore(stored.seats, now)
        self.referee = Referee(start, stored.tick, stored.packed_image, terms.stopwatch)
        self.members: list[Member] = []
        self.begun = stored.tick > 0
        self.occupants = {record.number: record for record in stored.occupants}
        self.due = now
        """When `advance` should be called next. Any other call may bring it forward."""
        self.over = False
        self.failure: Exception | None = None
        self.changed = False
        """Set when the roster changes, for the driver to clear."""
        self.desyncs: list[Desync] = []
        """New reports, for the driver to take."""
        self.next_inquiry = now

        self._audience: list[Link] = []
        self._owed: list[Member] = []
        self._refused_joins: dict[int, str] = {}
        self._preface = b""
        self._next_batch = 0
        self._next_sweep = now
        self._quiet_ticks = 0

    # Coming and going

    def seat(self, number: int, account: str, profile: dict[str, Any], now: float) -> Seat:
        """Fill a free seat, or a bot's. An empty `account` is a bot."""
        self._note_change(now)
        return self.seating.join(number, account, profile, now)

    def admit(self, link: Link, seat: Seat | None, client: str, now: float) -> Member:
        """Give a socket its seat, even one that an older socket still has, or let it watch."""
        member = Member(link, seat, now)
        if seat is not None:
            if seat.member is not None:
                self._remove(seat.member).close("replaced", "You opened this room somewhere else.")
            self.seating.occupy(seat, member, client)
        self.members.append(member)
        self.resync(member, now)
        return member

    def disconnect(self, member: Member, now: float) -> None:
        if not member.present:
            return
        self._remove(member)
        self._note_change(now)
        if member.seat is not None and self.begun:
            self.seating.vacate(member.seat, now)
        elif member.seat is not None:
            self.seating.withdraw(member.seat)

    def expel(self, member: Member, code: str, reason: str, now: float) -> None:
        """Close one socket. Its seat is held, as after any lost connection."""
        self.disconnect(member, now)
        member.link.close(code, reason)

    def release(self, seat: Seat, code: str, reason: str, now: float) -> None:
        """Take a player out of the game for good."""
        if seat.left is not None:
            return
        if seat.member is not None:
            self._remove(seat.member).close(code, reason)
            seat.member = None
        self._note_change(now)
        if self.begun:
            self.seating.leave(seat, now)
        else:
            self.seating.withdraw(seat)

    def resync(self, member: Member, now: float) -> None:
        """Send a snapshot, once all that the member's seat has done so far is sealed."""
        member.asleep = False
        member.inquiry = None
        if member.seat is not None:
            self.seating.set_dropped(member.seat, False, now)
        if member.snapshot_tick is None:
            member.snapshot_tick = 0 if member.seat is None else member.seat.last_tick + 1
            if member.seat is not None and member.seat.last_tick not in self.timeline.waiting:
                member.snapshot_tick = 0
            self._owed.append(member)
        self._note_change(now)

    def sleep(self, member: Member, now: float) -> None:
        member.asleep = True
        self._forgive(member)
        if member.seat is not None:
            self.seating.set_dropped(member.seat, True, now)
        self._note_change(now)

    @property
    def spectators(self) -> int:
        return sum(member.seat is None for member in self.members)

    @property
    def is_empty(self) -> bool:
        """Nobody is here, and no seat is held for anybody."""
        return not self.members and not any(seat.account for seat in self.seating.seats.values())

    def close(self, code: str, reason: str) -> None:
        self.over = True
        for member in list(self.members):
            self._remove(member).close(code, reason)

    def _remove(self, member: Member) -> Link:
        self.members.remove(member)
        member.present = False
        self._forgive(member)
        self._choose_audience()
        return member.link

    def _forgive(self, member: Member) -> None:
        if member.snapshot_tick is not None:
            member.snapshot_tick = None
            self._owed.remove(member)

    def _note_change(self, now: float) -> None:
        self.changed = True
        self.due = min(self.due, now)
        self._choose_audience()

    def _choose_audience(self) -> None:
        self._audience = [m.link for m in self.members if not m.asleep and m.snapshot_tick is None]

    # Time

    def advance(self, now: float) -> None:
        if self.over:
            return
        try:
            self._advance(now)
        except (ProgramError, DeadlineError) as error:
            self._fail(error)

    def _advance(self, now: float) -> None:
        timeline = self.timeline
        if now >= self._next_sweep:
            self._sweep(now)
        if not timeline.running:
            self._start_clock(now)
        if timeline.running:
            self._seal(timeline.open_tick(now), now)
            if self.seating.arriving or self.seating.leaving:
                self._settle_seats(now)
            if timeline.sealed >= self._next_batch:
                self._catch_up(now)
            if self._owed:
                self._send_snapshots(now)
            if self.referee.finished:
                for seat in self.seating.arriving:
                    self.release(seat, *TOO_LATE, now)
                self._broadcast(Writer(protocol.END).done())
                self.over = True
            # With nobody looking, the match waits.
            timeline.running = bool(self._audience or self._owed or timeline.waiting)
        if timeline.running:
            tick = timeline.sealed + (0 if self._owed else self._quiet_ticks)
            self.due = timeline.end_of(min(tick, *timeline.waiting) if timeline.waiting else tick)
        else:
            self.due = self._next_sweep

    def _start_clock(self, now: float) -> None:
        self.begun = self.begun or len(self.seating.staying()) >= self.terms.seats[0]
        awake = [member for member in self.members if not member.asleep]
        if self.begun and (awake or self.timeline.waiting):
            self.timeline.start(now)
            for member in awake:
                self.resync(member, now)

    def _seal(self, until: int, now: float) -> None:
        timeline, referee = self.timeline, self.referee
        log = b""
        while timeline.sealed < until:
            hash_tick = timeline.sealed - timeline.sealed % HASH_EVERY + HASH_EVERY
            part = timeline.seal(min(until, hash_tick))
            referee.add(part)
            log += part
            if timeline.sealed == hash_tick:
                self._catch_up(now)
                if not referee.finished:
                    digest = referee.simulation.hash().encode()
                    self._preface += Writer(protocol.HASH).number(hash_tick).blob(digest).done()
        if log:
            self._broadcast(self._preface + bytes((protocol.TICKS,)) + log)
            self._preface = b""

    def _broadcast(self, message: bytes) -> None:
        for link in self._audience:
            link.send(message)

    def _catch_up(self, now: float) -> None:
        terms, referee = self.terms, self.referee
        referee.catch_up(self.timeline.sealed)
        affordable = STALL / (referee.tick_cost + 1e-9)
        usual = (ZONE_BATCH if terms.endless else BATCH) * terms.tick_rate
        self._next_batch = self.timeline.sealed + int(min(usual, affordable))
        self._quiet_ticks = max(int(min(HEARTBEAT * terms.tick_rate, affordable)) - 1, 0)
        if terms.endless:
            self._take_outputs(now)

    def _take_outputs(self, now: float) -> None:
        self.referee.catch_up(self.timeline.sealed)
        effects, refusals = self.referee.take_outputs()
        for effect in effects:
            if effect.kind == "travel" and (seat := self.seating.find(effect.player)):
                seat.destination = effect.name
                self.release(seat, "travel", "Travelling…", now)
        self._refused_joins |= {r.seat: r.reason for r in refusals if r.command == "join"}

    def _settle_seats(self, now: float) -> None:
        if arrived := self.seating.take_arrivals():
            self._take_outputs(now)
            refusals, self._refused_joins = self._refused_joins, {}
            status = self.referee.simulation.status()
            for seat in arrived:
                if status.finished and (seat.number in refusals or seat.joined >= status.tick):
                    self.release(seat, *TOO_LATE, now)
                elif seat.number in refusals:
                    self.release(seat, "refused", refusals[seat.number], now)
                else:
                    self.occupants[seat.number] = SeatRecord(seat.number, seat.account, seat.name)
        if self.seating.take_departures():
            self.changed = True

    def _send_snapshots(self, now: float) -> None:
        sealed = self.timeline.sealed
        ready = [m for m in self._owed if (m.snapshot_tick or 0) <= sealed]
        ready = [m for m in ready if m.next_snapshot <= now]
        if not ready:
            return
        self.referee.catch_up(sealed)
        image = self.referee.simulation.image()
        for member in ready:
            seat = member.seat
            head = Writer(protocol.SNAPSHOT).number(sealed).number(self.terms.tick_rate)
            head.number(0 if seat is None else seat.number + 1)
            head.number(seat.sealed_number(sealed) + 1 if seat and member.resumes else 0)
            member.link.send(Writer(protocol.DEFLATED).done(zlib.compress(head.done(image), 1)))
            member.welcomed = member.resumes = True
            member.next_snapshot = now + SNAPSHOT_GAP
            self._forgive(member)
        self._choose_audience()

    def _sweep(self, now: float) -> None:
        # If the room itself stood still, messages may be waiting unread.
        stood_still = now - self._next_sweep > SWEEP
        self._next_sweep = now + SWEEP
        if self.timeline.is_far_behind(now):
            self.timeline.running = False
        for member in list(self.members):
            patience = HIDDEN_SECONDS if member.asleep else SILENT_SECONDS
            if now - member.heard > patience and not stood_still:
                self.expel(member, "silent", "The connection went silent.", now)
            elif member.inquiry is not None and now > self.next_inquiry:
                self.resync(member, now)
        for seat in self.seating.staying():
            if seat.absent_since is not None and now - seat.absent_since > self.terms.seat_hold:
                self.release(seat, "left", "", now)

    def _fail(self, error: Exception) -> None:
        self.failure = error
        if isinstance(error, DeadlineError):
            self.close("crashed", "The game took too long over a tick, so this room has stopped.")
        else:
            self.referee.salvage()
            self.close("crashed", "The game hit an error, so this room has stopped.")

    # Checkpoints

    def checkpoint(self, now: float) -> Checkpoint:
        """What to store. Unless `stored` is called with it, the next one covers it too."""
        referee, seating = self.referee, self.seating
        image = b""
        if self.failure is None and self.timeline.sealed:
            try:
                self._take_outputs(now)
                image = referee.packed_image()
            except (ProgramError, DeadlineError) as error:
                self._fail(error)
        sealed = self.timeline.sealed
        return Checkpoint(
            tick=sealed,
            packed_image=image,
            seats=[seating.record(seat) for seat in seating.seats.values() if seat.joined < sealed],
            occupants=list(self.occupants.values()),
            log=bytes(referee.unstored_log),
            effects=list(referee.unstored_effects),
            departed=[seating.record(seat) for seat in seating.departed],
        )

    def stored(self, checkpoint: Checkpoint) -> None:
        del self.referee.unstored_log[: len(checkpoint.log)]
        del self.referee.unstored_effects[: len(checkpoint.effects)]
        del self.seating.departed[: len(checkpoint.departed)]
        self._preface += Writer(protocol.STORED).number(checkpoint.tick).done()
