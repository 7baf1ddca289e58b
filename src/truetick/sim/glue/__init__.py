"""Writes the modules that join the engine to one game.

Compiled code cannot look a name up while it runs, so the build spells out each call. Every module
here replaces one of the same name in `engine/`, whose default body says what it is for.
"""

from typing import Any

from truetick.sim.folder import ENTRY, own_modules
from truetick.sim.glue import view
from truetick.sim.glue.commands import glue_source
from truetick.sim.glue.handlers import handlers_source
from truetick.sim.glue.saves import saves_source
from truetick.sim.survey import Survey


def generate(survey: Survey, manifest: dict[str, Any]) -> dict[str, str]:
    imports = [*own_modules(survey.folder), "truetick.engine.boundary", *view.ENTRY_IMPORTS]
    modules = {
        ENTRY: "".join(f"import {name}\n" for name in imports),
        "truetick.engine.declared": _declared(manifest),
        "truetick.engine.glue": glue_source(survey),
        "truetick.engine.handlers": handlers_source(survey),
        **view.view_modules(survey),
    }
    if manifest["has_save"]:
        modules["truetick.engine.saves"] = saves_source(survey)
    return modules


def option_text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _declared(manifest: dict[str, Any]) -> str:
    bits = {control["name"]: 1 << index for index, control in enumerate(manifest["controls"])}
    wallet = {a["id"]: a.get("start", 0) for a in manifest["currencies"] + manifest["items"]}
    values = {
        "TICK_RATE": manifest["tick_rate"],
        "SEATS": manifest["seats"][1],
        "CONTROLS: dict[str, int]": bits,
        "AXES: list[tuple[str, int, int]]": [
            (axis["name"], bits.get(axis["negative"], 0), bits.get(axis["positive"], 0))
            for axis in manifest["axes"]
        ],
        "POINTER_STEP": manifest["pointer_step"],
        "POINTER_PATH": manifest["pointer_path"],
        "MOTION": manifest["motion"],
        "HAS_AXES": bool(manifest["axes"]),
        "HAS_BOTS": bool(manifest["bots"]),
        "HAS_COMMANDS": bool(manifest["commands"]),
        "HAS_HUD": manifest["view"]["hud"],
        "HAS_SENSORS": manifest["motion"] or manifest["view"]["motion"],
        "WALLET: dict[str, int]": wallet,
        "ACHIEVEMENTS: list[tuple[str, str, str, str, int]]": [
            (won["id"], won["name"], won["description"], won["counter"], won["goal"])
            for won in manifest["achievements"]
        ],
        "OPTIONS: list[tuple[str, list[str], str]]": [
            (o["name"], [option_text(value) for value in o["values"]], option_text(o["default"]))
            for o in manifest["options"]
        ],
        "ZONES: list[str]": manifest["zones"],
        "BOTS: list[str]": manifest["bots"],
        "COMMANDS: list[tuple[str, bool]]": [
            (command["name"], command["unpredictable"]) for command in manifest["commands"]
        ],
    }
    return "".join(f"{name} = {value!r}\n" for name, value in values.items())
