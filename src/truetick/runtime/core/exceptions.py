"""The builtin exceptions."""

from typing import Any

from truetick.runtime.intrinsics import construct


class BaseException:
    args: Any
    __cause__: Any
    _shown: Any  # What `str` shows. Kept apart so that few programs need the repr of a tuple.

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        error = construct(cls, __cause__=None)
        error._keep(args)
        return error

    def __init__(self, *args: Any) -> None:
        self._keep(args)

    def _keep(self, args: Any) -> None:
        self.args = args
        self._shown = "" if len(args) == 0 else args[0] if len(args) == 1 else args

    def __str__(self) -> str:
        return str(self._shown)

    def __repr__(self) -> str:
        return type(self).__name__ + "(" + ", ".join([repr(item) for item in self.args]) + ")"


class Exception(BaseException): ...


class GeneratorExit(BaseException): ...


class KeyboardInterrupt(BaseException): ...


class SystemExit(BaseException):
    @property
    def code(self) -> Any:
        return self._shown if len(self.args) else None


class StopIteration(Exception):
    @property
    def value(self) -> Any:
        return self.args[0] if len(self.args) else None


class LookupError(Exception): ...


class KeyError(LookupError):
    def __str__(self) -> str:
        return repr(self._shown) if len(self.args) else ""


class IndexError(LookupError): ...


class ArithmeticError(Exception): ...


class OverflowError(ArithmeticError): ...


class ZeroDivisionError(ArithmeticError): ...


class FloatingPointError(ArithmeticError): ...


class AssertionError(Exception): ...


class AttributeError(Exception): ...


class FrozenInstanceError(AttributeError): ...


class EOFError(Exception): ...


class ImportError(Exception): ...


class ModuleNotFoundError(ImportError): ...


class MemoryError(Exception): ...


class NameError(Exception): ...


class UnboundLocalError(NameError): ...


class OSError(Exception): ...


class FileNotFoundError(OSError): ...


class PermissionError(OSError): ...


class TimeoutError(OSError): ...


class RuntimeError(Exception): ...


class NotImplementedError(RuntimeError): ...


class RecursionError(RuntimeError): ...


class SyntaxError(Exception): ...


class TypeError(Exception): ...


class ValueError(Exception): ...


class UnicodeError(ValueError): ...


class UnicodeDecodeError(UnicodeError): ...


class UnicodeEncodeError(UnicodeError): ...


class Warning(Exception): ...


class UserWarning(Warning): ...
