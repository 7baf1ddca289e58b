"""What the client asks of its host, which owns the socket and the game. Do them in order."""

from typing import NamedTuple

SEND = 1  # send `data` to the room
STEP = 2  # advance the game by the log in `data`
SAVE = 3  # keep a copy of the game under `tick`, and tell `saved` its size
RESTORE = 4  # put back the copy kept under `tick`
FORGET = 5  # drop the copies kept under ticks before `tick`
LOAD = 6  # drop every copy, load the image in `data`, and submit all held input again
HASH = 7  # give the game's hash to `hashed`, with `tick`
IMAGE = 8  # give the game's image to `imaged`
RECONNECT = 9  # the socket has gone silent, so open another


class Request(NamedTuple):
    kind: int
    tick: int
    data: bytes
