"""The compiler's stages, in order."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from truetick.compiler import ir
from truetick.compiler.emit import emit
from truetick.compiler.guard import is_debugging
from truetick.compiler.infer import infer
from truetick.compiler.ir.calls import call_groups
from truetick.compiler.ir.inspect import validate
from truetick.compiler.lower import lower
from truetick.compiler.optimise import optimise
from truetick.compiler.parse.program import Program


def translate(
    entry: str, folder: Path, generated: Mapping[str, str], is_optimised: bool
) -> tuple[bytes, dict[str, Any], dict[str, tuple[str, str]]]:
    """Gives the wasm, its table, and the file and text of each module that was looked for."""
    source = Program(entry, folder, generated)
    program, table = lower(infer(source))
    _check(program)
    if is_optimised:
        optimise(program)
        _check(program)
    wasm = emit(program, keep_names=is_debugging())
    modules = {**source.modules, source.entry.name: source.entry}
    read = {
        name: (found.file, found.text) if found else ("", "") for name, found in modules.items()
    }
    return wasm, {**table, "sites": program.sites}, read


def _check(program: ir.Program) -> None:
    if is_debugging():
        for group, _ in call_groups(program):
            for function in group:
                validate(function)
