"""Sends content compressed, in the best encoding that the client accepts."""

import asyncio
import gzip
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import brotli
from fastapi import Request, Response

from truetick.bundle import content_type
from truetick.compiler.storage import keep, recall

# Brotli's best takes about a second for each 500 KB, and the first visitor waits for it.
BEST_COMPRESSION_UP_TO = 768 * 1024

_ALREADY_PACKED = (".png", ".webp", ".jpg", ".woff2")

_threads = ThreadPoolExecutor(4, "compression")


async def immutable(request: Request, name: str, content: bytes, version: str) -> Response:
    """A file that never changes under its URL: compressed once, and cached for a year."""
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable",
        "ETag": f'W/"{version}"',
        "Vary": "Accept-Encoding",
    }
    if name.endswith(".js"):  # A worker takes its policy from its own response.
        headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    encoding = _accepted_encoding(request)
    if encoding and not name.endswith(_ALREADY_PACKED):
        # Shielded, since a visitor who leaves must not cancel it for the rest.
        content = await asyncio.shield(asyncio.wrap_future(_compressing(content, encoding)))
        headers["Content-Encoding"] = encoding
    return Response(content, media_type=content_type(name), headers=headers)


def compressed_now(
    request: Request, content: bytes, media_type: str, headers: dict[str, str], status: int
) -> Response:
    """Content that is made for each request, and so is worth only a quick compression."""
    headers = {**headers, "Vary": "Accept-Encoding"}
    if encoding := _accepted_encoding(request):
        content = (
            brotli.compress(content, quality=5) if encoding == "br" else gzip.compress(content, 5)
        )
        headers["Content-Encoding"] = encoding
    return Response(content, status, headers, media_type)


def _accepted_encoding(request: Request) -> str | None:
    header = request.headers.get("accept-encoding", "").lower()
    accepted = re.findall(r"\b(br|gzip)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", header)
    return min(accepted, default=None)  # "br" sorts first.


@lru_cache(maxsize=256)
def _compressing(content: bytes, encoding: str) -> Future[bytes]:
    """A class that arrives together waits for the one job."""
    return _threads.submit(_compress, content, encoding)


def _compress(content: bytes, encoding: str) -> bytes:
    is_small = len(content) <= BEST_COMPRESSION_UP_TO
    if encoding == "gzip":
        return gzip.compress(content, 9 if is_small else 4, mtime=0)
    if not is_small:
        return bytes(brotli.compress(content, quality=5))
    key = b"brotli " + content  # Kept on disk, so that a restart does not pay again.
    if (packed := recall(key)) is None:
        keep(key, packed := bytes(brotli.compress(content, quality=11)))
    return packed
