"""Seeded random input and commands that fit a game's declarations."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from truetick.engine.inputs import Encoder
from truetick.sim.pieces import command_payload

_WORDS = ("", "a", "hello", "Zoë 😀", "<b>'\"\\", "x" * 400)


class Monkey:
    """One player. `game` gives the state, from which commands that name an object pick one."""

    def __init__(
        self, manifest: Mapping[str, Any], seed: int, game: Callable[[], Any] = lambda: None
    ) -> None:
        self._manifest = manifest
        self._random = random.Random(seed)
        self._game = game
        self._encoder = Encoder(manifest["pointer_step"], manifest["pointer_path"])

    def input(self) -> bytes:
        """An INPUT payload. It is empty if the game has no input, or by chance nothing changed."""
        dice, manifest, encoder = self._random, self._manifest, self._encoder
        for index in range(len(manifest["controls"])):
            encoder.control(index, dice.random() < 0.35)
        for index in range(len(manifest["axes"])):
            encoder.axis(index, dice.choice([0.0, dice.uniform(-1, 1)]))
        width, height = manifest["size"]
        for _ in range(dice.randint(1, 3)):
            x, y = width * dice.uniform(-0.5, 1.1), height * dice.uniform(-0.5, 1.1)
            encoder.pointer(x, y, dice.random() < 0.6)
        if manifest["motion"]:
            encoder.motion(*(dice.uniform(-12, 12) for _ in range(6)))
        return encoder.take()

    def command(self) -> bytes:
        """A COMMAND payload, or nothing if the game has no command."""
        commands = self._manifest["commands"]
        if not commands:
            return b""
        index = self._random.randrange(len(commands))
        arguments = [self._value(shape) for _, shape in commands[index]["parameters"]]
        return command_payload(index, commands[index]["unpredictable"], arguments)

    def _value(self, shape: list[Any]) -> Any:
        dice, (kind, *parts) = self._random, shape
        side = max(self._manifest["size"])
        match kind:
            case "int":
                return dice.randint(*dice.choice([(0, 3), (0, 9), (0, 9), (-2, 30), (-999, 999)]))
            case "float" | "number":
                return dice.uniform(*dice.choice([(0, side), (0, side), (-1, 1), (-1e6, 1e6)]))
            case "bool":
                return dice.random() < 0.5
            case "str":
                return dice.choice(_WORDS)
            case "enum":
                return dice.choice(parts)
            case "optional":
                return dice.choice([None, self._value(parts[0])])
            case "list":
                return [self._value(parts[0]) for _ in range(dice.randrange(4))]
            case "tuple":
                return [self._value(part) for part in parts]
        return dice.choice([*_objects(self._game(), parts[0])] or [None])


def _objects(root: Any, class_name: str) -> Iterator[Any]:
    waiting, seen = [root], set()
    for thing in waiting:
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, dict):
            waiting += [*thing, *thing.values()]
        elif isinstance(thing, (list, tuple, deque)):
            waiting += thing
        elif hasattr(thing, "__truetick_id__"):
            waiting += vars(thing).values()
            if any(cls.__name__ == class_name for cls in type(thing).__mro__):
                yield thing
