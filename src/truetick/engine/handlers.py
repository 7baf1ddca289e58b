"""Finds an object's `on_*` methods. A build replaces this module with a real body."""


def dispatch(listener: object, event: object, sender: object) -> None:
    """Call each method of `listener` that handles this kind of event."""
