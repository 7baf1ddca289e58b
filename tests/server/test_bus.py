"""Both buses keep the same promises."""

import asyncio

import pytest

from tests.server.services import Redis
from truetick.server.bus import Bus, BusError
from truetick.server.bus.shared import RedisBus


async def until(check):
    async with asyncio.timeout(30):
        while not await check():
            await asyncio.sleep(0.01)


def with_buses(scenario, *buses):
    async def run():
        for bus in buses:
            await bus.start()
        async with asyncio.timeout(60):
            await scenario(*buses)
        for bus in buses:
            await bus.close()

    asyncio.run(run())


@pytest.fixture(params=["local", "redis"])
def pair(request, shared):
    if request.param == "local":
        return [Bus()] * 2
    return [RedisBus(shared(Redis).url, request.node.name) for _ in range(2)]


def test_messages_arrive_once_and_in_order_until_cancelled(pair):
    async def scenario(one, two):
        here, there = asyncio.Queue(), asyncio.Queue()
        await one.subscribe("news", here.put_nowait)
        cancel = await two.subscribe("news", there.put_nowait)
        sent = [bytes([number, 0, 10]) for number in range(100)]
        for message in sent:
            one.publish("news", message)
        assert [await here.get() for _ in sent] == [await there.get() for _ in sent] == sent
        cancel()
        two.publish("news", b"last")
        assert (await here.get(), there.empty()) == (b"last", True)

    with_buses(scenario, *pair)


def test_claims_marks_counts_and_jobs(pair):
    async def scenario(one, two):
        assert [await one.claim("k", "a", 60), await two.claim("k", "b", 60)] == ["a", "a"]
        await two.release("k", "b")
        assert await two.get("k") == "a"
        await one.release("k", "a")
        assert await two.claim("k", "b", 60) == "b"

        await one.put("h", "stays", "a b\né", 60)
        await one.put("h", "fades", "x", 0.01)
        await one.put("h", "leaves", "x", 60)
        await two.drop("h", "leaves")

        async def faded():
            return await two.members_of(["h", "none"]) == [{"stays": "a b\né"}, {}]

        await until(faded)
        assert [(await bus.count("n", 60))[0] for bus in (one, two, one)] == [1, 2, 3]
        for job in (b"1", b"2"):
            await one.push("q", job)
        assert [await two.pop("q"), await one.pop("q")] == [b"1", b"2"]

    with_buses(scenario, *pair)


def test_subscriptions_come_back_with_redis():
    async def scenario(one, two):
        before, during = [], []
        await two.subscribe("before", before.append)
        redis.kill()
        with pytest.raises(BusError):
            await one.ping()
        await two.subscribe("during", during.append)
        await asyncio.to_thread(redis.start)

        async def both_heard():
            one.publish("before", b"")
            one.publish("during", b"")
            return before and during

        await until(both_heard)
        assert (await one.count("n", 60))[0] == 1

    with Redis() as redis:
        with_buses(scenario, RedisBus(redis.url, "a"), RedisBus(redis.url, "a"))
