"""Runs a game's source under CPython, with the results that it has when compiled."""
