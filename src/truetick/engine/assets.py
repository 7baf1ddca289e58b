"""Files from `assets/` that the rules read. They are compiled in, and so are part of the build."""

from truetick.engine.embedded import FILES, TEXTS


def asset_bytes(name: str) -> bytes:
    """The contents of a file.

    The build has to see the name: write it out, or use an f-string such as `f"level{n}.txt"`,
    which takes in every file that fits.
    """
    if name.lower() not in FILES:
        raise ValueError("No asset named " + name + " is compiled in")
    return FILES[name.lower()]


def asset_text(name: str) -> str:
    """A UTF-8 file as text, with plain newlines and no byte order mark."""
    if name.lower() not in TEXTS:
        raise ValueError("No asset named " + name + " is compiled in")
    return TEXTS[name.lower()]
