"""Benchmarks. Each name is a module here whose `run()` gives a list of `measure.Row`."""

BENCHMARKS = [
    "language",
    "rewind",
    "compiling",
    "verifying",
    "tools",
    "players",
    "crowds",
    "starting",
    "capacity",
    "frames",
    "viewer",
    "loading",
    "rooms",
    "cluster",
    "reaction",
    "vale",
    "dice",
    "quanta",
    "sprites",
]
