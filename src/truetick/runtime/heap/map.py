"""Where things are in memory. The compiler reads these too.

    fixed words | constants | id counters | globals | base objects | pristine copy | tags | young

The base objects are those that exist when the modules have run. They never move, and a snapshot
holds only the words of them, and of the globals, that differ from the pristine copy.

Every object is 8-aligned, and starts with a 32-bit header: the number of its layout.
"""

NONE = 8  # Address 0 stands for "not set".

# What a host reads after a call.
FAILED = 16
RESULT_ADDRESS = 20
RESULT_LENGTH = 24

# Words that the compiler fills in, each with an address.
LAYOUTS = 32
GLOBAL_SLOTS = 36
COUNTERS = 40
GLOBALS = 44  # The transient ones come first.
STATE = 48  # The rest of them.
OBJECTS = 52

# Words that the runtime keeps.
STATE_END = 56  # Base objects from here on are reached only from transient globals.
BASE_END = 60
TAGS = 64
YOUNG = 68
PINNED_END = 72  # In a view, the end of the objects that came from the rules.
COLLECT_AT = 76
ALLOWANCE_END = 80
LOAN = 84  # A result that is freed at the next call.
SAVED = 88  # The buffer of the last checkpoint.
SAVED_TOP = 92
TICK = 96  # 64 bits: the part of a new object's id that says when it was born.
SEED = 104  # 64 bits.
SEED_IN_BASE = 112  # 1 if the modules drew random numbers as they ran.
FREE = 116  # Where the collector puts its next copy.
SHIFT = 120  # How far down the copies will move.
IDS = 124  # While a view adopts a state, the table of its objects by id.
IDS_MASK = 128
IS_COPIED = 132  # 1 once the heap has been copied, garbage and all.
KEEPS_NANS = 136  # 1 during a collection whose result is never hashed.

TRACE_COUNT = 252
TRACE = 256  # The 32-bit sites of the last exception, innermost first.
TRACE_LIMIT = 64

STATIC = 1024

STR_HEADER = 1
STR_LENGTH = 4
STR_HASH = 8  # 0 until it is needed.
STR_DATA = 12  # An even address, plus 1 if characters take four bytes. They do if any is over 255.
STR_SIZE = 16

BYTES_HEADER = 2
BYTES_LENGTH = 4
BYTES_DATA = 8

ARRAY_CAPACITY = 4
ARRAY_ITEMS = 8

OBJECT_ID = 8  # (tick << TICK_SHIFT) + (site << SITE_SHIFT) + ordinal
TICK_SHIFT = 34
VIEW_TICKS = 1 << 28
SITE_SHIFT = 22
SITE_MASK = 0xFFF

# A layout is two words: (size or stride) * 4 + flags, and the address of a list of its slots.
FIRST_HEADER = 3
LAYOUT_SIZE = 8
HAS_ID = 1
IS_ARRAY = 2

# A slot is its offset plus one of these. References come first, and the list ends with 0.
IS_REFERENCE = 1
IS_FLOAT = 2

NAN = 0x7FF8000000000000
