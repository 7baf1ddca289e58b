"""Turns a generator's function into one that can stop at a `suspend` and go on from there.

A value that is needed on both sides of a `suspend` moves into the generator object: it is stored
where it is made, and loaded where it is used. The function opens with a test of the saved state.
A loop can be entered only at its label, so one that holds a `suspend` takes the state as a further
parameter, and tests it again.
"""

from bisect import bisect_left, bisect_right

from truetick.compiler.ir import I32, JUMPS, Access, Function, Op, Slot, Value, operation
from truetick.compiler.ir.lifetimes import lifetimes, loop_ends

NOT_STARTED, FINISHED = 0, -1


def split_at_suspends(function: Function, offset: int) -> list[str]:
    """Rewrites `function`, whose first parameter is the generator. Gives the kinds of its slots.

    The state is an I32 at `offset`, and the 8-byte slots follow from `offset + 8`.
    """
    return _Splitter(function, offset).run()


class _Splitter:
    def __init__(self, function: Function, offset: int) -> None:
        self.function = function
        self.generator = function.parameters[0]
        self.state = Access(I32, offset, "frame")
        self.slots: dict[Value | Slot, Access] = {}
        self.out: list[Op] = []
        body = function.body
        # State n goes on after the nth `suspend`.
        self.suspends = [position for position, op in enumerate(body) if op.code == "suspend"]
        self.resumes = [Op("label", []) for _ in self.suspends]
        self.states: dict[Op, range] = {}  # Those inside each loop that has any.
        self.outermost: dict[int, list[Op]] = {}  # The loops round each state, outermost first.
        ends = loop_ends(body)
        for position, op in enumerate(body):
            if op in ends and (states := self.between(position, ends[op])):
                self.states[op] = states
                for state in states:
                    self.outermost.setdefault(state, []).append(op)

    def between(self, start: int, end: int) -> range:
        return range(bisect_left(self.suspends, start) + 1, bisect_right(self.suspends, end) + 1)

    def run(self) -> list[str]:
        body = self.function.body
        made, needed = lifetimes(body)
        for value, position in made.items():
            if body[position].code != "const" and self.between(position, needed.get(value, -1)):
                self.slot(value)
        constants = {op.results[0]: op for op in body if op.code == "const"}
        for loop in self.states:
            loop.results.append(Value(I32, loop))

        state = self.add("load", [self.generator], self.state, I32)[0]
        self.set_state(FINISHED)
        finished = Op("label", [])
        self.add("branch", [self.compare("i32.eq", state, FINISHED)], finished)
        self.dispatch(state, range(1, len(self.suspends) + 1), 0)
        count = 0
        for op in body:
            if op.code == "const":
                continue
            op.arguments = [
                self.constant(value.kind, constants[value].detail)
                if value in constants
                else self.fetch(value)
                for value in op.arguments
            ]
            if op.code == "suspend":
                count += 1
                self.set_state(count)
                self.add("return", [self.constant(I32, 1)])
                self.out.append(self.resumes[count - 1])
            else:
                self.move(op)
        self.out.append(finished)
        self.add("return", [self.constant(I32, 0)])
        self.function.body = self.out
        return [access.width for access in self.slots.values()]

    def move(self, op: Op) -> None:
        if op.code == "get":
            op.code, op.arguments, op.detail = "load", [self.generator], self.slot(op.detail)
        elif op.code == "set":
            op.code, op.detail = "store", self.slot(op.detail)
            op.arguments.insert(0, self.generator)
        elif op.code == "return":
            op.arguments = [self.constant(I32, 0)]
        elif op.code in JUMPS and op.detail in self.states:
            op.arguments.append(self.constant(I32, NOT_STARTED))
        self.out.append(op)
        if op in self.states:
            states = self.states[op]
            self.dispatch(op.results[-1], states, self.outermost[states[0]].index(op) + 1)
        for value in op.results:
            if value in self.slots:
                self.add("store", [self.generator, value], self.slots[value])

    def dispatch(self, state: Value, states: range, depth: int) -> None:
        """Jumps towards the place where `state` goes on, from inside `depth` loops."""
        for number in states:
            loops = self.outermost.get(number, [])
            if len(loops) == depth:
                self.add(
                    "branch", [self.compare("i32.eq", state, number)], self.resumes[number - 1]
                )
            elif number == self.states[loop := loops[depth]][0]:
                distance = self.add("i32.sub", [state, self.constant(I32, number)], None, I32)[0]
                is_inside = self.compare("i32.lt_u", distance, len(self.states[loop]))
                unused = [self.constant(value.kind, 0) for value in loop.results[:-1]]
                self.add("branch", [is_inside, *unused, state], loop)

    def slot(self, holder: Value | Slot) -> Access:
        if holder not in self.slots:
            offset = self.state.offset + 8 * (len(self.slots) + 1)
            self.slots[holder] = Access(holder.kind, offset, "frame")
        return self.slots[holder]

    def fetch(self, value: Value) -> Value:
        if value not in self.slots:
            return value
        return self.add("load", [self.generator], self.slots[value], value.kind)[0]

    def set_state(self, number: int) -> None:
        self.add("store", [self.generator, self.constant(I32, number)], self.state)

    def compare(self, code: str, value: Value, number: int) -> Value:
        return self.add(code, [value, self.constant(I32, number)], None, I32)[0]

    def constant(self, kind: str, number: float) -> Value:
        return self.add("const", [], number, kind)[0]

    def add(
        self, code: str, arguments: list[Value], detail: object = None, *kinds: str
    ) -> list[Value]:
        self.out.append(operation(code, arguments, detail, *kinds))
        return self.out[-1].results
