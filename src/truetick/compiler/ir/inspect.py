"""Prints a function and checks that it keeps the IR's rules, for work on the compiler itself."""

from truetick.compiler.ir import ENDS, JUMPS, LABELS, REF, Access, Function, Op, Value
from truetick.compiler.ir.lifetimes import loop_ends


def show(function: Function) -> str:
    numbers: dict[object, int] = {}

    def name(thing: object) -> str:
        if isinstance(thing, Function):
            return thing.name
        if isinstance(thing, Access):
            stride = f"*{thing.stride}" if thing.stride else ""
            space = numbers.setdefault(thing.space, len(numbers))
            return f"{thing.width}+{thing.offset}{stride}@{space}"
        if isinstance(thing, Value) and thing.op is not None and thing.op.code == "const":
            return repr(thing.op.detail)
        if isinstance(thing, Value | Op):
            letter = "v" if isinstance(thing, Value) else "L"
            return f"{letter}{numbers.setdefault(thing, len(numbers))}"
        return str(thing)

    def typed(values: list[Value]) -> str:
        return ", ".join(f"{name(value)}:{value.kind}" for value in values)

    lines = [f"def {function.name}({typed(function.parameters)}) -> {function.results}"]
    for op in function.body:
        if op.code in LABELS:
            lines.append(f"{op.code} {name(op)}({typed(op.results)}):")
        elif op.code != "const":
            words = [f"{typed(op.results)} ="] if op.results else []
            words += [op.code, *map(name, op.arguments)]
            words += [f"[{name(op.detail)}]"] if op.detail is not None else []
            words += [f"else {name(op.handler)}"] if op.handler else []
            lines.append("    " + " ".join(words))
    return "\n".join(lines)


def validate(function: Function) -> None:
    """Raises AssertionError, with the function's text, if it breaks a rule."""
    if fault := _first_fault(function):
        raise AssertionError(f"{show(function)}\n{function.name}: {fault}")


def _machine(kinds: list[str]) -> list[str]:
    return ["i32" if kind == REF else kind for kind in kinds]


def _wanted(op: Op, function: Function) -> list[str] | None:
    if op.code in JUMPS:
        return ["i32"] * (op.code == "branch") + [value.kind for value in op.detail.results]
    if op.code == "call":
        return [value.kind for value in op.detail.parameters]
    if op.code in ("guard", "index"):
        own = ["i32"] if op.code == "guard" else ["i64", "i64"]
        return own + [value.kind for value in op.detail.parameters]
    return function.results if op.code == "return" else None


def _first_fault(function: Function) -> str:
    body = function.body
    if not body or body[-1].code not in ENDS:
        return "control falls off the end"
    places = {op: position for position, op in enumerate(body) if op.code in LABELS}
    spans = [(places[loop], end) for loop, end in loop_ends(body).items()]
    bits = {value: 1 << number for number, value in enumerate(function.parameters)}
    defined = (1 << len(bits)) - 1  # The values made on every path to here. -1 if there is none.
    arriving: dict[Op, int] = {}
    for position, op in enumerate(body):
        where = f"operation {position} ({op.code})"
        if op.code in LABELS:
            if position == 0 or body[position - 1].code not in ENDS:
                return f"control falls into {where}"
            defined = arriving.get(op, -1)
        for value in op.arguments:
            is_constant = value.op is not None and value.op.code == "const"
            if not is_constant and defined != -1 and not defined & bits.get(value, 0):
                return f"{where} uses a value that is not made on every path to it"
        wanted = _wanted(op, function)
        given = [value.kind for value in op.arguments]
        if wanted is not None and _machine(wanted) != _machine(given):
            return f"{where} wants {wanted}, not {given}"
        if target := (op.detail if op.code in JUMPS else op.handler):
            if target not in places or (places[target] < position and target.code != "loop"):
                return f"{where} goes to a label that is not later in the function"
            if any(position < start < places[target] <= end for start, end in spans):
                return f"{where} jumps into a loop"
            arriving[target] = arriving.get(target, -1) & defined
        for value in op.results:
            if value in bits or value.op is not op:
                return f"{where} has a result that belongs to another"
            bits[value] = 1 << len(bits)
            defined |= bits[value]
        if op.code in ENDS:
            defined = -1
    return ""
