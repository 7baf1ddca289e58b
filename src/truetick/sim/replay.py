"""A replay file: a match's ticket, its length and its log. `engine/frames.py` has the layout."""

from __future__ import annotations

import gzip
import json
import zlib
from dataclasses import dataclass
from typing import Any

from truetick.engine.frames import pack_replay, unpack_replay

MAX_REPLAY_BYTES = 8 << 20
MAX_UNPACKED_BYTES = 64 << 20
MAX_TICKET_BYTES = 1 << 20
MAX_SECONDS = 12 * 3600


class ReplayError(ValueError):
    """`code` is malformed, oversized, wrong_ticket, wrong_build, refused or crashed."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Replay:
    ticket: dict[str, Any]
    """`id`, `game`, `build`, `seed`, `options`, `players`, and for a room's match `room`."""
    ticks: int
    log: bytes

    def to_bytes(self) -> bytes:
        setup = json.dumps(self.ticket, separators=(",", ":")).encode()
        return gzip.compress(pack_replay(setup, self.ticks, bytes(self.log)), 6, mtime=0)

    @staticmethod
    def from_bytes(data: bytes) -> Replay:
        """Reads bytes that anyone may have sent. Raises ReplayError."""
        body = _unzip(data)
        try:
            setup, ticks, log = unpack_replay(body)
            ticket = json.loads(setup) if len(setup) <= MAX_TICKET_BYTES else None
        except (ValueError, RecursionError) as error:
            raise ReplayError("malformed", f"The replay cannot be read: {error}.") from None
        if not isinstance(ticket, dict):
            raise ReplayError("malformed", "The replay cannot be read: it has no ticket.")
        return Replay(ticket, ticks, log)


def _unzip(data: bytes) -> bytes:
    if len(data) > MAX_REPLAY_BYTES:
        raise ReplayError("oversized", f"A replay may take up to {MAX_REPLAY_BYTES >> 20} MiB.")
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        body = stream.decompress(data, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise ReplayError("malformed", "This is not a Truetick replay, or it is damaged.") from None
    if len(body) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES >> 20
        raise ReplayError("oversized", f"A replay may unpack to up to {limit} MiB.")
    if not stream.eof:
        raise ReplayError("malformed", "The replay is cut short.")
    if stream.unused_data:
        raise ReplayError("malformed", "The replay goes on after its end.")
    return body
