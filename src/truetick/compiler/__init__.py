"""Compiles Python to WebAssembly: parse, infer, lower, optimise, emit.

Set TRUETICK_DEBUG to work on the compiler: it then skips the cache, checks the IR after each
stage, keeps functions' names in the module, and shows its own tracebacks.
"""

import base64
import hashlib
import importlib.util
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from truetick.compiler.errors import CompileError
from truetick.compiler.guard import is_debugging, run_guarded
from truetick.compiler.storage import keep, recall

__all__ = ["CompileError", "Module", "check_syntax", "compile_program"]

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, eq=False)
class Module:
    """A compiled program. Its table describes its objects and its traceback sites, as JSON."""

    wasm: bytes
    table: dict[str, Any]


def compile_program(
    entry: str,
    folder: Path | None = None,
    generated: Mapping[str, str] | None = None,
    optimise: bool = True,
) -> Module:
    """Compiles `entry` (a module's name, or a script's file name) and all that it imports.

    Modules are looked for in `generated`, which maps names to source, and then in `folder`.
    Raises CompileError. A program whose files have not changed comes from a cache.
    """
    home = Path(folder or _PACKAGE / "runtime" / "none").absolute()
    made = dict(generated or {})
    key = json.dumps(
        [_compiler_version(), entry, str(home), made, optimise], sort_keys=True
    ).encode()
    if not is_debugging() and (stored := recall(key)):
        record = json.loads(stored)
        if all(_state(Path(file)) == state for file, state in record["files"].items()):
            return Module(base64.b64decode(record["wasm"]), record["table"])

    def build() -> Module:
        from truetick.compiler.stages import translate  # A cached program needs none of them.

        wasm, table, sources = translate(entry, home, made, optimise)
        files = {str(path): _state(path) for name in sources for path in _places(name, home)}
        files |= {file: _digest(text) for file, text in sources.values() if Path(file).is_file()}
        record = json.dumps(
            {"files": files, "table": table, "wasm": base64.b64encode(wasm).decode()}
        )
        keep(key, record.encode())
        return Module(wasm, json.loads(record)["table"])

    return run_guarded(build, entry)


def check_syntax(path: Path) -> None:
    """Raises CompileError if a file is not Python, or is past the limits of size and nesting."""
    from truetick.compiler.parse.program import Program

    run_guarded(lambda: Program(path.name, path.parent, {}), str(path))


@cache
def _compiler_version() -> str:
    paths = sorted(
        path for part in ("compiler", "runtime") for path in _PACKAGE.glob(f"{part}/**/*.py")
    )
    return _digest(
        str([(path, (facts := path.stat()).st_mtime_ns, facts.st_size) for path in paths])
    )


def _places(module: str, folder: Path) -> list[Path]:
    """Where a new file would change what an import finds."""
    if module.partition(".")[0] == "truetick":
        return []
    stem = folder.joinpath(*module.split("."))
    return [stem, stem / "__init__.py", stem.with_name(f"{stem.name}.py")]


def _state(path: Path) -> str:
    try:
        return _digest(importlib.util.decode_source(path.read_bytes()))
    except (OSError, SyntaxError, UnicodeError) as error:
        return type(error).__name__


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
