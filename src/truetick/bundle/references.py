"""Checks the names of assets and keys in a game's source, so that a typo fails the build."""

import ast
import difflib
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from truetick.bundle.media import content_type
from truetick.sim.folder import files_in, lookup_key
from truetick.sim.keys import KEYS, key_advice
from truetick.sim.survey import error_at

# The kind of asset that a call's first argument names, by the end of what is called.
_CALLS = {
    "canvas.sprite": "image",
    "screen.sprite": "image",
    "surface.sprite": "image",
    "self.key_held": "key",
    "ui.image": "image",
    "audio.play": "audio",
    "audio.music": "audio",
    "Geometry.load": "model",
}
_KEYWORDS = {("ui.button", "icon"): "image", ("Material", "texture"): "image"}
_NOUNS = {"image": "image", "audio": "sound", "model": "model"}


def check_references(folder: Path, assets: Collection[str]) -> None:
    """Raises CompileError at the first name that no asset of the right kind has."""
    known: dict[str, set[str]] = {kind: set() for kind in _NOUNS}
    for name in assets:
        stem = name.removesuffix(PurePosixPath(name).suffix)
        known.get(content_type(name).split("/")[0], set()).update((name, stem))
    for path in files_in(folder):
        if path.suffix != ".py":
            continue
        for kind, name, node in _references(path):
            if kind == "key":
                if name not in KEYS:
                    reason = f"no key is named {name!r}"
                    raise error_at(str(path), node.lineno, reason, key_advice(name))
            elif lookup_key(name) not in known[kind]:
                near = difflib.get_close_matches(lookup_key(name), sorted(known[kind]), 1, 0.4)
                advice = f"Did you mean {near[0]!r}?" if near else "Put the file in assets/."
                reason = f"no {_NOUNS[kind]} in assets/ is named {name!r}"
                raise error_at(str(path), node.lineno, reason, advice)


def _references(path: Path) -> Iterator[tuple[str, str, ast.expr]]:
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return  # The game has compiled, so this file is no part of it.
    for call in ast.walk(tree):
        match call:
            case ast.FunctionDef("key_down" | "key_up", ast.arguments(args=[_, pressed])):
                yield from _compared_with(pressed.arg, call)
        if not isinstance(call, ast.Call):
            continue
        called = _last_names(call.func)
        arguments = [(_CALLS.get(called), argument) for argument in call.args[:1]]
        for keyword in call.keywords:
            key = (called.removeprefix("gl."), keyword.arg or "")
            arguments.append((_KEYWORDS.get(key), keyword.value))
        for kind, argument in arguments:
            match argument:
                case ast.Constant(str(name)) if kind and name:
                    yield kind, name, argument


def _compared_with(key: str, handler: ast.AST) -> Iterator[tuple[str, str, ast.expr]]:
    for node in ast.walk(handler):
        match node:
            case ast.Compare(ast.Name(name), [ast.Eq()], others) | ast.Compare(
                ast.Name(name), [ast.In()], [ast.Tuple(others) | ast.List(others)]
            ) if name == key:
                for other in others:
                    if isinstance(other, ast.Constant) and isinstance(other.value, str):
                        yield "key", other.value, other


def _last_names(function: ast.expr) -> str:
    match function:
        case ast.Attribute(ast.Name(owner) | ast.Attribute(_, owner), name):
            return f"{owner}.{name}"
        case ast.Name(name):
            return name
    return ""
