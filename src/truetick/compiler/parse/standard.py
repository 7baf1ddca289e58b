"""Which of Python's standard modules exist here, and what to use in place of the others."""

import importlib
import sys

RUNTIME = "truetick.runtime"
BUILTINS = f"{RUNTIME}.builtins"
SUPPORT = f"{RUNTIME}.core.support"
STDLIB = f"{RUNTIME}.stdlib"

# Every name in these is a marker.
MARKER_MODULES = {"typing", "typing_extensions", "collections.abc", "abc", "__future__", "numbers"}

MARKERS = {
    "builtins": {"property", "staticmethod", "classmethod", "super", "Ellipsis"},
    "collections": {"namedtuple"},
    "dataclasses": {"dataclass", "field", "KW_ONLY", "InitVar"},
    "enum": {"auto"},
    "functools": {"total_ordering", "cached_property"},
    "operator": {"attrgetter", "methodcaller"},
}

# CPython's are written in Python, so they take whatever works. Others check each argument's type.
DUCK_TYPED = {"random", "heapq", "queue"}
# Decorators that change nothing at run time.
IGNORED_DECORATORS = {"final", "override", "runtime_checkable", "no_type_check"}

_CLOCK = "A match must replay the same, so it has no clock. Count ticks: `self.tick`."
_SYSTEM = "A game runs in the browser, with no files or processes. Put data in `assets/`."
_NATIVE = "It is native code. Use lists, `math`, and `Vec2` from truetick."
_THREADS = "A match runs one tick at a time. Write what waits as a generator, or use a timer."
_NETWORK = "Truetick does the networking. Give the game more than one seat, and use commands."
_ENGINE = "Draw with a `View` and its `Canvas`, and read input from `Player`."

ADVICE = {
    name: advice
    for names, advice in [
        ("time datetime timeit calendar", _CLOCK),
        ("os io pathlib subprocess shutil glob tempfile pickle sqlite3 csv", _SYSTEM),
        ("numpy scipy pandas numba torch ctypes", _NATIVE),
        ("threading asyncio multiprocessing concurrent", _THREADS),
        ("socket requests urllib http httpx", _NETWORK),
        ("pygame pyxel arcade pyglet tkinter turtle", _ENGINE),
        ("secrets uuid", "Use `random`, which is the match's seeded generator."),
        ("re", "Use the methods of str: `split`, `partition`, `find`, `startswith`."),
        ("json", "Write the data as Python: dicts, lists and dataclasses."),
        ("logging", "Use `print`."),
    ]
    for name in names.split()
}


def may_go_unused(module: str) -> bool:
    """Whether importing it is harmless. Those with advice get it at once."""
    top = module.partition(".")[0]
    return top in sys.stdlib_module_names and top not in ADVICE


def has(module: str, name: str) -> bool:
    """Whether CPython's own module has this name."""
    return module in sys.stdlib_module_names and hasattr(importlib.import_module(module), name)


def is_offered(module: str, name: str) -> bool:
    """Whether `from module import *` may bring this name, to judge by CPython's own module."""
    found = importlib.import_module(module.removesuffix("_extensions"))
    return name in getattr(found, "__all__", dir(found))
