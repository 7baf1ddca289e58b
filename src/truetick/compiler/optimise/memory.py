"""Which places in memory an operation may change, and the values known to be in the others."""

from collections.abc import Hashable, Iterable

from truetick.compiler.ir import Access, Function, Op, Value

EVERYTHING = "everything"  # Among a set of spaces, it stands for all of them.

Place = tuple[Value, Value | None, int, str]  # Base, position, offset and the kind that is read.
# By space. Neither level is ever changed, so a branch keeps what was known without a copy.
Known = dict[Hashable, dict[Place, Value]]
Writes = dict[Function, set[Hashable]]

_MAX_SPACES = 40
_MAX_PLACES = 16


def spaces_written(ops: Iterable[Op], writes: Writes) -> set[Hashable]:
    """Where these operations may change an object that was there before them."""
    spaces: set[Hashable] = set()
    fresh: set[Value] = set()
    for op in ops:
        code = op.code
        if code == "store":
            if op.arguments[0] not in fresh:
                spaces.add(op.detail.space)
        elif code == "call":
            spaces.update(writes.get(op.detail, ()))
        elif code == "allocate":
            fresh.add(op.results[0])
        elif code in ("memory.copy", "memory.fill"):
            spaces.add(op.detail)
        elif code in ("barrier", "catch"):
            spaces.add(EVERYTHING)
    return spaces


def without(known: Known, spaces: set[Hashable]) -> Known:
    if EVERYTHING in spaces:
        return {}
    if spaces.isdisjoint(known):
        return known
    return {space: places for space, places in known.items() if space not in spaces}


def after_load(known: Known, access: Access, place: Place, value: Value) -> Known:
    return _with(known, access.space, {**known.get(access.space, {}), place: value})


def after_store(known: Known, access: Access, place: Place, value: Value | None) -> Known:
    """`value` is what a load would now give, if that is known."""
    before = known.get(access.space, {})
    places = {other: held for other, held in before.items() if _are_apart(place, other)}
    if value is not None:
        places[place] = value
    return _with(known, access.space, places)


def in_both(a: Known, b: Known) -> Known:
    if a is b:
        return a
    return {
        space: places if places is b[space] else dict(_shared(places, b[space]))
        for space, places in a.items()
        if space in b
    }


def _shared(a: dict[Place, Value], b: dict[Place, Value]) -> list[tuple[Place, Value]]:
    return [(place, value) for place, value in a.items() if b.get(place) is value]


def _with(known: Known, space: Hashable, places: dict[Place, Value]) -> Known:
    if len(places) > _MAX_PLACES:
        del places[next(iter(places))]
    known = known.copy()
    known.pop(space, None)
    known[space] = places
    if len(known) > _MAX_SPACES:
        del known[next(iter(known))]
    return known


def _are_apart(a: Place, b: Place) -> bool:
    if a[0] is b[0]:
        return a[1] is None and b[1] is None and abs(a[2] - b[2]) >= 8
    first, second = a[0].op, b[0].op
    if first is None or first.code != "allocate":
        first, second = second, first
    if first is None or first.code != "allocate":
        return False
    return second is None or second.code in ("allocate", "const")
