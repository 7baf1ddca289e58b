"""Turns memory into Python values. It trusts the type table, and nothing in the memory."""

import struct
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache, partial
from operator import itemgetter
from typing import Any

from truetick.runtime.heap import map

Atom = dict[str, Any]
Slots = Sequence[Any]
_FORMATS = {"byte": "B", "i32": "<I", "ref": "<I", "i64": "<q", "f64": "<d"}
_UNPACK = {kind: struct.Struct(code).unpack_from for kind, code in _FORMATS.items()}
_SINGLETONS = {"NoneType": None, "NotImplementedType": NotImplemented}
_CONTAINERS: dict[str, Any] = {
    "defaultdict": defaultdict,
    "Counter": Counter,
    "OrderedDict": OrderedDict,
    "dict": dict,
    "deque": deque,
    "list": list,
    "bytearray": bytearray,
}
_DAMAGE = (struct.error, LookupError, TypeError, UnicodeError, RecursionError, OverflowError)
UNSET = object()


class Code:
    """A function, a method or a generator. What it has captured is in its attributes."""

    def __init__(self, name: str) -> None:
        self.__name__ = name.rpartition(".")[2]

    def __call__(self, *arguments: object) -> Any:
        raise TypeError(f"{self.__name__} is compiled, and cannot be called from a copy")

    def __repr__(self) -> str:
        return f"<compiled {self.__name__}>"


class Members(set[Any]):
    """A set that remembers the order in which the program would walk it."""

    order: list[Any]

    def __repr__(self) -> str:
        return "{" + ", ".join(repr(item) for item in self.order) + "}" if self else "set()"


@cache
def _stand_in(path: str) -> type:
    return type(path.rpartition(".")[2], (), {})


def _container(atom: Atom) -> Any:
    """The class to fill with an object's items; `tuple` if it is immutable, or else None."""
    bases = atom["bases"]
    if atom["inline"] or atom["frozen"] or {"tuple", "frozenset", "Enum"} & set(bases):
        return tuple
    known = _CONTAINERS | {"set": Members}
    return next((kind for name, kind in known.items() if name in bases), None)


class Reader:
    def __init__(
        self, table: Mapping[str, Any], memory: memoryview, classes: Mapping[str, type] | None
    ) -> None:
        self._table, self._memory, self._classes = table, memory, classes or {}
        self._seen: dict[tuple[int, int], Any] = {}
        self._loaders: dict[int, Callable[[int], Any]] = {}
        self._layouts: dict[int, list[tuple[str, Callable[[int], Any]]]] = {}
        self._containers: dict[int, Any] = {}
        self._unfilled: deque[tuple[Any, Any, Atom, int]] = deque()  # Long chains need no stack.
        self._unkeyed: list[Callable[[], object]] = []  # Keys can be hashed only once complete.
        self._items_left = 4 * len(memory)

    def read(self, key: str) -> Any:
        entry = self._table["globals"].get(key)
        try:
            value = entry and self._loader(entry)(0)
            while self._unfilled:
                fill, made, atom, address = self._unfilled.popleft()
                fill(made, self._parts(atom, address))
            while self._unkeyed:
                self._unkeyed.pop()()
        except _DAMAGE as error:
            raise ValueError(f"the snapshot is damaged ({error})") from error
        return None if value is UNSET else value

    def _word(self, address: int) -> int:
        return int(_UNPACK["i32"](self._memory, address)[0])

    def _loader(self, place: Mapping[str, Any], is_byte: bool = False) -> Callable[[int], Any]:
        """What reads a field, an item or a global, given the address that it counts from."""
        if id(place) not in self._loaders:
            kinds, memory = self._table["types"][place["type"]]["kinds"], self._memory
            slots = [
                (_UNPACK["byte" if is_byte else kind], offset)
                for kind, offset in zip(kinds, place["offsets"], strict=True)
            ]
            decode = self._decoder(place["type"])
            if len(slots) == 1:
                ((one, at),) = slots
                self._loaders[id(place)] = lambda base: decode(one(memory, base + at))
            else:
                self._loaders[id(place)] = lambda base: decode(
                    [unpack(memory, base + offset)[0] for unpack, offset in slots]
                )
        return self._loaders[id(place)]

    def _decoder(self, number: int) -> Callable[[Slots], Any]:
        """What makes a value of a type. The table is consulted once, and not for each value."""
        atoms = [self._table["atoms"][index] for index in self._table["types"][number]["atoms"]]
        if not atoms:
            return lambda slots: UNSET
        atom = atoms[0]
        if len(atoms) > 1:
            return partial(self._of_union, atoms)
        if atom["class"] in ("int", "float") and "name" not in atom:
            return itemgetter(0)
        if atom["marker"] is not None:
            return lambda slots: self._simple(atom, slots[0] if slots else 0)
        if not atom.get("inline"):
            return lambda slots: self._object(atom, slots[0])
        parts, start = [], 0
        for name, part in atom["parts"].items():
            span = slice(start, start := start + len(part["offsets"]))
            parts.append((name, self._decoder(part["type"]), span))
        return lambda slots: self._immutable(
            atom, {name: decode(slots[span]) for name, decode, span in parts}
        )

    def _parts(self, atom: Atom, address: int) -> dict[str, Any]:
        if id(atom) not in self._layouts:
            parts = atom["parts"].items()
            self._layouts[id(atom)] = [(name, self._loader(part)) for name, part in parts]
        return {name: load(address) for name, load in self._layouts[id(atom)]}

    def _of_union(self, atoms: list[Atom], slots: Slots) -> Any:
        for atom in atoms:
            if atom["marker"] == slots[0]:
                return self._simple(atom, slots[-1] if atom["class"] == "float" else slots[:2][-1])
        if slots[0] == 0:
            return UNSET
        by_header = {atom["header"]: atom for atom in atoms if atom["marker"] is None}
        return self._object(by_header[self._word(slots[0])], slots[0])

    def _simple(self, atom: Atom, number: Any) -> Any:
        kind = atom["class"]
        if "name" not in atom:
            return bool(number) if kind == "bool" else number
        if kind == "type":
            return self._class(atom["name"])
        return UNSET if atom["marker"] == 0 else _SINGLETONS.get(kind, Code(atom["name"]))

    def _class(self, path: str) -> Any:
        return self._classes.get(path) or _stand_in(path)

    def _object(self, atom: Atom, address: int) -> Any:
        if address == 0:
            return UNSET
        key = id(atom), address
        if key not in self._seen:
            self._seen[key] = self._make(atom, address)
        return self._seen[key]

    def _bytes(self, start: int, size: int) -> bytes:
        self._spend(size >> 3)
        return bytes(self._memory[start : start + size])

    def _spend(self, count: int) -> None:
        self._items_left -= count + 1
        if self._items_left < 0:
            raise LookupError("it has more items than bytes")

    def _make(self, atom: Atom, address: int) -> Any:
        kind = atom["class"]
        if kind == "str":
            data, length = self._word(address + map.STR_DATA), self._word(address + map.STR_LENGTH)
            raw = self._bytes(data & -2, length << (data & 1) * 2)
            return raw.decode("utf-32-le" if data & 1 else "latin-1", "surrogatepass")
        if kind == "bytes":
            return self._bytes(address + map.BYTES_DATA, self._word(address + map.BYTES_LENGTH))
        if kind == "array":
            return atom, address

        if id(atom) not in self._containers:
            self._containers[id(atom)] = _container(atom)
        container = self._containers[id(atom)]
        if container is tuple:
            return self._immutable(atom, self._parts(atom, address))
        if container is not None:
            made = container()
            self._unfilled.append((self._fill, made, atom, address))
            return made
        cls = self._class(kind)
        is_error = issubclass(cls, BaseException)
        made = Code(atom["name"]) if "name" in atom else (cls if is_error else object).__new__(cls)
        if atom["id"] and hasattr(made, "__dict__"):
            number = struct.unpack_from("<q", self._memory, address + map.OBJECT_ID)[0]
            vars(made)["__truetick_id__"] = number
        self._unfilled.append((_with_fields, made, atom, address))
        return made

    def _items(self, array: Any, count: int) -> list[Any]:
        if not count:
            return []
        (atom, address), stride = array, array[0]["stride"]
        self._spend(count)
        load = self._loader(atom["parts"]["<item>"], stride == 1)
        return [load(address + n * stride) for n in range(count)]

    def _entries(self, parts: dict[str, Any], name: str) -> list[Any]:
        """The keys or the values of a hash table, without those that were removed."""
        start = 4 * parts["_room"]
        codes = struct.unpack_from(f"<{parts['_used']}I", parts["_index"], start) if start else ()
        items = self._items(parts.get(name), len(codes))
        return [item for item, code in zip(items, codes, strict=True) if code]

    def _fill(self, made: Any, parts: dict[str, Any]) -> None:
        if isinstance(made, list):
            made += self._items(parts.get("_items"), parts["_size"])
        elif isinstance(made, bytearray):
            made += parts["_data"][: parts["_size"]]
        elif isinstance(made, deque):
            self._unkeyed.append(lambda: made.extend(parts["_left"][::-1] + parts["_right"]))
        elif isinstance(made, Members):
            made.order = self._entries(parts, "_keys")
            self._unkeyed.append(lambda: made.update(made.order))
        else:
            pairs = list(zip(self._entries(parts, "_keys"), self._entries(parts, "_values")))
            self._unkeyed.append(lambda: [made.__setitem__(*pair) for pair in pairs])

    def _immutable(self, atom: Atom, parts: dict[str, Any]) -> Any:
        kind, bases, values = atom["class"], atom["bases"], list(parts.values())
        if kind == "tuple":
            is_fixed = "names" in atom
            return tuple(values if is_fixed else self._items(parts.get("_items"), parts["_size"]))
        if kind in ("range", "slice"):
            return (range if kind == "range" else slice)(*values)
        if kind == "frozenset":
            return frozenset(self._entries(parts, "_keys"))
        if kind == "method":
            return _with_fields(Code(values[0].__name__), {"__self__": values[1]})
        cls = self._class(kind)
        if "Enum" in bases:
            if issubclass(cls, Enum):
                name = parts["_name_"]
                return cls[name] if name in cls.__members__ else cls(parts["_value_"])
            return Enum(cls.__name__, [(str(parts["_name_"]), 0)])(0)  # type: ignore[operator]
        if "NamedTuple" in bases:
            return tuple.__new__(cls if issubclass(cls, tuple) else tuple, values)
        return _with_fields(object.__new__(cls), parts)


def _with_fields(made: Any, fields: dict[str, Any]) -> Any:
    for name, value in fields.items():
        if value is not UNSET:
            object.__setattr__(made, name, value)
    return made
