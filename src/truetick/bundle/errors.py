class BundleError(ValueError):
    """A game's files cannot be made or written. The message is for its author."""
