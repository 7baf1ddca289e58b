"""The bus of many nodes, on Redis or Valkey.

Nothing here has to survive: each claim and mark is renewed by its owner, so a Redis that comes
back empty fills again. A node hears its own messages directly, even while Redis is away.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from truetick.server.bus.local import Bus, BusError, Callback
from truetick.server.tasks import stop

TIMEOUT_SECONDS = 3.0
RETRY_SECONDS = 0.5
MAX_UNSENT = 100_000
JOB_SECONDS = 600

_NOW = "local t = redis.call('TIME'); local now = t[1] * 1000 + math.floor(t[2] / 1000)\n"
_CLAIM = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return holder end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return ARGV[1]
"""
_RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"
_COUNT = """
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {count, redis.call('PTTL', KEYS[1])}
"""
# Before 7.4 a field cannot expire, so its value begins with its time, by Redis's clock.
_PUT = f"""{_NOW}
redis.call('HSET', KEYS[1], ARGV[1], string.format('%.0f %s', now + ARGV[3], ARGV[2]))
if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[3]) end
"""
_MEMBERS = f"""{_NOW}
local found = {{}}
for k, key in ipairs(KEYS) do
  local all, live = redis.call('HGETALL', key), {{}}
  for i = 1, #all, 2 do
    local expiry, value = string.match(all[i + 1], '^(%d+) (.*)$')
    if tonumber(expiry) > now then table.insert(live, {{all[i], value}})
    else redis.call('HDEL', key, all[i]) end
  end
  found[k] = live
end
return found
"""

log = logging.getLogger("truetick.bus")


class RedisBus(Bus):
    shared = True

    def __init__(self, url: str, namespace: str) -> None:
        """Nodes with different namespaces can share a Redis and never meet."""
        super().__init__()
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            protocol=2,
        )
        self._redis: Any = Redis.from_pool(pool)
        self._prefix = f"truetick:{namespace}:"
        self._sender = secrets.token_bytes(8)
        self._unsent: list[tuple[str, bytes]] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._has_messages = asyncio.Event()
        self._has_changes = asyncio.Event()
        self._changed: set[str] = set()
        self._confirmations: dict[str, asyncio.Event] = {}
        self._hearing = False

    async def start(self) -> None:
        await self.ping()
        self._tasks = [asyncio.create_task(work) for work in (self._speak(), self._listen())]
        self._hearing = True
        await self.subscribe("nodes", lambda _: None)  # A connection with no channel cannot read.

    async def close(self) -> None:
        await stop(self._tasks)
        await self._flush()
        await self._redis.aclose()

    async def ping(self) -> None:
        await _ask(self._redis.ping())

    def publish(self, channel: str, message: bytes) -> None:
        self._deliver(channel, message)
        if len(self._unsent) < MAX_UNSENT:
            self._unsent.append((self._prefix + channel, self._sender + message))
            self._has_messages.set()

    async def subscribe(self, channel: str, callback: Callback) -> Callable[[], None]:
        if channel not in self._subscribers:
            self._confirmations.setdefault(channel, asyncio.Event())
            self._change(channel)
        cancel = await super().subscribe(channel, callback)
        if self._hearing and channel in self._confirmations:
            with suppress(TimeoutError):  # It takes effect when Redis is back.
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._confirmations[channel].wait()
        return cancel

    async def claim(self, key: str, value: str, ttl: float) -> str:
        return str((await self._script(_CLAIM, [key], value, _milliseconds(ttl))).decode())

    async def get(self, key: str) -> str | None:
        value = await _ask(self._redis.get(self._prefix + key))
        return None if value is None else str(value.decode())

    async def release(self, key: str, value: str) -> None:
        await self._script(_RELEASE, [key], value)

    async def put(self, key: str, field: str, value: str, ttl: float) -> None:
        await self._script(_PUT, [key], field, value, _milliseconds(ttl))

    async def drop(self, key: str, field: str) -> None:
        await _ask(self._redis.hdel(self._prefix + key, field))

    async def members_of(self, keys: Sequence[str]) -> list[dict[str, str]]:
        found = await self._script(_MEMBERS, keys) if keys else []
        return [{field.decode(): value.decode() for field, value in live} for live in found]

    async def count(self, key: str, seconds: float) -> tuple[int, float]:
        if not self._hearing:  # Most requests count, and must not each wait for a frozen Redis.
            raise BusError
        count, left = await self._script(_COUNT, [key], _milliseconds(seconds))
        return count, left / 1000

    async def push(self, queue: str, job: bytes) -> None:
        key = self._prefix + queue
        await _ask(self._redis.pipeline().rpush(key, job).expire(key, JOB_SECONDS).execute())

    async def pop(self, queue: str) -> bytes | None:
        popped = await _ask(self._redis.blpop([self._prefix + queue], timeout=1))
        return bytes(popped[1]) if popped else None

    async def _script(self, script: str, keys: Sequence[str], *arguments: str | int) -> Any:
        named = [self._prefix + key for key in keys]
        return await _ask(self._redis.eval(script, len(named), *named, *arguments))

    def _unsubscribed(self, channel: str) -> None:
        self._confirm(channel)
        self._change(channel)

    def _change(self, channel: str) -> None:
        self._changed.add(channel)
        self._has_changes.set()

    def _confirm(self, channel: str) -> None:
        if channel in self._confirmations:
            self._confirmations.pop(channel).set()

    async def _speak(self) -> None:
        while True:
            await self._has_messages.wait()
            self._has_messages.clear()
            await self._flush()

    async def _flush(self) -> None:
        batch, self._unsent = self._unsent, []
        pipeline = self._redis.pipeline(transaction=False)
        for channel, message in batch:
            pipeline.publish(channel, message)
        with suppress(BusError):
            await _ask(pipeline.execute())

    async def _listen(self) -> None:
        while True:
            try:
                async with self._redis.pubsub() as channels, asyncio.TaskGroup() as tasks:
                    self._changed = set(self._subscribers)
                    await self._apply_changes(channels)
                    tasks.create_task(self._follow_changes(channels))
                    await self._read(channels)
            except* (RedisError, OSError):
                if self._hearing:
                    log.error("Redis is not answering. Nodes cannot reach each other meanwhile.")
                self._hearing = False
            await asyncio.sleep(RETRY_SECONDS)

    async def _follow_changes(self, channels: PubSub) -> None:
        while True:
            await self._has_changes.wait()
            await self._apply_changes(channels)

    async def _apply_changes(self, channels: PubSub) -> None:
        changed, self._changed = self._changed, set()
        self._has_changes.clear()
        wanted = changed & self._subscribers.keys()
        if wanted:
            await channels.subscribe(*(self._prefix + channel for channel in wanted))
        if changed - wanted:
            await channels.unsubscribe(*(self._prefix + channel for channel in changed - wanted))

    async def _read(self, channels: PubSub) -> None:
        pinged = False
        while True:
            message = await channels.get_message(timeout=TIMEOUT_SECONDS)
            if message is None:  # A host that vanishes closes nothing, so ask.
                if pinged:
                    raise TimeoutError
                await channels.ping()
            elif message["type"] == "message" and not message["data"].startswith(self._sender):
                self._deliver(self._channel(message), message["data"][len(self._sender) :])
            elif message["type"] == "subscribe":
                if not self._hearing:
                    log.info("Redis is back.")
                self._hearing = True
                self._confirm(self._channel(message))
            pinged = message is None

    def _channel(self, message: dict[str, Any]) -> str:
        return str(message["channel"].decode().removeprefix(self._prefix))


async def _ask(command: Awaitable[Any]) -> Any:
    try:
        return await command
    except (RedisError, OSError) as error:
        raise BusError from error


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
