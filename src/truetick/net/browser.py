"""The client's wasm exports. `web/player/net/client.ts` is the other side."""

from truetick.engine.frames import COMMAND, INPUT
from truetick.runtime.system import begin_tick, end_tick, export

from .client import Client

client = Client()


@export
def connected(now: float) -> None:
    client.connected(now)


@export
def disconnected() -> None:
    client.disconnected()


@export
def set_hidden(hidden: bool) -> None:
    client.set_hidden(hidden)


@export
def receive(message: bytes, now: float) -> None:
    client.receive(message, now)


@export
def advance(now: float) -> bool:
    return client.advance(now)


@export
def submit(is_command: bool, payload: bytes) -> None:
    client.submit(COMMAND if is_command else INPUT, payload)


@export
def run() -> None:
    client.run()


@export
def take_requests() -> bytearray:
    """For each request: its kind, tick and length as little-endian u32, then its data."""
    end_tick()
    begin_tick(1)
    packed = bytearray()
    for kind, tick, data in client.take_requests():
        for word in (kind, tick, len(data)):
            for shift in range(0, 32, 8):
                packed.append(word >> shift & 255)
        packed.extend(data)
    return packed


@export
def saved(size: int) -> None:
    client.saved(size)


@export
def hashed(tick: int, digest: bytes) -> None:
    client.hashed(tick, digest)


@export
def imaged(image: bytes) -> None:
    client.imaged(image)


@export
def hash_at(tick: int) -> bytes:
    return client.hash_at(tick)


@export
def progress() -> list[float]:
    return [
        float(client.ready),
        float(client.seat),
        float(client.tick),
        float(client.confirmed),
        client.fraction,
        float(client.desyncs),
        float(client.rewound),
        client.clock.round_trip,
    ]
