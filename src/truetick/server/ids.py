"""Row ids that sort by time, so that no database has to number rows and any node can."""

import secrets
import threading
import time

ID_PATTERN = "^[0-9a-f]{24}$"

_lock = threading.Lock()
_last_microsecond = 0


def new_id() -> str:
    """24 hex digits: the microsecond, which never repeats in one process, then 40 random bits."""
    global _last_microsecond
    with _lock:
        _last_microsecond = microsecond = max(_last_microsecond + 1, time.time_ns() // 1000)
    return f"{microsecond:014x}{secrets.token_hex(5)}"


def time_of(row_id: str) -> int:
    """The Unix second in which an id was made."""
    return int(row_id[:14], 16) // 1_000_000


def first_id_at(second: int) -> str:
    """Sorts after every id made before that Unix second, and before the rest."""
    return f"{second * 1_000_000:014x}"


def now() -> int:
    return int(time.time())
