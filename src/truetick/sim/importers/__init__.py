"""Reads what other tools save into the engine's own objects, for the build to compile in."""

from pathlib import Path

from truetick.sim.folder import in_any_case


class BrokenFileError(ValueError):
    """A file that cannot be used. The message gives the cause, and the caller adds the file."""


def image_name(path: Path, assets: Path) -> str:
    """The asset name of an image that a map or sheet refers to."""
    path, assets = in_any_case(path).resolve(), assets.resolve()
    if not path.is_relative_to(assets):
        raise BrokenFileError(f"its image {path.name} is outside assets/: move it there")
    name = path.relative_to(assets).as_posix()
    if not path.is_file():
        raise BrokenFileError(f"its image assets/{name} does not exist")
    return name
