"""`contextlib`: `contextmanager` and `suppress`."""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class _Managed(Generic[T]):
    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __enter__(self) -> Any:
        for value in self._generator:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: object, error: object, traceback: None) -> bool:
        try:
            if error is None:
                next(self._generator)
            else:
                self._generator.throw(error)
        except StopIteration:
            return error is not None
        raise RuntimeError("generator didn't stop")


def contextmanager(func: Any) -> Any:
    return lambda *args, **named: _Managed(func(*args, **named))


class suppress(Generic[T]):
    def __init__(self, *exceptions: type) -> None:
        self._kinds = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: None) -> bool:
        return isinstance(error, self._kinds)
