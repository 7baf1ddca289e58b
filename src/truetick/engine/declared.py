"""The declarations that the rules need while they run.

A build replaces this module with the game's own values. These are the defaults.
"""

TICK_RATE = 60
SEATS = 1
CONTROLS: dict[str, int] = {"left": 1, "right": 2, "up": 4, "down": 8, "fire": 16}
AXES: list[tuple[str, int, int]] = []  # name, and the bits of its negative and positive controls
POINTER_STEP = 0.0  # 0 when the game takes no pointer
POINTER_PATH = False
MOTION = False
HAS_AXES = False  # with these, the compiler leaves out what a game does not use
HAS_BOTS = False
HAS_COMMANDS = False
HAS_HUD = False
HAS_SENSORS = False
WALLET: dict[str, int] = {}  # what a new player has of each currency and item
ACHIEVEMENTS: list[tuple[str, str, str, str, int]] = []  # id, name, description, counter, goal
OPTIONS: list[tuple[str, list[str], str]] = []  # name, values, default; numbers as text
ZONES: list[str] = []
BOTS: list[str] = []
COMMANDS: list[tuple[str, bool]] = []  # name, unpredictable
