"""Prints one function as WebAssembly text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from truetick.compiler.emit import checked
from truetick.compiler.emit.control import Control
from truetick.compiler.emit.layout import branch_hints, opening_test
from truetick.compiler.emit.locals import MACHINE, Locals
from truetick.compiler.ir import F64, I32, I64, LABELS, Access, Function, Op, Value
from truetick.runtime.heap.map import TRACE_COUNT

if TYPE_CHECKING:
    from truetick.compiler.emit import ModuleWriter

# What a frame of a recursive function is charged, in bytes. No engine's is larger.
_FRAME_COST = 96
_LOCAL_COST = {I32: 12, I64: 12, F64: 16}
_HINTS = {
    is_taken: f'(@metadata.code.branch_hint "\\0{is_taken:d}") ' for is_taken in (False, True)
}

_OPPOSITES = {f"{kind}.eq": f"{kind}.ne" for kind in (I32, I64, F64)} | {
    "f64.ne": "f64.eq",
    **{f"{kind}.lt_{sign}": f"{kind}.ge_{sign}" for kind in (I32, I64) for sign in "su"},
}


class FunctionWriter:
    def __init__(self, module: ModuleWriter, function: Function, is_recursive: bool) -> None:
        self.module = module
        self.function = function
        self.is_recursive = is_recursive
        self.locals = Locals(function)
        self.hints = branch_hints(self.locals.statements)
        self.control = Control()
        self.add = self.control.text.append
        self.leave = ""  # What comes before every way out.
        self.position = 0
        self.following: Op | None = None

    def write(self) -> str:
        """Everything after the function's name."""
        function, control = self.function, self.control
        if function.export:
            self.add("i32.const 0 global.set $error")
        if self.is_recursive:
            self._charge_stack()
        self._body()
        control.arrive(None)
        results = [MACHINE[kind] for kind in function.results]
        if control.text[-1] != "return":
            self.add(self.leave + " ".join(f"{kind}.const 0" for kind in results))
        count, kinds = len(function.parameters), self.locals.kinds
        head = f"(param {' '.join(kinds[:count])}) (result {' '.join(results)})"
        return f"{head} (local {' '.join(kinds[count:])})\n{control.finish()}"

    def _body(self) -> None:
        control, statements = self.control, self.locals.statements
        ends: list[int] = []
        test: list[Op] = []  # What the current loop does at its end, and not at its start.
        for position, op in enumerate(statements):
            self.position = position
            self.following = statements[position + 1] if position + 1 < len(statements) else None
            if op.code in LABELS:
                control.arrive(op)
                if op in self.locals.loop_ends:
                    ends.append(self.locals.loop_ends[op])
                    test = (
                        opening_test(statements[position : ends[-1] + 1])
                        if self.function.hot
                        else []
                    )
                    for each in test:
                        self._statement(each)
                    control.begin_loop(op)
            elif test and position == ends[-1]:
                self._test_again(op, test)
                test = []
            elif op not in test:
                self._statement(op)
            while ends and ends[-1] == position:
                ends.pop()
                control.end_loop()

    def _statement(self, op: Op) -> None:
        self.control.start = len(self.control.text)
        self._compute(op)
        for value in reversed(op.results):
            number = self.locals.numbers.get(value)
            self.add("drop" if number is None else f"local.set {number}")

    def _test_again(self, jump: Op, test: list[Op]) -> None:
        self.control.start = len(self.control.text)
        self._assign(self._moves(jump.detail, jump.arguments))
        for op in test[:-1]:
            self._statement(op)
        condition, *values = test[-1].arguments
        self._branch_if(condition, False, jump.detail, [], None)
        self._jump(Op("jump", values, test[-1].detail))

    def _charge_stack(self) -> None:
        cost = _FRAME_COST + sum(_LOCAL_COST[kind] for kind in self.locals.kinds)
        before = self.locals.own("stack", I32)
        self.leave = f"local.get {before} global.set $stack "
        self.add(f"global.get $stack local.tee {before} i32.const {cost} i32.lt_u")
        self.throw_if(Op("guard", []), self.module.program.too_deep, [])
        self.add(f"local.get {before} i32.const {cost} i32.sub global.set $stack")

    # Values.

    def operand(self, value: Value) -> str:
        """The instruction that reads a constant or a local."""
        op = value.op
        if op is None or op.code != "const":
            return f"local.get {self.locals.numbers[value]}"
        if value.kind == F64:
            return f"f64.const {float(op.detail).hex()}"
        return f"{MACHINE[value.kind]}.const {op.detail:d}"

    def push(self, value: Value) -> None:
        if value in self.locals.stacked:
            assert value.op is not None
            self._compute(value.op)
        else:
            self.add(self.operand(value))

    def _push_test(self, condition: Value, wanted: bool) -> bool:
        """Pushes whether a condition is as wanted. False if it had to push the opposite.

        Cranelift compares floats and branches in one step only if nothing negates the result.
        """
        op = condition.op
        while op is not None and op.code == "i32.eqz" and condition in self.locals.stacked:
            condition, wanted = op.arguments[0], not wanted
            op = condition.op
        self.push(condition)
        if (
            not wanted
            and op is not None
            and op.code in _OPPOSITES
            and condition in self.locals.stacked
        ):
            self.control.text[-1] = _OPPOSITES[op.code]
            return True
        if wanted or (op is not None and op.code.startswith(F64) and self.unlikely):
            return wanted
        self.add("i32.eqz")
        return True

    def _branch_if(
        self, condition: Value, wanted: bool, label: Op, values: list[Value], hint: bool | None
    ) -> None:
        is_direct = self._push_test(condition, wanted)
        target, moves = self.control.target(label), self._moves(label, values)
        advice = _HINTS[hint == is_direct] if hint is not None and self.unlikely else ""
        if is_direct and not moves:
            self.add(f"{advice}br_if {target}")
        else:
            self.add(f"{advice}if" if is_direct else f"{advice}if else")
            self._assign(moves)
            self.add(f"br {target} end")

    def scratch(self, kind: str) -> int:
        return self.locals.own(kind, kind)

    def _compute(self, op: Op) -> None:
        if rule := _RULES.get(op.code):
            rule(self, op)
        else:
            self._push_all(op.arguments)
            self.add(op.code)

    def _push_all(self, values: list[Value]) -> None:
        for value in values:
            self.push(value)

    # Failure.

    @property
    def unlikely(self) -> str:
        """A hint for the `if` or `br_if` after it, where speed is worth its bytes."""
        return _HINTS[False] if self.function.hot else ""

    def failure(self, op: Op, thrower: str = "") -> str:
        """Code that goes to the operation's handler."""
        site = self.module.site(op)
        if site or thrower:
            return f"i32.const {site} br {self.control.stub(op.handler, thrower)}"
        return f"br {self.control.target(op.handler)}"

    def throw_if(
        self, op: Op, thrower: Function, arguments: list[Value], is_direct: bool = True
    ) -> None:
        opener = f"{self.unlikely}if" if is_direct else f"{_HINTS[True]}if else"
        call = " ".join([*map(self.operand, arguments), f"call {self.module.name(thrower)}"])
        call += " drop" * len(thrower.results)
        if "local.get" in call:
            self.add(f"{opener} {call} {self.failure(op)} end")
        else:
            self.add(f"{opener} {self.failure(op, call)} end")

    def check_pending(self, op: Op) -> None:
        if op.site or op.callers:
            self.add(f"global.get $error {self.unlikely}if {self.failure(op)} end")
        else:
            self.add(f"global.get $error {self.unlikely}br_if {self.control.target(op.handler)}")

    def _guard(self, op: Op) -> None:
        self.throw_if(op, op.detail, op.arguments[1:], self._push_test(op.arguments[0], False))

    def _raise(self, op: Op) -> None:
        self.push(op.arguments[0])
        self.add("global.set $error")
        if not op.detail:
            self.add(f"i32.const {TRACE_COUNT} i32.const 0 i32.store")
        self.add(self.failure(op))

    def _catch(self, op: Op) -> None:
        self.add("global.get $error i32.const 0 global.set $error")

    # Control.

    def _call(self, op: Op) -> None:
        self._push_all(op.arguments)
        call = f"call {self.module.name(op.detail)}"
        self.add(self._aside(call) if op.detail.rare else call)
        if op.detail not in self.module.safe:
            self.check_pending(op)

    def _aside(self, call: str) -> str:
        """A call that is seldom made, with the floats put away while it runs.

        No float register outlasts a call. Cranelift would keep them in memory on every path.
        """
        if not self.function.hot or self.is_recursive:
            return call
        held = self.locals.floats_across(self.position)
        homes = [(number, self.module.spare(self.function, number)) for number in held]
        save = [f"local.get {number} global.set {home}" for number, home in homes]
        restore = [f"global.get {home} local.set {number}" for number, home in homes]
        return " ".join([*save, call, *restore])

    def _moves(self, label: Op, values: list[Value]) -> list[tuple[Value, int | None]]:
        numbers, stacked = self.locals.numbers, self.locals.stacked
        pairs = [(value, numbers.get(parameter)) for parameter, value in zip(label.results, values)]
        return [
            (value, number)
            for value, number in pairs
            if value in stacked or (number is not None and numbers.get(value) != number)
        ]

    def _assign(self, moves: list[tuple[Value, int | None]]) -> None:
        for value, _ in moves:
            self.push(value)
        for _, number in reversed(moves):
            self.add("drop" if number is None else f"local.set {number}")

    def _jump(self, op: Op) -> None:
        self._assign(self._moves(op.detail, op.arguments))
        if op.detail is not self.following or op.detail in self.control.stubs:
            self.add(f"br {self.control.target(op.detail)}")

    def _branch(self, op: Op) -> None:
        self._branch_if(op.arguments[0], True, op.detail, op.arguments[1:], self.hints.get(op))

    def _return(self, op: Op) -> None:
        self._push_all(op.arguments)
        if self.leave:
            self.add(self.leave)
        self.add("return")

    # Memory.

    def _address(self, op: Op) -> int:
        """Pushes an address, and gives the offset that is still to be added."""
        access: Access = op.detail
        offset = access.offset
        self._push_word(op.arguments[0])
        if not access.stride:
            return offset
        position = op.arguments[1]
        if (number := checked.constant(position)) is not None and 0 <= number < 1 << 16:
            return offset + number * access.stride
        if offset and self.function.hot and access.stride <= 8:  # One instruction fewer on Arm.
            self.add(f"i32.const {offset} i32.add")
            offset = 0
        self._push_word(position)
        self.add(f"i32.const {access.stride} i32.mul i32.add" if access.stride > 1 else "i32.add")
        return offset

    def _push_word(self, value: Value) -> None:
        self.push(value)
        if value.kind == I64:
            self.add("i32.wrap_i64")

    def _load(self, op: Op) -> None:
        offset = self._address(op)
        kind = MACHINE[op.results[0].kind]
        size = _size_suffix(op.detail, kind)
        self.add(f"{kind}.load{size and size + '_u'} offset={offset}")

    def _store(self, op: Op) -> None:
        offset = self._address(op)
        self.push(op.arguments[-1])
        kind = MACHINE[op.arguments[-1].kind]
        self.add(f"{kind}.store{_size_suffix(op.detail, kind)} offset={offset}")

    def _allocate(self, op: Op) -> None:
        size = op.arguments[0]
        amount = self.operand(size)
        if not self.function.hot:
            self.add(f"{amount} i32.const {op.detail} call $allocate")
            self.check_pending(op)
            return
        top = self.scratch(I32)
        self.add(f"global.get $top local.tee {top} {amount} i32.add global.get $limit i32.gt_u")
        grow = self.module.name(self.module.program.grow)
        self.add(f"{self.unlikely}if {amount} i64.extend_i32_u {self._aside(f'call {grow}')}")
        self.check_pending(op)
        self.add(f"global.get $top local.set {top} end")
        self.add(f"local.get {top} {amount} i32.add global.set $top")
        self.add(f"local.get {top} i32.const {op.detail} i32.store local.get {top}")

    def _variable(self, op: Op) -> None:
        self._push_all(op.arguments)
        if op.code.startswith("global"):
            self.add(f"{op.code} ${op.detail}")
        else:
            self.add(f"local.{op.code} {self.locals.own(op.detail, op.detail.kind)}")

    def _copy(self, op: Op) -> None:
        value, kind = self.operand(op.arguments[0]), MACHINE[op.arguments[0].kind]
        # No exception is pending here, so `$error` is a zero that the engine cannot see through.
        if kind == F64 and checked.constant(op.arguments[0]) is None:
            self.add(f"{value} {value} f64.copysign")
        elif kind == F64:
            self.add(f"{value} global.get $error f64.convert_i32_s f64.sub")
        else:
            self.add(f"{value} global.get $error {'i64.extend_i32_u' * (kind == I64)} {kind}.add")

    def _call_helper(self, op: Op) -> None:
        self._push_all(op.arguments)
        self.add(f"call ${op.code.removeprefix('memory.')}")


def _size_suffix(access: Access, kind: str) -> str:
    if access.width == "u8":
        return "8"
    return "32" if kind == I64 and MACHINE[access.width] == I32 else ""


_RULES: dict[str, Callable[[FunctionWriter, Op], None]] = {
    "add": checked.add_or_subtract,
    "sub": checked.add_or_subtract,
    "mul": checked.multiply,
    "floor_div": checked.floor_divide,
    "floor_mod": checked.floor_modulo,
    "div_positive": checked.divide_by_positive,
    "mod_positive": checked.modulo_by_positive,
    "index": checked.index,
    "guard": FunctionWriter._guard,
    "raise": FunctionWriter._raise,
    "catch": FunctionWriter._catch,
    "call": FunctionWriter._call,
    "jump": FunctionWriter._jump,
    "branch": FunctionWriter._branch,
    "return": FunctionWriter._return,
    "load": FunctionWriter._load,
    "store": FunctionWriter._store,
    "allocate": FunctionWriter._allocate,
    "get": FunctionWriter._variable,
    "set": FunctionWriter._variable,
    "global.get": FunctionWriter._variable,
    "global.set": FunctionWriter._variable,
    **dict.fromkeys(["write", "memory.copy", "memory.fill"], FunctionWriter._call_helper),
    "copy": FunctionWriter._copy,
    "narrow": lambda writer, op: writer.push(op.arguments[0]),
    "barrier": lambda writer, op: None,
}
