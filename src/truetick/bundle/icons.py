"""The icon of an installed game: the author's `icon.png`, or a play sign on the game's colour."""

import colorsys
import struct
import zlib
from functools import cache
from pathlib import Path

from truetick.bundle.errors import BundleError
from truetick.bundle.pack import read_file

SIZES = (192, 512)
_PNG = b"\x89PNG\r\n\x1a\n"


def icon_files(folder: Path, name: str) -> dict[str, bytes]:
    own = next((path for path in folder.iterdir() if path.name.lower() == "icon.png"), None)
    if own is None:
        return {f"icon-{size}.png": _play_sign(name, size) for size in SIZES}
    data = read_file(own)
    if not data.startswith(_PNG) or not data[16:20] == data[20:24] >= max(SIZES).to_bytes(4):
        raise BundleError(f"{own} must be a square PNG, at least {max(SIZES)} pixels wide.")
    return {f"icon-{size}.png": data for size in SIZES}


def side_of(png: bytes) -> int:
    return int.from_bytes(png[16:20])


@cache
def _play_sign(name: str, size: int) -> bytes:
    hue = zlib.crc32(name.encode()) % 360 / 360
    ground = bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue, 0.36, 0.62))
    left = round(size * 0.38)
    rows = []
    for y in range(size):
        width = max(0, round(size * 0.33 - abs(y - size / 2) * 1.7))
        bits = ((1 << width) - 1) << (size - left - width)
        rows.append(b"\0" + bits.to_bytes(size // 8))
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", size, size, 1, 3, 0, 0, 0)),  # two colours
        (b"PLTE", ground + b"\xff\xff\xff"),
        (b"IDAT", zlib.compress(b"".join(rows), 9)),
        (b"IEND", b""),
    ]
    return _PNG + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )
