"""Keeps an object in variables, not in memory, if only its own function ever sees it."""

from truetick.compiler.ir import I32, I64, REF, Function, Op, Value, operation
from truetick.compiler.ir.lifetimes import lifetimes
from truetick.compiler.optimise.facts import Constants
from truetick.compiler.optimise.variables import assign, crosses_handler, handler_positions, resolve

_MAX_FIELDS = 24
_MASKS = {"u8": 0xFF, I32: 0xFFFF_FFFF}  # What a narrow field keeps of a value.


def replace_objects(function: Function, constants: Constants) -> bool:
    body = function.body
    objects = _private_objects(body)
    if objects and (handlers := handler_positions(body)):
        made, needed = lifetimes(body)
        objects = {
            each: fields
            for each, fields in objects.items()
            if not crosses_handler(handlers, made[each], needed.get(each, 0))
        }
    if not objects:
        return False
    out: list[Op] = []
    for op in body:
        if op.code == "allocate" and op.results[0] in objects:
            for offset, field in objects[op.results[0]].items():
                out.append(assign(field, constants.get(field.kind, 0 if offset else op.detail)))
        elif op.arguments and op.arguments[0] in objects:
            field = objects[op.arguments[0]][op.detail.offset]
            if op.code == "store":
                value = op.arguments[1]
                if (mask := _MASKS.get(op.detail.width)) and not op.detail.is_size:
                    code = "i64.and" if value.kind == I64 else "i32.and"
                    out.append(
                        operation(code, [value, constants.get(value.kind, mask)], None, value.kind)
                    )
                    value = out[-1].results[0]
                out.append(assign(field, value))
            else:
                out.append(assign(op.results[0], field))
        else:
            out.append(op)
    function.body = resolve(out)
    return True


def _private_objects(body: list[Op]) -> dict[Value, dict[int, Value]]:
    """Each object that is used only to reach whole fields, with a variable for each by offset."""
    objects: dict[Value, dict[int, Value]] = {}
    for op in body:
        if op.code == "allocate":
            objects[op.results[0]] = {}
        elif objects:
            for number, value in enumerate(op.arguments):
                if value in objects and (number or not _add_field(objects[value], op)):
                    del objects[value]
    return objects


def _add_field(fields: dict[int, Value], op: Op) -> bool:
    if op.code not in ("load", "store") or op.detail.stride or len(fields) > _MAX_FIELDS:
        return False
    kind = (op.results or op.arguments)[-1].kind
    field = fields.setdefault(op.detail.offset, Value(kind))
    return field.kind == kind or {field.kind, kind} == {I32, REF}
