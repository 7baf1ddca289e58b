"""A TCP proxy on loopback that makes a server seem far away."""

import asyncio
import threading
from contextlib import suppress


class DelayingProxy:
    def __init__(self, port, round_trip):
        self._target, self._delay = port, round_trip / 2
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drops every open connection."""
        self._run(self._cut())

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _stop(self):
        self._server.close()
        await self._cut()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, near_reader, near):
        self._writers.add(near)
        with suppress(OSError):
            far_reader, far = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers.add(far)
            await asyncio.gather(self._carry(near_reader, far), self._carry(far_reader, near))
        near.close()

    async def _carry(self, reader, writer):
        parcels = asyncio.Queue()

        async def deliver():
            while parcel := await parcels.get():
                await asyncio.sleep(parcel[0] - self._loop.time())
                if not writer.is_closing():
                    writer.write(parcel[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                parcels.put_nowait((self._loop.time() + self._delay, data))
        parcels.put_nowait(None)
        await delivery
