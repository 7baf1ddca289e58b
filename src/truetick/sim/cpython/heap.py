"""What `runtime.system` does for a compiled program, done on CPython's objects."""

import gc
import zlib
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import partial
from types import CellType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from truetick.sim.cpython.sets import FrozenSet, Set

ID = "__truetick_id__"
_ATOMS = frozenset((int, float, str, bool, bytes, type(None), ModuleType, range))
_HOLDERS = (list, dict, deque, tuple, Set, FrozenSet, CellType, GeneratorType, MethodType, partial)


class CannotUndo(BaseException):
    """An iterator has moved since the checkpoint, and CPython cannot put one back."""


class Heap:
    def __init__(self, modules: Mapping[str, ModuleType], seed: int) -> None:
        self._seed = seed
        self._modules = modules
        self.classes: set[type] = set()
        self._tick = 0
        self._born: Counter[int] = Counter()
        self._saved: list[tuple[Any, Any]] = []
        self.checkpoints = 0
        self.guarded: list[Any] | None = None
        """If set, a checkpoint covers only what these reach, which is much quicker."""

    def as_module(self, system: ModuleType) -> ModuleType:
        module = ModuleType(system.__name__)
        vars(module).update(vars(system))
        for name in ("begin_tick", "checkpoint", "undo", "object_id", "find_object"):
            setattr(module, name, getattr(self, name))
        vars(module).update(end_tick=lambda: None, collect=lambda: None, adopt=lambda _: None)
        vars(module).update(take_seed=lambda: self._seed, is_detached=lambda _: False)
        return module

    def register(self, cls: Any) -> None:
        """Gives the objects of a class the ids that they would have if compiled."""
        self.classes.add(cls)
        frozen = hasattr(cls, "__dataclass_params__") and cls.__dataclass_params__.frozen
        if frozen or issubclass(cls, (Enum, tuple, dict, list, BaseException)):
            return
        if not cls.__dictoffset__ or cls.__new__ is not object.__new__:
            return

        def __new__(kind: type, /, *_: object, **__: object) -> object:
            made: object = object.__new__(kind)
            site = zlib.crc32(f"{kind.__module__}.{kind.__qualname__}".encode()) & 0xFFF
            vars(made)[ID] = (self._tick << 34) + (site << 22) + self._born[site]
            self._born[site] += 1
            return made

        cls.__new__ = staticmethod(__new__)

    def begin_tick(self, tick: int) -> None:
        self._tick = tick
        self._born.clear()

    def object_id(self, thing: object) -> int:
        return int(vars(thing)[ID])

    def find_object(self, kind: type, identity: int) -> object:
        for thing in self._reachable():
            if isinstance(thing, kind) and vars(thing).get(ID) == identity:
                return thing
        return None

    def checkpoint(self) -> None:
        self.checkpoints += 1
        things = (self._born, *self._reachable(self.guarded))
        self._saved = [(t, kept) for t in things if (kept := self._contents(t)) is not None]

    def undo(self, text: str = "") -> str:
        for thing, kept in self._saved:
            if isinstance(thing, (list, bytearray)):
                thing[:] = kept
            elif isinstance(thing, (dict, deque)):
                if isinstance(thing, deque) or not _same(_flat(thing), _flat(kept)):
                    thing.clear()
                    (thing.extend if isinstance(thing, deque) else thing.update)(kept)
            elif isinstance(thing, Set):
                thing.items = kept
            elif isinstance(thing, CellType):
                thing.cell_contents = kept[0]
            elif isinstance(thing, type):
                for name, value in kept.items():
                    if vars(thing).get(name) is not value:
                        setattr(thing, name, value)
            elif isinstance(thing, Iterator) and type(thing) not in self.classes:
                if not _same(self._contents(thing), kept):
                    raise CannotUndo(text)
            else:
                for name, value in kept.items():
                    object.__setattr__(thing, name, value)
        return text

    def copy(self, root: Any) -> Any:
        """A copy of the data that `root` reaches. Functions and generators are shared."""
        copies: dict[int, Any] = {}
        waiting: list[Any] = []

        def of(thing: Any) -> Any:
            if type(thing) in _ATOMS or isinstance(thing, (Enum, BaseException)):
                return thing
            if isinstance(thing, tuple):
                return tuple.__new__(type(thing), map(of, thing))
            if id(thing) not in copies:
                if isinstance(thing, (list, dict, deque, Set, bytearray)):
                    copies[id(thing)] = thing.copy()
                    waiting.append(thing)
                elif type(thing) in self.classes and hasattr(thing, "__dict__"):
                    copies[id(thing)] = made = object.__new__(type(thing))
                    vars(made).update(vars(thing))
                    waiting.append(thing)
            return copies.get(id(thing), thing)

        result = of(root)
        for thing in waiting:
            made = copies[id(thing)]
            if isinstance(thing, (dict, Set, list, deque)):
                made.clear()
            if isinstance(thing, dict):
                dict.update(made, {of(key): of(value) for key, value in thing.items()})
            elif isinstance(thing, (Set, list, deque)):
                (made.update if isinstance(thing, Set) else made.extend)(map(of, thing))
            elif not isinstance(thing, bytearray):
                vars(made).update({name: of(value) for name, value in vars(thing).items()})
        return result

    def _contents(self, thing: Any) -> Any:
        """A shallow copy of what can change in a thing, or None if nothing can."""
        if isinstance(thing, (list, bytearray, deque)):
            return list(thing)
        if isinstance(thing, dict):
            return dict(thing)
        if isinstance(thing, Set):
            return dict(thing.items)
        if isinstance(thing, CellType):
            return gc.get_referents(thing) or None
        if isinstance(thing, type):
            return dict(vars(thing))
        if type(thing) in self.classes:
            slots = [name for cls in type(thing).__mro__ for name in getattr(cls, "__slots__", ())]
            return {name: getattr(thing, name) for name in slots if hasattr(thing, name)} or None
        if isinstance(thing, GeneratorType):
            frame = thing.gi_frame
            return [frame.f_lasti, *frame.f_locals.values()] if frame else []
        if isinstance(thing, Iterator):
            return [getattr(thing, "__length_hint__", object)()]
        return None

    def _reachable(self, roots: list[Any] | None = None) -> Iterator[Any]:
        """The match's state: all that its modules reach, without CPython's own machinery."""
        scopes = [vars(module) for module in self._modules.values()]
        waiting = list(scopes if roots is None else roots)
        seen: dict[int, Any] = {id(scopes[0]["__builtins__"]): None}
        if roots is not None:
            seen |= dict.fromkeys(map(id, scopes))
        while waiting:
            thing = waiting.pop()
            if type(thing) in _ATOMS or id(thing) in seen:
                continue
            seen[id(thing)] = thing
            if isinstance(thing, type):
                if thing not in self.classes or issubclass(thing, Enum):
                    continue
                waiting += [value for name, value in vars(thing).items() if name[:2] != "__"]
            elif isinstance(thing, FunctionType):
                waiting += [thing.__closure__, thing.__defaults__]
            elif isinstance(thing, dict) and "__builtins__" in thing:
                if not any(thing is scope for scope in scopes):
                    continue
                waiting += [value for name, value in thing.items() if name[:2] != "__"]
            elif isinstance(thing, _HOLDERS):
                waiting += gc.get_referents(thing)
            elif hasattr(thing, "__dict__") and self._is_ours(type(thing)):
                waiting.append(vars(thing))
            elif type(thing) in self.classes or isinstance(thing, Iterator):
                waiting += gc.get_referents(thing)
            yield thing

    def _is_ours(self, cls: type) -> bool:
        return cls in self.classes or cls.__module__.startswith("truetick.runtime")


def _flat(mapping: dict[Any, Any]) -> list[Any]:
    return [*mapping, *mapping.values()]


def _same(first: list[Any], second: list[Any]) -> bool:
    return len(first) == len(second) and all(
        a is b or (type(a) is type(b) is int and a == b) for a, b in zip(first, second)
    )
