"""The files that the rules read. A build replaces this module with their contents."""

FILES: dict[str, bytes] = {}
TEXTS: dict[str, str] = {}
