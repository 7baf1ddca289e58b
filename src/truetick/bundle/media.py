"""The kinds of file that we serve. The system's own table differs from machine to machine."""

from pathlib import PurePosixPath

ASSET_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".woff2": "font/woff2",
    ".woff": "font/woff",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".ogg": "audio/ogg",
    ".obj": "model/obj",
    ".gltf": "model/gltf+json",
    ".glb": "model/gltf-binary",
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".js": "text/javascript",
}
_PAGE_TYPES = {
    ".html": "text/html",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def content_type(name: str) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    return ASSET_TYPES.get(suffix) or _PAGE_TYPES.get(suffix, "application/octet-stream")
