import asyncio
from contextlib import suppress

from truetick.server.tasks import stop


def test_a_task_that_swallows_a_cancellation_is_still_stopped():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def scenario():
        task = asyncio.create_task(stubborn())
        await asyncio.sleep(0)
        await stop([task])
        return task.cancelled()

    assert asyncio.run(scenario())
