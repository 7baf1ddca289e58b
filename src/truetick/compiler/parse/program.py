"""Finds and reads the modules of a program."""

from __future__ import annotations

import ast
import importlib.util
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path

from truetick.compiler.errors import CompileError
from truetick.compiler.parse import standard
from truetick.compiler.parse.classes import Class
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.symbols import Function, Symbol

MAX_SOURCE_BYTES = 4_000_000
MAX_NESTING = 500
_PACKAGE_ROOT = Path(__file__).parents[3]


class Program:
    """The entry module, and every module that has been asked for so far."""

    def __init__(self, entry: str, folder: Path, generated: Mapping[str, str]) -> None:
        self.folder = folder
        self.generated = generated
        self.modules: dict[str, Module | None] = {}
        self.exports: list[Function] = []
        self.assigned_attributes: set[str] = set()  # By the author's code, on anything.
        self.rebound_attributes: set[str] = set()  # The same, on anything but `self`.
        self.mentions_new = False  # Whether the author's code reads a `__new__`.
        self.mentions_hash = False
        self.size = 0  # Of the author's source.
        self._provided: dict[str, Symbol] = {}
        is_script = entry.endswith(".py")
        module = self._read("__main__", folder / entry, False) if is_script else self.find(entry)
        if module is None:
            raise CompileError(f"there is no module {entry!r} in {folder}")
        self.entry = module
        module.load_imports()

    def find(self, name: str) -> Module | None:
        if name not in self.modules:
            self.modules[name] = self._locate(name)
        return self.modules[name]

    def find_standard(self, name: str) -> Module | None:
        """A module as the library sees it: never one of the author's."""
        if name.partition(".")[0] == "truetick":
            return self.find(name)
        if name == "builtins":
            return self.find(standard.BUILTINS)
        if name in standard.MARKER_MODULES:
            key = f"{standard.STDLIB}.{name}"
            if key not in self.modules:
                self.modules[key] = Module(self, key, "", "", ast.Module([], []), is_library=True)
            return self.modules[key]
        return self.find(f"{standard.STDLIB}.{name}")

    def provided(self, name: str) -> Symbol:
        """A function or class of the runtime that rewritten code relies on."""
        if name not in self._provided:
            for home in (standard.SUPPORT, standard.BUILTINS):
                module = self.find(home)
                if module is not None and (symbol := module.lookup(name)) is not None:
                    self._provided[name] = symbol
                    break
        return self._provided[name]

    def provided_class(self, name: str) -> Class:
        symbol = self.provided(name)
        assert isinstance(symbol, Class)
        return symbol

    def provided_function(self, name: str) -> Function:
        symbol = self.provided(name)
        assert isinstance(symbol, Function)
        return symbol

    def why_missing(self, name: str) -> tuple[str, str]:
        top = name.partition(".")[0]
        if top in standard.ADVICE or top in sys.stdlib_module_names:
            advice = standard.ADVICE.get(top, "docs/python.md lists the modules that compile.")
            return f"the module {name!r} is not available in compiled code", advice
        return f"there is no module {name!r}", "Put its .py file beside the one that imports it."

    def _locate(self, name: str) -> Module | None:
        is_library = name.partition(".")[0] == "truetick"
        if name in self.generated:
            return self._parse(name, f"<{name}>", self.generated[name], is_library)
        stem = (_PACKAGE_ROOT if is_library else self.folder).joinpath(*name.split("."))
        for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
            if path.is_file():
                return self._read(name, path, is_library)
        if is_library:
            return None
        if (module := self.find_standard(name)) is not None or not stem.is_dir():
            return module
        return Module(self, name, str(stem / "__init__.py"), "", ast.Module([], []), False)

    def _read(self, name: str, path: Path, is_library: bool) -> Module:
        try:
            if not is_library:
                self.size += path.stat().st_size
            if self.size > MAX_SOURCE_BYTES:
                reason = f"the program is larger than {MAX_SOURCE_BYTES:,} bytes"
                raise CompileError(reason, "Move large data to `assets/`.", file=str(path))
            text = importlib.util.decode_source(path.read_bytes())
        except OSError as error:
            raise CompileError(f"cannot read it: {error.strerror}", file=str(path)) from None
        except (SyntaxError, UnicodeError) as error:
            reason = f"it is not valid text: {error}"
            raise CompileError(reason, "Save the file as UTF-8.", file=str(path)) from None
        return self._parse(name, str(path), text, is_library)

    def _parse(self, name: str, file: str, text: str, is_library: bool) -> Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                syntax = ast.parse(text, file, feature_version=(3, 11))
                module = Module(self, name, file, text, syntax, is_library)
                if not is_library:
                    self._survey(module)
                    # Only CPython's later stages reject a stray `break`, `return` or `nonlocal`.
                    compile(syntax, file, "exec", dont_inherit=True)
        except SyntaxError as error:
            line = error.lineno or 1
            shown = "".join(text.split("\n")[line - 1 : line])
            column = max(0, (error.offset or 1) - 1)
            raise CompileError(error.msg, file=file, line=line, column=column, text=shown) from None
        except (RecursionError, MemoryError):
            raise CompileError("the code is nested too deeply", file=file, line=1) from None
        except ValueError as error:
            raise CompileError(str(error), file=file, line=1) from None
        return module

    def _survey(self, module: Module) -> None:
        """One walk over an author's module: its depth, its imports and what it assigns to."""
        self.mentions_hash |= "__hash__" in module.text
        level: list[ast.AST] = [module.syntax]
        for _ in range(MAX_NESTING):
            for node in level:
                if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                    self.assigned_attributes.add(node.attr)
                    if not (isinstance(node.value, ast.Name) and node.value.id == "self"):
                        self.rebound_attributes.add(node.attr)
                elif isinstance(node, ast.Attribute):
                    self.mentions_new |= node.attr == "__new__"
                elif isinstance(node, ast.Name) and node.id.startswith("__rt_"):
                    raise module.error(
                        node, "names that start with __rt_ are reserved", "Rename it."
                    )
                elif isinstance(node, ast.Import | ast.ImportFrom):
                    module.imports.append(node)
            level = [child for node in level for child in ast.iter_child_nodes(node)]
            if not level:
                return
        deepest = next((node for node in level if hasattr(node, "lineno")), None)
        reason = f"the code is nested more than {MAX_NESTING} levels deep"
        raise module.error(deepest, reason, "Split it into steps, with variables or functions.")
