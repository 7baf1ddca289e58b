"""Writes `engine.saves`: the game's `save_format` to and from JSON.

A record is an object keyed by field name, and a dict is a list of pairs, since hosts reorder
keys. Each reader gives None for a value that no longer fits, which is then left out.
"""

import dataclasses
import inspect
from typing import Any

from truetick.sim.glue.names import Names, indented
from truetick.sim.glue.shapes import Shape, ShapeError, fields_of
from truetick.sim.survey import Survey

_HEADER = """\
from truetick.engine.json_text import JsonReader, quote, write_flag, write_float, write_integer
from truetick.engine.json_text import write_list
"""
_SCALARS = {  # whether one follows, how to read it, how to write it, and its empty value
    "int": ("reader.is_number()", "reader.whole()", "write_integer", "0"),
    "float": ("reader.is_number()", "reader.number()", "write_float", "0.0"),
    "number": ("reader.is_number()", "reader.number()", "write_float", "0.0"),
    "bool": ("reader.is_flag()", "reader.flag(False)", "write_flag", "False"),
    "str": ("reader.is_text()", "reader.key()", "quote", '""'),
}
_SAVEABLE = (
    "A save holds int, float, bool, str, enums, dataclasses, tuples, lists, sets, dicts and "
    "`X | None`, each with its item types."
)


def saves_source(survey: Survey) -> str:
    cls = survey.game.save_format
    if not isinstance(cls, type) or not dataclasses.is_dataclass(cls) or _required(cls):
        reason = "`save_format` must be a dataclass whose fields all have defaults"
        advice = "A new player's save is made of those defaults."
        raise survey.error(survey.game, reason, advice, "save_format")
    writer = _Writer(survey)
    try:
        number = writer.number(Shape("object", cls=cls))
    except ShapeError as error:
        raise survey.error(cls, f"a save cannot hold {error}", _SAVEABLE) from None
    names = Names()
    source = names.function("new_save()", [f"return {names.of(cls)}()"])
    source += names.function(
        "read_save(reader: JsonReader)",
        [f"save = read_{number}(reader)", "return new_save() if save is None else save"],
    )
    source += names.function(
        "write_save(save) -> str",
        [
            f"if isinstance(save, {names.of(cls)}):",
            f"    return write_{number}(save)",
            f'raise TypeError("This game saves a {cls.__name__}")',
        ],
    )
    return _HEADER + writer.source + source


def _required(cls: Any) -> list[str]:
    maker = cls.__new__ if issubclass(cls, tuple) else cls.__init__
    parameters = list(inspect.signature(maker).parameters.values())[1:]
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


class _Writer:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.source = ""
        self._numbers: dict[Shape, int] = {}

    def number(self, shape: Shape) -> int:
        """The N of the shape's `read_N` and `write_N`, which are written on first use."""
        if shape not in self._numbers:
            number = self._numbers[shape] = len(self._numbers)
            names = Names()
            read = names.function(f"read_{number}(reader: JsonReader)", self._read(shape, names))
            write = names.function(f"write_{number}(value) -> str", self._write(shape))
            self.source += read + write
        return self._numbers[shape]

    def _read(self, shape: Shape, names: Names) -> list[str]:
        if shape.kind in _SCALARS:
            follows, read, _, _ = _SCALARS[shape.kind]
            return [f"if {follows}:", f"    return {read}", "reader.skip()", "return None"]
        if shape.kind == "optional":
            return [f"return read_{self.number(shape.parts[0])}(reader)"]
        if shape.kind == "enum":
            lines = ["name = reader.key()"]
            for member in shape.cls:
                found = f"{names.of(shape.cls)}.{member.name}"
                lines += [f"if name == {member.name!r}:", f"    return {found}"]
            return [*lines, "return None"]
        if shape.cls is not None:
            return self._read_record(shape, names)
        lines = ['if not reader.enter("["):', "    return None"]
        if shape.kind == "tuple":
            items = [f"item{index}" for index in range(len(shape.parts))]
            for item, part in zip(items, shape.parts):
                lines.append(f"{item} = None if reader.at_end() else {self._reading(part)}")
            lines.append("reader.leave()")
            for item, part in zip(items, shape.parts):
                if part.kind != "optional":
                    lines += [f"if {item} is None:", "    return None"]
            return [*lines, f"return ({', '.join(items)},)"]
        part = Shape("tuple", shape.parts) if shape.kind == "dict" else shape.parts[0]
        put = {"list": "out.append(item)", "set": "out.add(item)", "dict": "out[item[0]] = item[1]"}
        each = [f"item = {self._reading(part)}", *_if_read(part, "item", put[shape.kind])]
        empty = self._empty(shape, names)
        return [*lines, f"out = {empty}", "while reader.more():", *indented(each), "return out"]

    def _read_record(self, shape: Shape, names: Names) -> list[str]:
        fields = fields_of(self.survey, shape.cls)
        lines = ['if not reader.enter("{"):', "    return None"]
        lines.append(f"blank = {self._empty(shape, names)}")
        lines += [f"field_{name} = blank.{name}" for name in fields]
        each = ["key = reader.key()"]
        for name, part in fields.items():
            keep = _if_read(part, f"new_{name}", f"field_{name} = new_{name}")
            steps = [f"new_{name} = {self._reading(part)}", *keep, "continue"]
            each += [f"if key == {name!r}:", *indented(steps)]
        lines += ["while reader.more():", *indented([*each, "reader.skip()"])]
        given = ", ".join(f"{name}=field_{name}" for name in fields)
        return [*lines, f"return {names.of(shape.cls)}({given})"]

    def _reading(self, shape: Shape) -> str:
        return f"read_{self.number(shape)}(reader)"

    def _empty(self, shape: Shape, names: Names) -> str:
        """What stands for a missing value that has no default."""
        if shape.kind in _SCALARS:
            return _SCALARS[shape.kind][3]
        if shape.kind == "enum":
            return f"{names.of(shape.cls)}.{next(iter(shape.cls)).name}"
        if shape.kind == "tuple":
            return f"({', '.join(self._empty(part, names) for part in shape.parts)},)"
        if shape.cls is None:
            return {"optional": "None", "list": "[]", "set": "set()", "dict": "{}"}[shape.kind]
        fields = fields_of(self.survey, shape.cls)
        given = [f"{name}={self._empty(fields[name], names)}" for name in _required(shape.cls)]
        return f"{names.of(shape.cls)}({', '.join(given)})"

    def _write(self, shape: Shape) -> list[str]:
        if shape.kind in _SCALARS:
            return [f"return {_SCALARS[shape.kind][2]}(value)"]
        if shape.kind == "enum":
            return ["return quote(value.name)"]
        if shape.cls is not None:
            pairs = [
                f"""'"{name}":' + write_{self.number(part)}(value.{name})"""
                for name, part in fields_of(self.survey, shape.cls).items()
            ]
            return [f'return "{{" + ",".join([{", ".join(pairs)}]) + "}}"']
        writers = [f"write_{self.number(part)}" for part in shape.parts]
        if shape.kind == "optional":
            return [f'return "null" if value is None else {writers[0]}(value)']
        if shape.kind == "tuple":
            items = ", ".join(f"{write}(value[{index}])" for index, write in enumerate(writers))
            return [f"return write_list([{items}])"]
        if shape.kind == "dict":
            pair = self.number(Shape("tuple", shape.parts))
            return [f"return write_list([write_{pair}(item) for item in value.items()])"]
        return [f"return write_list([{writers[0]}(item) for item in value])"]


def _if_read(shape: Shape, name: str, action: str) -> list[str]:
    return [action] if shape.kind == "optional" else [f"if {name} is not None:", f"    {action}"]
