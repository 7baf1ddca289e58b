"""Fixed addresses, and the layout of the objects that are not made of fields.

The compiler reads these too. Every object is 8-aligned, and starts with a 32-bit header: the
number of its layout.
"""

NONE = 8  # Address 0 stands for "not set".

# What a host reads after a call.
FAILED = 16
RESULT_ADDRESS = 20
RESULT_LENGTH = 24

# The end of the text that was last appended to, and of the spare room after it.
TEXT_END = 32
TEXT_ROOM = 36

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

OBJECT_ID = 8
