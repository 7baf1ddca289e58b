"""Turns memory into Python values. It trusts the type table, and nothing in the memory."""

import struct
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import Any

from truetick.runtime.heap import map

Atom = dict[str, Any]
_FORMATS = {"i32": "<I", "ref": "<I", "i64": "<q", "f64": "<d"}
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


class Reader:
    def __init__(
        self, table: Mapping[str, Any], memory: memoryview, classes: Mapping[str, type] | None
    ) -> None:
        self._table, self._memory, self._classes = table, memory, classes or {}
        self._seen: dict[tuple[int, int], Any] = {}
        self._unfilled: deque[Callable[[], object]] = deque()  # So that long chains need no stack.
        self._unkeyed: list[Callable[[], object]] = []  # Keys can be hashed only once complete.
        self._items_left = 4 * len(memory)

    def read(self, key: str) -> Any:
        entry = self._table["globals"].get(key)
        try:
            value = entry and self._at(entry, 0)
            while self._unfilled:
                self._unfilled.popleft()()
            while self._unkeyed:
                self._unkeyed.pop()()
        except (struct.error, LookupError, TypeError, UnicodeError, RecursionError) as error:
            raise ValueError(f"the snapshot is damaged ({error})") from error
        return None if value is UNSET else value

    def _word(self, address: int) -> int:
        return int(struct.unpack_from("<I", self._memory, address)[0])

    def _at(self, place: Mapping[str, Any], base: int, is_byte: bool = False) -> Any:
        kinds = self._table["types"][place["type"]]["kinds"]
        slots = [
            struct.unpack_from("B" if is_byte else _FORMATS[kind], self._memory, base + offset)[0]
            for kind, offset in zip(kinds, place["offsets"], strict=True)
        ]
        return self._value(place["type"], slots)

    def _value(self, number: int, slots: list[Any]) -> Any:
        atoms = [self._table["atoms"][index] for index in self._table["types"][number]["atoms"]]
        if not atoms:
            return UNSET
        atom = atoms[0]
        if len(atoms) > 1:
            return self._of_union(atoms, slots)
        if atom["marker"] is not None:
            return self._simple(atom, slots[0] if slots else 0)
        if not atom.get("inline"):
            return self._object(atom, slots[0])
        parts = {}
        for name, part in atom["parts"].items():
            count = len(part["offsets"])
            parts[name], slots = self._value(part["type"], slots[:count]), slots[count:]
        return self._immutable(atom, parts)

    def _of_union(self, atoms: list[Atom], slots: list[Any]) -> Any:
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

        def parts() -> dict[str, Any]:
            return {name: self._at(part, address) for name, part in atom["parts"].items()}

        bases = atom["bases"]
        if atom["inline"] or atom["frozen"] or {"tuple", "frozenset", "Enum"} & set(bases):
            return self._immutable(atom, parts())
        container = next((base for base in (*_CONTAINERS, "set") if base in bases), None)
        if container is not None:
            made = _CONTAINERS.get(container, Members)()
            self._unfilled.append(lambda: self._fill(made, parts()))
            return made
        cls = self._class(kind)
        is_error = issubclass(cls, BaseException)
        made = Code(atom["name"]) if "name" in atom else (cls if is_error else object).__new__(cls)
        if atom["id"] and hasattr(made, "__dict__"):
            number = struct.unpack_from("<q", self._memory, address + map.OBJECT_ID)[0]
            vars(made)["__truetick_id__"] = number
        self._unfilled.append(lambda: _with_fields(made, parts()))
        return made

    def _items(self, array: Any, count: int) -> list[Any]:
        if not count:
            return []
        (atom, address), stride = array, array[0]["stride"]
        self._spend(count)
        place = atom["parts"]["<item>"]
        return [self._at(place, address + n * stride, stride == 1) for n in range(count)]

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
