"""The replacement fields of `str.format`."""

from collections.abc import Mapping
from typing import Any

from truetick.runtime.text.quoting import ascii_escape


def _number(name: str) -> int:
    """The value of a name that is all digits, or -1."""
    number = 0
    for c in name:
        if not "0" <= c <= "9":
            return -1
        number = number * 10 + ord(c) - 48
    return number if name else -1


def _convert(value: Any, conversion: str, spec: str) -> str:
    if not conversion:
        return format(value, spec)
    if conversion == "s":
        return format(str(value), spec)
    if conversion == "r" or conversion == "a":
        return format(repr(value) if conversion == "r" else ascii_escape(repr(value)), spec)
    raise ValueError("Unknown conversion specifier " + conversion)


def _render(value: Any, path: str, conversion: str, spec: str) -> str:
    if not path:
        return _convert(value, conversion, spec)
    key = path[1:-1]
    if path[0] == "[" and path[-1] == "]" and "]" not in key:
        number = _number(key)
        if isinstance(value, (list, tuple, str)) and number >= 0:
            return _convert(value[number], conversion, spec)
        if isinstance(value, dict):
            for name, item in value.items():
                if name == (key if number < 0 else number):
                    return _convert(item, conversion, spec)
            raise KeyError(key)
    raise NotImplementedError("str.format cannot look up '" + path + "': use an f-string")


def _skip(text: str, at: int, stops: str) -> int:
    while at < len(text) and text[at] not in stops:
        at += 1
    return at


def _split_field(template: str, at: int) -> tuple[str, str, str, str, int]:
    """The name, path, conversion and spec of the field that starts here, and where it ends."""
    path = end = _skip(template, at, ".[!:}")
    while end < len(template) and template[end] in ".[":
        end = _skip(
            template, _skip(template, end, "]") if template[end] == "[" else end + 1, "[!:}"
        )
    conversion = template[end + 1 : end + 2] if template[end : end + 1] == "!" else ""
    close = spec = end + 2 if conversion else end
    if close < len(template) and template[close] not in ":}":
        raise ValueError("expected ':' after conversion specifier")
    depth = 0
    while close < len(template) and (depth or template[close] != "}"):
        depth += (template[close] == "{") - (template[close] == "}")
        close += 1
    if close >= len(template):
        if end >= len(template):
            raise ValueError("expected '}' before end of string")
        raise ValueError("unmatched '{' in format spec")
    return template[at:path], template[path:end], conversion, template[spec + 1 : close], close + 1


def _position(name: str, automatic: int) -> tuple[int, int]:
    """The argument that a field names, or -1, and the next automatic one (-1 once numbered)."""
    if not name:
        if automatic < 0:
            raise ValueError(
                "cannot switch from manual field specification to automatic field numbering"
            )
        return automatic, automatic + 1
    number = _number(name)
    if number >= 0 and automatic > 0:
        raise ValueError(
            "cannot switch from automatic field numbering to manual field specification"
        )
    return number, (automatic if number < 0 else -1)


def expand(
    template: str, args: tuple[Any, ...], named: Mapping[str, Any], automatic: int
) -> tuple[str, int]:
    """The template with its fields filled in, and the next automatic field number."""
    pieces: list[str] = []
    at = 0
    while True:
        brace = _skip(template, at, "{}")
        pieces.append(template[at:brace])
        if brace == len(template):
            return "".join(pieces), automatic
        if template[brace + 1 : brace + 2] == template[brace]:
            pieces.append(template[brace])
            at = brace + 2
            continue
        if template[brace] == "}" or brace + 1 == len(template):
            raise ValueError("Single '" + template[brace] + "' encountered in format string")
        name, path, conversion, spec, at = _split_field(template, brace + 1)
        number, automatic = _position(name, automatic)
        if "{" in spec:
            spec, automatic = expand(spec, args, named, automatic)
        if number < 0:
            pieces.append(_render(named[name], path, conversion, spec))
        elif args and number < len(args):
            pieces.append(_render(args[number], path, conversion, spec))
        else:
            raise IndexError(
                "Replacement index " + str(number) + " out of range for positional args tuple"
            )
