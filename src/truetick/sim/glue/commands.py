"""Writes `engine.glue`: making the game, reading each command's arguments, and calling bots."""

import inspect
from typing import Any

from truetick.sim.glue.names import Names, indented
from truetick.sim.glue.shapes import Shape, ShapeError, fields_of, shape_of
from truetick.sim.survey import Survey

_READERS = {"int": "integer", "float": "number", "number": "plain_number", "bool": "flag"}
_SENDABLE = (
    "A command can carry int, float, bool, str, enums, Vec2, tuples, lists, game objects "
    "and `X | None`."
)
_HEADER = """\
from truetick.engine.commands import Arguments
from truetick.engine.player import Player
"""


def describe_commands(survey: Survey) -> list[dict[str, Any]]:
    """For the manifest. A shape is a list: ["int"], ["enum", "RED", "BLUE"], ["list", ["int"]]."""
    return [
        {
            "name": name,
            "unpredictable": survey.mark(method) == "unpredictable",
            "parameters": [[p.name, _plain(shape)] for p, shape in _parameters(survey, method)],
        }
        for name, method in survey.commands.items()
    ]


def glue_source(survey: Survey) -> str:
    names = Names()
    if _required(survey.game.__init__) > 1 and "__init__" in survey.methods(survey.game):
        reason = "a Game's __init__ takes no arguments"
        raise survey.error(survey.game.__init__, reason, "Read choices with `self.option(name)`.")
    source = _HEADER + names.function("new_game()", [f"return {names.of(survey.game)}()"])
    body: list[str] = []
    for index, (name, method) in enumerate(survey.commands.items()):
        body += [f"if index == {index}:", *indented(_call(survey, names, index, name, method))]
    source += names.function(
        "run_command(game, player: Player, index: int, arguments: Arguments) -> None", body
    )
    return source + names.function(
        "run_bot(game, player: Player, name: str) -> bytes", _bots(survey, names)
    )


def _call(survey: Survey, names: Names, index: int, name: str, method: Any) -> list[str]:
    lines, passed = [], ["player"]
    for parameter, shape in _parameters(survey, method):
        if parameter.default is not parameter.empty:
            lines += ["if arguments.done():", f"    game.{name}({', '.join(passed)})", "    return"]
        local = f"{parameter.name}_{index}"
        lines.append(f"{local} = {_read(names, shape)}")
        passed.append(local)
    return [*lines, "arguments.end()", f"game.{name}({', '.join(passed)})"]


def _read(names: Names, shape: Shape) -> str:
    parts = [_read(names, part) for part in shape.parts]
    match shape.kind:
        case "enum":
            members = ", ".join(f"{names.of(shape.cls)}.{member.name}" for member in shape.cls)
            return f"arguments.member([{members}], {[member.name for member in shape.cls]})"
        case "optional":
            return f"(None if arguments.none() else {parts[0]})"
        case "list":
            return f"[{parts[0]} for _ in range(arguments.count())]"
        case "tuple":
            return f"(arguments.enter({len(parts)}), ({', '.join(parts)},))[1]"
        case "record":
            return f"(arguments.enter({len(parts)}), {names.of(shape.cls)}({', '.join(parts)}))[1]"
        case "object":
            return f"arguments.game_object({names.of(shape.cls)})"
    return f"arguments.{_READERS.get(shape.kind, 'text')}()"


def _parameters(survey: Survey, method: Any) -> list[tuple[inspect.Parameter, Shape]]:
    parameters = list(inspect.signature(method).parameters.values())
    if len(parameters) < 2 or any(p.kind > p.POSITIONAL_OR_KEYWORD for p in parameters):
        advice = f"Write `def {method.__name__}(self, player, ...)`, with plain parameters."
        raise survey.error(method, "a command takes the player, then what is sent", advice)
    found = []
    for parameter in parameters[2:]:
        annotation = parameter.annotation
        if annotation is parameter.empty and parameter.default in (parameter.empty, None):
            reason = f"the command's parameter `{parameter.name}` needs an annotation"
            advice = f"It says what a player may send, as in `{parameter.name}: int`. {_SENDABLE}"
            raise survey.error(method, reason, advice)
        if annotation is parameter.empty:
            annotation = type(parameter.default)
        try:
            found.append((parameter, _sendable(survey, shape_of(survey, annotation, method))))
        except ShapeError as error:
            reason = f"the command's parameter `{parameter.name}` cannot be sent as {error}"
            raise survey.error(method, reason, _SENDABLE) from None
    return found


def _sendable(survey: Survey, shape: Shape) -> Shape:
    if shape.kind in ("set", "dict"):
        raise ShapeError(f"a {shape.kind}")
    if shape.kind == "record":
        vector = survey.library("truetick.engine.geometry", "Vec2")
        if not issubclass(shape.cls, (tuple, vector)):
            raise ShapeError(f"{shape.cls.__name__}, which is frozen and so has no id")
        shape = shape._replace(parts=tuple(fields_of(survey, shape.cls).values()))
    return shape._replace(parts=tuple(_sendable(survey, part) for part in shape.parts))


def _plain(shape: Shape) -> list[Any]:
    if shape.kind == "enum":
        return ["enum", *(member.name for member in shape.cls)]
    if shape.kind == "object":
        return ["object", shape.cls.__name__]
    return ["tuple" if shape.kind == "record" else shape.kind, *map(_plain, shape.parts)]


def _bots(survey: Survey, names: Names) -> list[str]:
    if not survey.bots:
        return ['return b""']
    lines = [f"pad = {names.of(survey.library('truetick.engine.bots', 'Pad'))}(player)"]
    for index, (name, bot) in enumerate(survey.bots.items()):
        if _required(bot) != 3:
            advice = f"Write `def {name}(game, player, pad)`."
            raise survey.error(bot, "a bot takes the game, its player and a pad", advice)
        test = f"name == {name!r}" if index else f"name == {name!r} or not name"
        lines += [f"if {test}:", f"    {names.of(bot)}(game, player, pad)"]
    return [*lines, "return pad._pieces()"]


def _required(function: Any) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)
