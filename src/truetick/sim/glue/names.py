"""Spells the author's classes and functions in generated source."""

from collections.abc import Iterable
from typing import Any


class Names:
    """The names that one generated function uses.

    It imports them itself, because the game imports the engine, which imports the glue.
    """

    def __init__(self) -> None:
        self._aliases: dict[tuple[str, str], str] = {}

    def of(self, thing: Any) -> str:
        outer, dot, inner = thing.__qualname__.partition(".")
        alias = self._aliases.setdefault((thing.__module__, outer), f"{outer}_{len(self._aliases)}")
        return f"{alias}{dot}{inner}"

    def imports(self) -> list[str]:
        return [
            f"from {home} import {name} as {as_}" for (home, name), as_ in self._aliases.items()
        ]

    def function(self, signature: str, body: Iterable[str]) -> str:
        lines = list(body)
        lines = [*self.imports(), *lines] or ["pass"]
        self._aliases = {}
        return f"\n\ndef {signature}:\n" + "".join(f"    {line}\n" for line in lines)


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
