"""Writes a build to disk, replacing an earlier one and nothing else."""

from collections.abc import Mapping
from pathlib import Path

from truetick.bundle.errors import BundleError
from truetick.bundle.site import GENERATOR

RECORD = ".truetick-files"
"""Lists what the last build put in a folder."""
ZIP_COMMENT = b"Made by truetick build"


def write_folder(folder: Path, files: Mapping[str, bytes], once: Mapping[str, bytes] = {}) -> None:
    """`once` are files for the author to change, so they are written only if they are missing."""
    if folder.exists() and not folder.is_dir():
        raise BundleError(f"{folder} is a file. Name a folder with -o.")
    record = folder / RECORD
    earlier = set(record.read_text("utf-8").splitlines()) if record.is_file() else set()
    if not earlier and any(path.name[0] != "." for path in folder.glob("*")):
        raise BundleError(f"{folder} holds other files. Name a new or empty folder with -o.")
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise BundleError(f"{folder / name} is not from an earlier build. Move it away.")

    # If this is cut short, the record still covers every file that is there.
    _write(record, "\n".join(sorted(earlier | files.keys())).encode())
    for name, data in once.items():
        if not (folder / name).exists():
            _write(folder / name, data)
    for name in sorted(files, key=lambda name: name.endswith("index.html")):
        _write(folder / name, files[name])
    for name in earlier - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    _write(record, "\n".join(sorted(files)).encode())


def write_file(path: Path, data: bytes) -> None:
    if path.exists():
        old = path.read_bytes()
        if not old.endswith(ZIP_COMMENT) and GENERATOR.encode() not in old[:200]:
            raise BundleError(f"{path} is not from an earlier build. Name another file with -o.")
    _write(path, data)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
