"""The start of memory: constants, and the tables that the collector reads."""

from __future__ import annotations

import struct
from collections.abc import Hashable

from truetick.runtime.heap import map


class Statics:
    def __init__(self) -> None:
        self.data = bytearray(map.STATIC)
        self._addresses: dict[Hashable, int] = {}

    def add(self, content: bytes) -> int:
        address = len(self.data)
        self.data += content + bytes(-len(content) % 8)
        return address

    def shared(self, content: bytes, key: Hashable = None) -> int:
        if (content, key) not in self._addresses:
            self._addresses[content, key] = self.add(content)
        return self._addresses[content, key]

    def marker(self, key: Hashable) -> int:
        """An address that stands for something with no contents. Its header is 0."""
        return self.shared(bytes(8), key)

    def text(self, value: str) -> int:
        if value not in self._addresses:
            is_wide = max(value, default="") > "\xff"
            if len(value) == 1 and not is_wide:
                return self.latin_characters() + ord(value) * LATIN_SIZE
            self._addresses[value] = self._add_text(value, is_wide)
        return self._addresses[value]

    def _add_text(self, value: str, is_wide: bool) -> int:
        characters = value.encode("utf-32-le" if is_wide else "latin-1", "surrogatepass")
        start = len(self.data) + map.STR_SIZE + is_wide
        return self.add(struct.pack("<4I", map.STR_HEADER, len(value), 0, start) + characters)

    def latin_characters(self) -> int:
        if LATIN_SIZE not in self._addresses:
            self._addresses[LATIN_SIZE] = len(self.data)
            for code in range(256):
                self._add_text(chr(code), False)
        return self._addresses[LATIN_SIZE]

    def raw_bytes(self, value: bytes) -> int:
        return self.shared(struct.pack("<2I", map.BYTES_HEADER, len(value)) + value)

    def set_word(self, address: int, value: int) -> None:
        struct.pack_into("<I", self.data, address, value)


LATIN_SIZE = map.STR_SIZE + 8
