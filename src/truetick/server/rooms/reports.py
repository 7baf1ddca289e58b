"""What an author needs when a room goes wrong: a line in the log, and a file under `reports/`."""

import asyncio
import json
import logging
from dataclasses import asdict
from pathlib import Path

from prometheus_client import Counter

from truetick.net.desync import Desync
from truetick.server.ids import new_id
from truetick.server.node import Node
from truetick.server.rooms.store import Record

KEPT_FILES = 200

log = logging.getLogger("truetick.rooms")
_DESYNCS = Counter("truetick_desyncs", "Desyncs that were traced")
_CRASHES = Counter("truetick_room_crashes", "Rooms stopped by an error in their game")


async def desync(node: Node, record: Record, found: Desync) -> None:
    _DESYNCS.inc()
    report = {"game": record.game, "room": record.code, "build": record.build, **asdict(found)}
    text = json.dumps(report, indent=2, ensure_ascii=False)
    path = await asyncio.to_thread(_keep, node.settings.data, "desync.json", text.encode())
    when = f"{'at' if found.exact else 'by'} tick {found.tick}"
    # The client's half of the difference is its own text, so it is logged quoted.
    log.warning(
        "Desync in %s room %s %s: %r (%s)", record.game, record.code, when, found.difference, path
    )


async def crash(node: Node, record: Record, error: Exception, replay: bytes | None) -> None:
    _CRASHES.inc()
    log.error("The game stopped %s room %s:\n%s", record.game, record.code, error)
    if replay is not None:
        path = await asyncio.to_thread(_keep, node.settings.data, "crash.replay", replay)
        log.error("To see it again: truetick verify %s %s", record.game, path)


def _keep(data: Path, ending: str, contents: bytes) -> Path:
    folder = data / "reports"
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob(f"*-{ending}"))[: 1 - KEPT_FILES]:
        old.unlink(missing_ok=True)
    path = folder / f"{new_id()}-{ending}"
    path.write_bytes(contents)
    return path
