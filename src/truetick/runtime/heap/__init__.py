"""The heap: where things are in memory, and the collector."""
