"""The game's `save_format` as JSON. A build replaces this module with real bodies."""

from truetick.engine.json_text import JsonReader


def new_save() -> object:
    """A new player's save."""
    return None


def read_save(reader: JsonReader) -> object:
    """A save, with defaults for the fields that are missing or have changed their type."""
    reader.skip()
    return None


def write_save(save: object) -> str:
    """The JSON of a save."""
    raise TypeError("To save, name a dataclass in the Game class: save_format = Progress")
