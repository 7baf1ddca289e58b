"""The engine's own part of a match's state, which every other module may read."""

FIRST_TICK = 2
"""What the heap calls the game's tick 0. Module bodies run at 0, and the match is set up at 1."""


class Refused(Exception):
    """Raise it in a command or in `join` to undo it and tell the player why."""

    def __init__(self, reason: str = "That is not allowed") -> None:
        super().__init__(reason)
        self.reason = reason


class SeatRecord:
    """What outlasts a seat's players, so that numbers never repeat when it changes hands."""

    def __init__(self) -> None:
        self.commands = 0
        self.effects = 0
        self.score = 0


class MatchState:
    def __init__(self) -> None:
        self.tick = 0
        self.finished = False
        self.in_room = False
        self.options: dict[str, str] = {}
        self.seats: list[SeatRecord] = []
        self.waiting_bots: list[str] = []


current = MatchState()
