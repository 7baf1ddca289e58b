"""A Hypothesis strategy for programs that are well typed, end, and keep their ints small.

In a template, `<int>` is an expression of that type, `$int` a variable, and `<block>` statements.
"""

import re

from hypothesis import strategies as st

PRELUDE = """\
from dataclasses import dataclass

@dataclass(frozen=True)
class Pair:
    a: int
    b: int

class Cell:
    def __init__(self, n, x):
        self.n, self.x, self.link = n, x, None
    def bump(self, by):
        self.n = (self.n + by) % 97
        return self.n
    def __repr__(self):
        return f"{type(self).__name__}({self.n}, {self.x}, {self.link and self.link.n})"

class Heavy(Cell):
    def bump(self, by):
        self.x += 0.5
        return super().bump(2 * by)

def noted(value):
    print("noted", value)
    return value

def countdown(n):
    while n > 0:
        yield n
        n -= 2

total = 0
"""

VARIABLES = {
    "int": ["i", "j", "k"],
    "float": ["x", "y"],
    "number": ["mixed"],
    "bool": ["flag"],
    "str": ["s", "t"],
    "list": ["xs", "ys"],
    "dict": ["table"],
    "tuple": ["point"],
    "pair": ["pair"],
    "cell": ["p", "q"],
    "maybe": ["found"],
}
START = """\
    global total
    j, k, y, mixed, flag, t = i + 1, 7, 0.25, 1, False, "b→"
    xs, ys, table, point, pair = [i, 2, -3], [5], {1: 2}, (i, 1), Pair(1, i)
    p, q, found = Cell(i, x), Heavy(3, y), None
"""
LITERALS = {
    "int": ["0", "1", "2", "(-1)", "3", "(-7)", "100", "total"],
    "float": ["0.0", "1.5", "(-2.25)", "0.1", "1e9"],
    "number": ["2", "0.5"],
    "bool": ["True", "False"],
    "str": ['""', '"a"', '"é b"', '"12"'],
    "list": ["[1]", "[3, 1, 2]"],
    "maybe": ["None"],
}
EXPRESSIONS = {
    "int": """
        (<int> + <int>); (<int> - <int>); (<int> * <int> % 1009); (<int> // <int>); (<int> % <int>)
        (<int> & <int>); (<int> ^ <int>); (<int> >> (<int> & 3)); (<int> % 9 << (<int> & 7))
        (-<int>); abs(<int>); min(<int>, <int>); max(<list>); sum(<list>); len(<str>); len(<list>)
        <list>[<int>]; <list>[<int> % 2]; $dict[<int>]; $dict.get(<int>, <int>); <tuple>[1]
        <pair>.a; <cell>.n; <cell>.bump(<int>); <maybe>.n; $list.pop(); noted(<int>)
        (<int> if <bool> else <int>); (<int> or <int>); (<bool> + 0); round(<float> % 99)
        int(<number> % 50); <str>.find(<str>); ($int := <int> % 101); (lambda v: v + $int)(<int>)
        sum(v for v in <list> if <bool>); divmod(<int>, <int>)[0]
    """,
    "float": """
        (<float> + <float>); (<float> - <int>); (<float> * <float>); (<float> / <float>)
        (<int> / <int>); (<float> // <float>); (<float> % <float>); abs(<float>); <cell>.x
        max(<float>, <float>); float(<number>); round(<float>, 2); (<float> if <bool> else <float>)
    """,
    "number": """
        <int>; <float>; (<number> + <number>); (<number> // 2); min(<number>, <number>)
        (<int> if <bool> else <float>); (-<number>)
    """,
    "bool": """
        (<int> < <int>); (<int> == <int>); (<int> <= <int> < <int>); (<float> >= <int>)
        (<number> == <number>); (<str> < <str>); (<str> == <str>); (<list> <= <list>); (not <bool>)
        (<bool> and <bool>); (<bool> or <bool>); (<int> in <list>); (<int> in $dict)
        (<tuple> < <tuple>); (<pair> == <pair>); (<cell> is <cell>); ($maybe is None)
        isinstance(<cell>, Heavy); isinstance(<number>, int); bool(<str>); (<str> in <str>)
    """,
    "str": """
        (<str> + <str>); <str>[<int>:<int>]; <str>[::-1]; str(<int>); str(<number>); <str>.upper()
        <str>[<int>]; (<str> * (<int> % 3)); "-".join(<str>); f"{$int:3}{$float:.1f}{$str!r}"
    """,
    "list": """
        [<int>, <int>]; (<list> + <list>); <list>[<int>:]; <list>[::<int>]; sorted(<list>)
        [v * 2 for v in <list> if v != <plain>]; list(range(<int> % 5)); list($dict.values())
        list(countdown(<int> % 8)); sorted(<list>, key=lambda v: v % 3, reverse=<bool>)
    """,
    "tuple": "(<int>, <int>); divmod(<int>, 3); max(<tuple>, <tuple>)",
    "pair": "Pair(<int>, <int>)",
    "cell": "Cell(<int> % 99, <float>); Heavy(1, <float>); (<maybe> or <cell>)",
    "maybe": "<cell>; <cell>.link; (<cell> if <bool> else None)",
}
SIMPLE = """
    $int = <int> % 1009 - 500; $int += <int> % 7; total = (total + <int>) % 1009; $float = <float>
    $float += <float>; $number = <number> % 1000; $bool = <bool>; $str = <str>[:20]; $str += <str>[:2]
    $list = [v % 1009 for v in <list>[:9]]; xs = ys; ys = xs[:]; $list[<int>] = <int> % 99
    $list[<int> % 2] += 1; $list.insert(<int>, <int> % 99) if len(xs) + len(ys) < 20 else None
    del $list[<int>:<int>]; $list.sort(); $dict[<int> % 9] = <int> % 99; $dict.pop(<int> % 9, 0)
    $int, $int = $int, $int; $int, $int = $tuple; $tuple = (<int> % 9, <int> % 9); $cell = <cell>
    $pair = Pair(<int> % 9, $pair.a); $cell.n = <int> % 99; $cell.x = <float>; $cell.link = <maybe>
    $maybe = <maybe>; print(<int>, <number>, <str>); print(<list>, <bool>, <float>)
"""
COMPOUND = [
    "if <bool>:\n<block>",
    "if <bool>:\n<block>\nelse:\n<block>",
    "for $int in range(<int> % 4):\n<loop>",
    "for $int in range(len(xs)):\n<loop>",
    "for $int in $list:\n<loop>\nelse:\n<block>",
    "for $int, $int in enumerate(countdown(<int> % 6)):\n<loop>",
    "try:\n<block>\nfinally:\n<block>",
]
GUARDED = """\
try:
<block>
except (ArithmeticError, LookupError, ValueError, AttributeError) as error:
    print(type(error).__name__, error)"""
_HOLE = re.compile(r"<([a-z]+)>|\$([a-z]+)")


def _options(text):
    return re.split(r"\s*[;\n]\s*", text.strip())


def _indented(text):
    return "\n".join("    " + line for line in text.split("\n"))


class _Writer:
    def __init__(self, draw):
        self.draw = draw
        self.loops = 0

    def pick(self, options):
        return self.draw(st.sampled_from(options))

    def fill(self, template, depth):
        # Python allows no `:=` in what a comprehension walks.
        bars_walrus = " for v " in template

        def replace(hole):
            if hole[2]:
                return self.pick(VARIABLES[hole[2]])
            if hole[1] in ("block", "loop"):
                return _indented(self.block(depth - 1, hole[1] == "loop"))
            text = self.expression(hole[1], 2 if "\n" in template else depth - 1)
            return re.sub(r"\w+ := ", "", text) if bars_walrus else text

        return _HOLE.sub(replace, template)

    def expression(self, kind, depth):
        if kind == "plain":
            return self.pick(VARIABLES["int"])
        if depth <= 0 or self.pick([True, False, False]):
            return self.pick(VARIABLES[kind] * 3 + LITERALS.get(kind, []))
        return self.fill(self.pick(_options(EXPRESSIONS[kind])), depth)

    def statement(self, depth):
        if depth > 0 and self.pick([False, False, True]):
            return self.fill(self.pick([*COMPOUND, GUARDED]), depth)
        if self.loops and self.pick([False] * 5 + [True]):
            return self.fill("if <bool>:\n    " + self.pick(["break", "continue"]), 0)
        return self.fill(self.pick(_options(SIMPLE)), 4)

    def block(self, depth, is_loop):
        self.loops += is_loop
        lines = [self.statement(depth) for _ in range(self.pick([1, 2, 3]))]
        if is_loop:  # A list can grow while it is walked.
            lines.insert(0, "fuel -= 1\nif fuel < 0:\n    break")
        self.loops -= is_loop
        return "\n".join(lines)


@st.composite
def programs(draw):
    writer = _Writer(draw)
    parts = [writer.fill(GUARDED, 3) for _ in range(draw(st.integers(3, 8)))]
    state = ", ".join(name for names in VARIABLES.values() for name in names)
    body = _indented("\n".join(["fuel = 60", *parts, f"print({state}, total)"]))
    calls = 'for n in (0, 3, -5):\n    main(n, n / 4, "ab" * n)\n'
    return f"{PRELUDE}\ndef main(i, x, s):\n{START}{body}\n\n{calls}"
