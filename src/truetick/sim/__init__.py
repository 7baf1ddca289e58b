"""Builds a game and runs it, under wasmtime or CPython: matches, replays and verification."""
