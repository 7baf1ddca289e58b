"""Compiled output, kept in the user's cache folder. A cache that cannot be used costs only time."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

MAX_BYTES = 500_000_000
_DIGEST_BYTES = 32


def _path(key: bytes) -> Path:
    return user_cache_path("truetick") / "compiled" / hashlib.sha256(key).hexdigest()


def recall(key: bytes) -> bytes | None:
    """What was kept under `key`, unless it has gone or is damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    data = stored[_DIGEST_BYTES:]
    return data if stored[:_DIGEST_BYTES] == hashlib.sha256(data).digest() else None


def keep(key: bytes, data: bytes) -> None:
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(hashlib.sha256(data).digest() + data)
        os.replace(file.name, path)
        if path.name.startswith("0"):  # One write in sixteen.
            _drop_oldest(path.parent)


def _drop_oldest(folder: Path) -> None:
    facts = {path: path.stat() for path in folder.iterdir()}
    total = 0
    for path in sorted(facts, key=lambda path: -facts[path].st_mtime):
        total += facts[path].st_size
        if total > MAX_BYTES:
            path.unlink(missing_ok=True)
