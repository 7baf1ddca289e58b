"""Rollback netcode, with no I/O: each part takes messages and a clock, and says what to do.

`client` and `clock` are the player's side. They are compiled for the browser (`browser`, `build`),
and tested under CPython. `room` is the server's side. `protocol` lies between them.
`follower` is a lighter client for bots, which predicts nothing.
"""
