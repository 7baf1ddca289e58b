"""The names that every compiled module sees without an import."""

# ruff: noqa: F401

from truetick.runtime.core.binary import ByteArray as bytearray
from truetick.runtime.core.binary import Bytes as bytes
from truetick.runtime.core.dicts import Dict as dict
from truetick.runtime.core.exceptions import (
    ArithmeticError,
    AssertionError,
    AttributeError,
    BaseException,
    EOFError,
    Exception,
    FileNotFoundError,
    FloatingPointError,
    GeneratorExit,
    ImportError,
    IndexError,
    KeyboardInterrupt,
    KeyError,
    LookupError,
    MemoryError,
    ModuleNotFoundError,
    NameError,
    NotImplementedError,
    OSError,
    OverflowError,
    PermissionError,
    RecursionError,
    RuntimeError,
    StopIteration,
    SyntaxError,
    SystemExit,
    TimeoutError,
    TypeError,
    UnboundLocalError,
    UnicodeDecodeError,
    UnicodeEncodeError,
    UnicodeError,
    UserWarning,
    ValueError,
    Warning,
    ZeroDivisionError,
)
from truetick.runtime.core.exceptions import OSError as IOError
from truetick.runtime.core.floats import Float as float
from truetick.runtime.core.formatting import format
from truetick.runtime.core.functions import (
    abs,
    all,
    any,
    divmod,
    max,
    min,
    pow,
    print,
    round,
    sorted,
    sum,
)
from truetick.runtime.core.integers import Bool as bool
from truetick.runtime.core.integers import Int as int
from truetick.runtime.core.iteration import iter, next, reversed
from truetick.runtime.core.lazy import enumerate, filter, map, zip
from truetick.runtime.core.lists import List as list
from truetick.runtime.core.objects import (
    NotImplemented,
    hash,
    id,
    repr,
)
from truetick.runtime.core.objects import Object as object
from truetick.runtime.core.objects import Type as type
from truetick.runtime.core.ranges import Range as range
from truetick.runtime.core.sequences import Slice as slice
from truetick.runtime.core.sets import FrozenSet as frozenset
from truetick.runtime.core.sets import Set as set
from truetick.runtime.core.strings import Str as str
from truetick.runtime.core.strings import ascii, chr, ord
from truetick.runtime.core.tuples import Tuple as tuple
from truetick.runtime.intrinsics import refuse as _refuse
from truetick.runtime.text.ints import bin, hex, oct

# The compiler answers calls of the rest itself. A body is reached only where it cannot.


def isinstance(value: object, classes: object, /) -> None:
    _refuse("isinstance needs classes that are known when compiling", "Name them in the call.")


def issubclass(cls: object, classes: object, /) -> None:
    _refuse("issubclass needs classes that are known when compiling", "Name them in the call.")


def hasattr(value: object, name: str, /) -> None:
    _refuse("hasattr needs a literal name", "Keep values that are looked up by name in a dict.")


def getattr(value: object, name: str, default: object = NotImplemented, /) -> None:
    _refuse("getattr needs a literal name", "Keep values that are looked up by name in a dict.")


def setattr(value: object, name: str, new: object, /) -> None:
    _refuse("setattr needs a literal name", "Keep values that are looked up by name in a dict.")


def callable(value: object, /) -> None:
    _refuse("callable cannot be used in this way", "Call it with one argument.")


def len(value: object, /) -> None:
    _refuse("len cannot be used in this way", "Call it with one argument.")
