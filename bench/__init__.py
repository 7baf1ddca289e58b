"""Benchmarks. Each name is a module here whose `run()` gives a list of `measure.Row`."""

BENCHMARKS = [
    "language",
    "rewind",
    "compiling",
    "verifying",
    "players",
    "capacity",
    "frames",
    "loading",
    "rooms",
    "cluster",
    "reaction",
    "vale",
    "dice",
    "quanta",
    "sprites",
]
