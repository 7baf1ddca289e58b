"""Online play: sockets, matchmaking, checkpoints and takeover, around `truetick.net.room`."""
