"""The bus of a single process, which also defines what every bus does."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

from truetick.server.errors import ApiError

Callback = Callable[[bytes], None]


class BusError(ApiError):
    """The shared store is away. Whatever was asked may or may not have happened."""

    def __init__(self) -> None:
        super().__init__(503, "bus_away", "The server is reconnecting. Try again in a moment.", 2)


class Bus:
    shared = False

    def __init__(self) -> None:
        self._subscribers: dict[str, list[Callback]] = {}
        self._claims: dict[str, tuple[str, float]] = {}
        self._hashes: dict[str, dict[str, tuple[str, float]]] = {}
        self._counts: dict[str, tuple[int, float]] = {}
        self._queues: defaultdict[str, asyncio.Queue[bytes]] = defaultdict(asyncio.Queue)

    async def start(self) -> None:
        """Connects, where there is something to connect to."""

    async def close(self) -> None:
        """Sends what is still waiting, and disconnects."""

    async def ping(self) -> None:
        """Raises BusError if the shared store is away."""

    def publish(self, channel: str, message: bytes) -> None:
        """Sends to every subscriber, in order and at most once. Never calls back at once."""
        self._deliver(channel, message)

    async def subscribe(self, channel: str, callback: Callback) -> Callable[[], None]:
        """Gives the function that ends the subscription."""
        self._subscribers.setdefault(channel, []).append(callback)

        def cancel() -> None:
            callbacks = self._subscribers.get(channel, [])
            if callback in callbacks:
                callbacks.remove(callback)
                if not callbacks:
                    del self._subscribers[channel]
                    self._unsubscribed(channel)

        return cancel

    async def claim(self, key: str, value: str, ttl: float) -> str:
        """Holds `key` for `ttl` seconds if it is free or already ours. Gives whoever holds it."""
        holder = await self.get(key)
        if holder is None or holder == value:
            self._claims[key] = (value, time.monotonic() + ttl)
            return value
        return holder

    async def get(self, key: str) -> str | None:
        value, expiry = self._claims.get(key, (None, 0.0))
        return value if expiry > time.monotonic() else None

    async def release(self, key: str, value: str) -> None:
        if await self.get(key) == value:
            del self._claims[key]

    async def put(self, key: str, field: str, value: str, ttl: float) -> None:
        """Sets one field of a hash. The field expires by itself."""
        self._hashes.setdefault(key, {})[field] = (value, time.monotonic() + ttl)

    async def drop(self, key: str, field: str) -> None:
        fields = self._hashes.get(key, {})
        fields.pop(field, None)
        if not fields:
            self._hashes.pop(key, None)

    async def members(self, key: str) -> dict[str, str]:
        return (await self.members_of([key]))[0]

    async def members_of(self, keys: Sequence[str]) -> list[dict[str, str]]:
        now = time.monotonic()
        return [
            {field: value for field, (value, expiry) in fields.items() if expiry > now}
            for fields in (self._hashes.get(key, {}) for key in keys)
        ]

    async def count(self, key: str, seconds: float) -> tuple[int, float]:
        """Adds one to a count that lasts `seconds`. Gives it, and the seconds that it has left."""
        now = time.monotonic()
        count, expiry = self._counts.get(key, (0, 0.0))
        if expiry <= now:
            count, expiry = 0, now + seconds
        self._counts[key] = (count + 1, expiry)
        return count + 1, expiry - now

    async def push(self, queue: str, job: bytes) -> None:
        self._queues[queue].put_nowait(job)

    async def pop(self, queue: str) -> bytes | None:
        """The oldest job, or None if none comes within a second."""
        try:
            async with asyncio.timeout(1):
                return await self._queues[queue].get()
        except TimeoutError:
            return None

    def forget_expired(self) -> None:
        now = time.monotonic()
        self._claims = {key: held for key, held in self._claims.items() if held[1] > now}
        self._counts = {key: held for key, held in self._counts.items() if held[1] > now}
        self._hashes = {
            key: live
            for key, fields in self._hashes.items()
            if (live := {field: held for field, held in fields.items() if held[1] > now})
        }

    def _deliver(self, channel: str, message: bytes) -> None:
        for callback in self._subscribers.get(channel, ()):
            asyncio.get_running_loop().call_soon(callback, message)

    def _unsubscribed(self, channel: str) -> None:
        """The channel's last subscriber in this process has gone."""
