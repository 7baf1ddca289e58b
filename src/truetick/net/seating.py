"""A room's seats, and the pieces that tell the rules who joins, drops, returns and leaves."""

import json
import secrets
from typing import Any

from truetick.engine import frames

from .checkpoint import SeatRecord
from .members import Member, Seat
from .protocol import without_seat
from .timeline import Timeline


class Seating:
    def __init__(self, capacity: int, timeline: Timeline) -> None:
        self.capacity = capacity
        self.seats: dict[int, Seat] = {}
        self.leaving: list[Seat] = []
        self.departed: list[Seat] = []
        """Gone from the game, but not yet from the stored checkpoint."""
        self.arriving: list[Seat] = []
        self._timeline = timeline

    def restore(self, records: list[SeatRecord], now: float) -> None:
        for record in records:
            seat = Seat(record.number, record.account, record.name, joined=-1, client=record.client)
            seat.last_sealed = seat.last_received = record.last_number
            seat.destination = record.destination
            self.seats[seat.number] = seat
            if seat.destination is not None:
                self.leave(seat, now)
            elif seat.account:
                self.vacate(seat, now)

    def record(self, seat: Seat) -> SeatRecord:
        number = seat.sealed_number(self._timeline.sealed)
        return SeatRecord(
            seat.number, seat.account, seat.name, seat.client, number, seat.destination
        )

    def find(self, account: str) -> Seat | None:
        """The account's seat, even if it is on its way out."""
        seats = (*self.seats.values(), *self.departed)
        return next((seat for seat in seats if seat.account == account), None)

    def staying(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.left is None]

    def free_number(self) -> int | None:
        return next((n for n in range(self.capacity) if n not in self.seats), None)

    def vacancy(self) -> int | None:
        """A seat for a person: a free one, or else a bot's."""
        free = self.free_number()
        bots = (seat.number for seat in self.staying() if not seat.account)
        return next(bots, None) if free is None else free

    def join(self, number: int, account: str, profile: dict[str, Any], now: float) -> Seat:
        self.arriving = [seat for seat in self.arriving if seat.number != number]
        seat = self.seats[number] = Seat(number, account, profile.get("name", ""), joined=0)
        payload = json.dumps(profile, separators=(",", ":"), ensure_ascii=False).encode()
        seat.joined = self.stamp(seat, frames.JOIN, payload, self._timeline.open_tick(now))
        self.arriving.append(seat)
        return seat

    def occupy(self, seat: Seat, member: Member, client: str) -> None:
        member.resumes = seat.client == client
        if not member.resumes:
            seat.client = client
            seat.last_sealed = seat.last_received = 0
            seat.unsealed.clear()
        seat.member = member
        seat.absent_since = None

    def vacate(self, seat: Seat, now: float) -> None:
        seat.member = None
        seat.absent_since = now
        self.set_dropped(seat, True, now)

    def set_dropped(self, seat: Seat, dropped: bool, now: float) -> None:
        if seat.dropped != dropped and seat.left is None:
            seat.dropped = dropped
            kind = frames.DROP if dropped else frames.RESUME
            self.stamp(seat, kind, b"", self._timeline.open_tick(now))

    def leave(self, seat: Seat, now: float) -> None:
        if seat.left is None:
            seat.left = self.stamp(seat, frames.LEAVE, b"", self._timeline.open_tick(now))
            self.leaving.append(seat)

    def withdraw(self, seat: Seat) -> None:
        """Undo a join before the match has begun, so that the rules never hear of it."""
        self._timeline.waiting[0] = without_seat(self._timeline.waiting[0], seat.number)
        self.arriving.remove(seat)
        seat.left = -1
        self.departed.append(self.seats.pop(seat.number))

    def take_arrivals(self) -> list[Seat]:
        """The seats whose JOIN is newly sealed."""
        arrived = [seat for seat in self.arriving if seat.joined < self._timeline.sealed]
        self.arriving = [seat for seat in self.arriving if seat not in arrived]
        return arrived

    def take_departures(self) -> list[Seat]:
        """Free the seats whose LEAVE is sealed."""
        sealed = self._timeline.sealed
        gone = [seat for seat in self.leaving if seat.left is not None and seat.left < sealed]
        for seat in gone:
            self.leaving.remove(seat)
            self.departed.append(self.seats.pop(seat.number))
        return gone

    def stamp(self, seat: Seat, kind: int, payload: bytes, earliest: int) -> int:
        """Put a piece on an open tick, behind the seat's earlier pieces. Gives that tick."""
        tick = seat.last_tick = max(earliest, seat.last_tick)
        pieces = frames.piece(seat.number, kind, payload)
        if kind == frames.COMMAND and frames.is_unpredictable(payload):
            pieces = frames.piece(seat.number, frames.ENTROPY, secrets.token_bytes(8)) + pieces
        self._timeline.add(tick, pieces)
        return tick
