"""Sends content compressed, in the best encoding that the client accepts."""

import asyncio
import gzip
import re
from functools import lru_cache

import brotli
from fastapi import Request, Response

from truetick.bundle import content_type

# Brotli's best takes about a second for each 500 KB, and the first visitor waits for it.
BEST_COMPRESSION_UP_TO = 768 * 1024

_ALREADY_PACKED = (".png", ".webp", ".jpg", ".woff2")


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
        content = await asyncio.to_thread(_compressed, content, encoding)
        headers["Content-Encoding"] = encoding
    return Response(content, media_type=content_type(name), headers=headers)


def compressed_now(
    request: Request, content: bytes, media_type: str, headers: dict[str, str], status: int
) -> Response:
    """Content that is made for each request, and so is worth only a quick compression."""
    headers = {**headers, "Vary": "Accept-Encoding"}
    if encoding := _accepted_encoding(request):
        content = (
            brotli.compress(content, quality=5) if encoding == "br" else gzip.compress(content)
        )
        headers["Content-Encoding"] = encoding
    return Response(content, status, headers, media_type)


def _accepted_encoding(request: Request) -> str | None:
    header = request.headers.get("accept-encoding", "").lower()
    accepted = re.findall(r"\b(br|gzip)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", header)
    return min(accepted, default=None)  # "br" sorts first.


@lru_cache(maxsize=256)
def _compressed(content: bytes, encoding: str) -> bytes:
    if encoding == "gzip":
        return gzip.compress(content, mtime=0)
    quality = 11 if len(content) <= BEST_COMPRESSION_UP_TO else 8
    return bytes(brotli.compress(content, quality=quality))
