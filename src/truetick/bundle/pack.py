"""A game's `assets/` folder as one file. `web/player/assets.ts` opens it.

"TTP1", the index's length as a little-endian u32, the index, then each file's bytes.

The index is JSON: a `[name, content type, length]` for each file, in order.
"""

import json
import re
import struct
from pathlib import Path
from xml.etree import ElementTree

from truetick.bundle.errors import BundleError
from truetick.bundle.media import ASSET_TYPES, content_type
from truetick.sim.folder import files_in, lookup_key

MAGIC = b"TTP1"
MAX_BYTES = 200 * 1024 * 1024

_SVG = "http://www.w3.org/2000/svg"
_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8", b"RIFF", b"GIF8")


def read_assets(folder: Path) -> dict[str, bytes]:
    """The files that a browser can use, by their paths under `folder`."""
    paths = [path for path in files_in(folder) if path.suffix.lower() in ASSET_TYPES]
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise BundleError(f"{folder} holds over {MAX_BYTES >> 20} MB, and a game loads all of it.")
    assets: dict[str, bytes] = {}
    for path in paths:
        name = lookup_key(path.relative_to(folder).as_posix())
        if name in assets:
            raise BundleError(f"{path} differs from another asset only in case. Rename one.")
        assets[name] = read_file(path)
    return assets


def read_file(path: Path) -> bytes:
    """A file's bytes, put right where a browser would stumble on how an editor saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BundleError(f"Cannot read {path}: {error.strerror}") from None
    kind = content_type(path.name)
    if kind == "image/svg+xml":
        return _sized_svg(path, data)
    if kind.startswith("image/") and not data.startswith(_IMAGE_STARTS):
        raise BundleError(f"{path} is not a PNG, JPEG, WebP or GIF image.")
    return data


def make_pack(assets: dict[str, bytes]) -> bytes:
    rows = [[name, content_type(name), len(data)] for name, data in assets.items()]
    index = json.dumps(rows, separators=(",", ":")).encode()
    return b"".join([MAGIC, struct.pack("<I", len(index)), index, *assets.values()])


def _sized_svg(path: Path, data: bytes) -> bytes:
    """Browsers disagree about the size of an SVG that has only a viewBox, so state it."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError) as error:
        raise BundleError(f"{path} is not a valid SVG: {error}") from None
    has_namespace = root.tag == f"{{{_SVG}}}svg"
    if not has_namespace and root.tag != "svg":
        raise BundleError(f"{path} is not an SVG: it starts with <{root.tag}>.")
    is_sized = all(not root.get(side, "%").endswith("%") for side in ("width", "height"))
    if has_namespace and is_sized:
        return data
    if not is_sized:
        box = re.split(r"[\s,]+", root.get("viewBox", "").strip())
        if len(box) != 4:
            raise BundleError(f"{path} has no size. Give its <svg> a width and height.")
        root.attrib.update(width=box[2], height=box[3])
    if not has_namespace:
        root.set("xmlns", _SVG)
    ElementTree.register_namespace("", _SVG)
    return ElementTree.tostring(root, encoding="unicode").encode()
