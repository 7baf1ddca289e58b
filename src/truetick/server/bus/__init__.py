"""What nodes share that need not survive: messages, claims, presence, counts and queued work.

`Bus` serves one process. `RedisBus` has the same methods and serves many.
"""

from truetick.server.bus.local import Bus, BusError

__all__ = ["Bus", "BusError"]
