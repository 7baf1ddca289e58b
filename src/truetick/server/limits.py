"""Rate limits, counted on the bus so that every node sees the same totals.

Limits on an address are wide, because a school or an office shares one. The tight ones are on an
account, or on a name that someone is guessing the password of.
"""

import math
from dataclasses import dataclass

from truetick.server.bus import Bus, BusError
from truetick.server.errors import ApiError


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    seconds: int
    what: str


GUESTS = Limit("guests", 600, 60, "new players from this network")
SIGN_INS = Limit("sign-ins", 300, 60, "sign-ins from this network")
GUESSES = Limit("guesses", 10, 300, "tries at this password")
GUESSES_ANYWHERE = Limit("guesses-anywhere", 200, 3600, "tries at this password")
ACCOUNT_CHANGES = Limit("account-changes", 20, 60, "changes to this account")
TICKETS = Limit("tickets", 240, 60, "new matches")
UPLOADS = Limit("uploads", 480, 60, "uploads")
PURCHASES = Limit("purchases", 600, 60, "purchases")
CHAT = Limit("chat", 20, 10, "messages")
CONTACTS = Limit("contacts", 60, 60, "requests, invitations and reports")
SOCKETS = Limit("sockets", 1200, 60, "connections from this network")
ROOMS = Limit("rooms", 120, 60, "new rooms from this network")


class Limits:
    def __init__(self, bus: Bus, scale: float) -> None:
        self._bus = bus
        self._scale = scale

    async def check(self, limit: Limit, subject: str) -> None:
        """Counts one use, and raises ApiError 429 if that is more than the limit allows."""
        key = f"limit:{limit.name}:{subject}"
        try:
            count, seconds_left = await self._bus.count(key, limit.seconds)
        except BusError:  # Each node counts for itself meanwhile.
            count, seconds_left = await Bus.count(self._bus, key, limit.seconds)
        if count > max(1, limit.count * self._scale):
            wait = max(1, math.ceil(seconds_left))
            message = f"Too many {limit.what}. Try again in {wait} s."
            raise ApiError(429, "rate_limited", message, retry_after=wait)
