"""A game's declarations as plain data, for the server and the pages. Each is checked here."""

import dataclasses
import math
import re
from typing import Any

from truetick.sim.glue.commands import describe_commands
from truetick.sim.glue.view import view_manifest
from truetick.sim.keys import KEYS, key_advice
from truetick.sim.survey import Survey

MAX_SEATS = 256
MAX_CONTROLS = 32
_ID = re.compile(r"[\w.:-]{1,40}")
_CHOICES = {
    "kind": ("consumable", "unlock", "booster"),
    "order": ("higher", "lower"),
    "periods": ("all", "weekly", "daily"),
}


def read_manifest(survey: Survey) -> dict[str, Any]:
    return _Reader(survey).read()


class _Reader:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.game = survey.game

    def read(self) -> dict[str, Any]:
        game = self.game
        size = self._pair("size", "(800, 600)")
        seats = self._pair("seats", "(2, 2): the least and the most players")
        self._need("size", all(0 < side < math.inf for side in size), "two numbers above 0")
        whole = all(type(count) is int for count in seats)
        wanted = f"the least and the most players, from 1 to {MAX_SEATS}, as in (1, 4)"
        self._need("seats", whole and 1 <= seats[0] <= seats[1] <= MAX_SEATS, wanted)
        rate = game.tick_rate
        self._need("tick_rate", type(rate) is int and 1 <= rate <= 240, "an int from 1 to 240")
        version = self._get("rules_version", 1)
        self._need("rules_version", bool(_ID.fullmatch(str(version))), "a number or a short name")
        zones = self._get("zones", [])
        named = isinstance(zones, (list, tuple)) and all(isinstance(zone, str) for zone in zones)
        self._need("zones", named, "a list of names")
        commands = describe_commands(self.survey)
        endless = bool(self._get("endless", False))
        board = self._kind("Board")("score", "High score")
        manifest = {
            "name": self.survey.folder.name,
            "title": str(game.title or game.__name__),
            "description": str(self._get("description", "")),
            "size": size,
            "tick_rate": rate,
            "seats": seats,
            "rules_version": version,
            "endless": endless,
            "zones": list(zones),
            "has_save": self._get("save_format", None) is not None,
            **self._inputs(size),
            "options": self._options(list(zones)),
            "currencies": self._declared("currencies", "Currency", []),
            "items": self._declared("items", "Item", []),
            "achievements": self._declared("achievements", "Achievement", []),
            "boards": self._declared("boards", "Board", [] if endless else [board]),
            "bots": list(self.survey.bots),
            "commands": commands,
            "unpredictable": any(command["unpredictable"] for command in commands),
            "view": view_manifest(self.survey),
        }
        self._check_references(manifest)
        return manifest

    def _inputs(self, size: list[Any]) -> dict[str, Any]:
        given = self._get("controls", self._kind("DEFAULT_CONTROLS"))
        kinds = {name: self._kind(name) for name in ("Control", "Axis", "Pointer", "Motion")}
        fits = isinstance(given, (list, tuple)) and all(type(c) in kinds.values() for c in given)
        self._need("controls", fits, "a list of Control, Axis, Pointer and Motion")
        controls, axes, pointers, motions = (
            [_plain(item) for item in given if type(item) is kind] for kind in kinds.values()
        )
        self._need("controls", len(controls) <= MAX_CONTROLS, f"at most {MAX_CONTROLS} controls")
        self._distinct("controls", [control["name"] for control in controls])
        self._distinct("controls", [axis["name"] for axis in axes])
        for control in controls:
            self._check_keys(control["keys"])
        for axis in axes:
            self._known("controls", filter(None, (axis["negative"], axis["positive"])), controls)
            axis["gamepad"] = axis["gamepad"] if axis["gamepad"] >= 0 else None
        fine = 2.0 ** round(math.log2(max(size) / 1600))
        return {
            "controls": controls,
            "axes": axes,
            "pointer": bool(pointers),
            "pointer_step": float(pointers[0]["step"] or fine) if pointers else 0.0,
            "pointer_path": bool(pointers and pointers[0]["path"]),
            "motion": bool(motions),
        }

    def _check_keys(self, keys: Any) -> None:
        fits = isinstance(keys, list) and all(isinstance(key, str) for key in keys)
        self._need("controls", fits, 'given a list of keys, as in keys=["Space", "KeyW"]')
        for key in keys:
            if key not in KEYS:
                reason = f"no key is named {key!r}"
                raise self.survey.error(self.game, reason, key_advice(key), "controls")

    def _options(self, zones: list[str]) -> list[dict[str, Any]]:
        options = self._declared("options", "Option", [])
        if zones and not any(option["name"] == "zone" for option in options):
            options.append(_plain(self._kind("Option")("zone", zones)))
        for option in options:
            values = option["values"]
            fits = isinstance(values, list) and {type(v) for v in values} in ({str}, {int}, {bool})
            self._need("options", fits, f"given texts or whole numbers for {option['name']!r}")
            if option["default"] is None:
                option["default"] = values[0]
            self._need("options", option["default"] in values, "given defaults among their values")
        return options

    def _check_references(self, manifest: dict[str, Any]) -> None:
        wallet = manifest["currencies"] + manifest["items"]
        self._distinct("items", [asset["id"] for asset in wallet])
        for attribute, field in (("items", "price"), ("achievements", "reward")):
            for item in manifest[attribute]:
                fits = isinstance(item[field], dict) and all(map(_is_amount, item[field].values()))
                self._need(attribute, fits, f'given a {field} such as {{"gold": 5}}')
                self._known(attribute, item[field], wallet)
        starts = all(_is_amount(currency["start"]) for currency in manifest["currencies"])
        self._need("currencies", starts, "given a start that is a whole number, 0 or more")
        values = {option["name"]: option["values"] for option in manifest["options"]}
        for board in manifest["boards"]:
            for name, value in board["options"].items():
                known = value in values.get(name, ())
                self._need("boards", known, f"for options that exist, and {name}={value!r} is none")

    def _declared(self, attribute: str, kind: str, default: list[Any]) -> list[dict[str, Any]]:
        given = self._get(attribute, default)
        fits = isinstance(given, (list, tuple))
        fits = fits and all(isinstance(item, self._kind(kind)) for item in given)
        self._need(attribute, fits, f"a list of {kind}. For data of your own, use another name")
        items = [_plain(item) for item in given]
        self._distinct(attribute, [item.get("id", item["name"]) for item in items])
        for item in items:
            for field, choices in _CHOICES.items():
                value = item.get(field, [])
                fits = set(value if isinstance(value, list) else [value]) <= set(choices)
                self._need(attribute, fits, f"given {field} from {choices}, not {value!r}")
        return items

    def _distinct(self, attribute: str, names: list[Any]) -> None:
        for name in names:
            fits = isinstance(name, str) and bool(_ID.fullmatch(name))
            self._need(attribute, fits, f"named in up to 40 letters, digits or _, unlike {name!r}")
        twice = len(set(names)) < len(names) and max(names, key=names.count)
        self._need(attribute, not twice, f"free of repeats, and {twice!r} is there twice")

    def _known(self, attribute: str, names: Any, among: list[dict[str, Any]]) -> None:
        known = [item.get("id", item["name"]) for item in among]
        for name in names:
            if name not in known:
                reason = f"`{attribute}` names {name!r}, which the game does not declare"
                raise self.survey.error(self.game, reason, f"It declares: {known}", attribute)

    def _pair(self, attribute: str, example: str) -> list[Any]:
        value = getattr(self.game, attribute)
        pair = list(value) if isinstance(value, (tuple, list)) else []
        fits = len(pair) == 2 and all(isinstance(part, (int, float)) for part in pair)
        self._need(attribute, fits, f"a pair of numbers, as in {example}")
        return pair

    def _need(self, attribute: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise self.survey.error(self.game, f"`{attribute}` must be {wanted}", field=attribute)

    def _get(self, attribute: str, default: Any) -> Any:
        value = getattr(self.game, attribute, default)
        is_behaviour = isinstance(value, property) or attribute in self.survey.methods(self.game)
        return default if is_behaviour else value

    def _kind(self, name: str) -> Any:
        return self.survey.library("truetick.engine.declarations", name)


def _is_amount(value: object) -> bool:
    return type(value) is int and 0 <= value <= 1 << 40


def _plain(declaration: Any) -> dict[str, Any]:
    values = {f.name: getattr(declaration, f.name) for f in dataclasses.fields(declaration)}
    return {k: list(v) if isinstance(v, (tuple, range)) else v for k, v in values.items()}
