"""Guesses how often each call is made, to spend code and compile time only where they pay.

A branch goes either way, and a loop turns eight times. The calls that come out highest are hot.
Their number grows slowly with the program, so a large one is not inlined out of all proportion.
"""

from collections import Counter

from truetick.compiler.ir import ENDS, JUMPS, LABELS, Function, Op
from truetick.compiler.ir.lifetimes import loop_ends

_TURNS = 8.0
_EXPORT_CALLS = 64.0  # `start` runs once, and any other export again and again.
_MOST = 1e9
_HOT_CALLS = 120
_HOT_SHARE = 50  # Besides those, one call in so many.
_TRIVIAL = 12  # A callee this short is inlined anyway, so it does not take a place.


class Frequencies:
    def __init__(self, groups: list[tuple[list[Function], bool]]) -> None:
        self.calls: dict[Op, float] = {}
        self.callers: Counter[Function] = Counter()  # The number of places that call it.
        self.peaks: dict[Function, float] = {}  # Of its busiest operation.
        self._entries: dict[Function, float] = {}
        for group, is_recursive in reversed(groups):
            shared = _TURNS * max(self._entries.get(each, 0.0) for each in group) * is_recursive
            for function in reversed(group):
                own = 1.0 if function.export == "start" else _EXPORT_CALLS * bool(function.export)
                entries = max(shared, own, self._entries.get(function, 0.0))
                self._walk(function, 0.0 if function.rare else min(entries, _MOST))
        ranked = [count for op, count in self.calls.items() if len(op.detail.body) > _TRIVIAL]
        ranked.sort(reverse=True)
        places = _HOT_CALLS + len(ranked) // _HOT_SHARE
        self.hot = max(_TURNS / 4, ranked[places] if len(ranked) > places else 0.0)

    def _walk(self, function: Function, entries: float) -> None:
        ends = loop_ends(function.body)
        places = {op: position for position, op in enumerate(function.body) if op.code in LABELS}
        loops: list[tuple[int, float]] = []  # The end of each open loop, and how often it starts.
        arriving: dict[Op, float] = {}
        count = peak = entries
        for position, op in enumerate(function.body):
            code = op.code
            if code == "call":
                self.calls[op] = count
                self.callers[op.detail] += 1
                self._entries[op.detail] = self._entries.get(op.detail, 0.0) + count
            elif code in LABELS:
                loops = [loop for loop in loops if loop[0] > position]
                count = min(arriving.get(op, 0.0), loops[-1][1] * _TURNS if loops else entries)
                if op in ends:
                    loops.append((ends[op], count))
                    count *= _TURNS
                    peak = max(peak, count)
            elif code in JUMPS:
                left = [starts for end, starts in loops if position <= end < places[op.detail]]
                if code == "branch" and not left:
                    count *= 0.6  # Not a half: many tests nearly always go the same way.
                arriving[op.detail] = arriving.get(op.detail, 0.0) + min([count, *left[:1]])
            if code in ENDS:
                count = 0.0
        self.peaks[function] = peak
