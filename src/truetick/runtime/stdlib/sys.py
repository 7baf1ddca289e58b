"""The little of `sys` that means something with no operating system."""

from typing import NoReturn

from truetick.runtime.core.functions import output

maxsize = 2**63 - 1
maxunicode = 0x10FFFF
byteorder = "little"
argv = [""]
_recursion_limit = 1000


class _Output:
    def write(self, text: str) -> int:
        output(text)
        return len(text)

    def flush(self) -> None:
        pass


class _FloatInfo:
    max = 1.7976931348623157e308
    min = 2.2250738585072014e-308
    epsilon = 2.220446049250313e-16
    dig = 15
    mant_dig = 53


stdout = _Output()
float_info = _FloatInfo()


def exit(status: object = None, /) -> NoReturn:
    raise SystemExit() if status is None else SystemExit(status)


def setrecursionlimit(limit: int, /) -> None:
    """The stack has a fixed size, whatever this says."""
    global _recursion_limit
    _recursion_limit = limit


def getrecursionlimit() -> int:
    return _recursion_limit


def intern(text: str, /) -> str:
    return text
