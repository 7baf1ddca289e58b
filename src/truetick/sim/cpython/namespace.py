"""A fresh set of modules for one match, so that no two share a global.

The game's modules, the engine and `random` are run anew, each with an `__import__` that looks
here first. Code keeps its file names and lines, so pdb and coverage work.
"""

import builtins
import importlib
import importlib.util
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from truetick.compiler.parse.standard import STDLIB
from truetick.sim.cpython import differences
from truetick.sim.cpython.heap import Heap
from truetick.sim.cpython.rewrite import compile_source
from truetick.sim.folder import PACKAGE

_REPLACED = {"math": f"{STDLIB}.math", "random": f"{STDLIB}.random"}
_SYSTEM = "truetick.runtime.system"
_loading = threading.RLock()


class Namespace:
    def __init__(
        self,
        folder: Path,
        generated: Mapping[str, str],
        seed: int = 0,
        write: Callable[[str], object] | None = None,
    ) -> None:
        self.folder = folder
        self.generated = generated
        self.modules: dict[str, ModuleType] = {}
        self.own: dict[str, ModuleType] = {}
        """The author's modules, in the order that they were first imported."""
        self.heap = Heap(self.modules, seed)
        self._builtins = vars(builtins) | differences.builtins_for(self.heap, write)
        self._builtins["__import__"] = self._import

    def load(self, name: str) -> Any:
        """The module with that name, imported if need be."""
        if name in self.modules:
            return self.modules[name]
        parent, _, child = name.rpartition(".")
        if name == _SYSTEM:
            return self.heap.as_module(importlib.import_module(name))
        if name in _REPLACED and not self._own_path(name):
            return self.load(_REPLACED[name])
        is_library = name.partition(".")[0] == "truetick"
        if name.startswith("truetick.runtime.") and name not in (STDLIB, _REPLACED["random"]):
            return importlib.import_module(name)  # it keeps no state
        path = _source_path(PACKAGE.parent, name) if is_library else self._own_path(name)
        if path is None and name not in self.generated:
            return self._outside(name)
        package = self.load(parent) if parent and not name.startswith(STDLIB) else None
        if name not in self.modules:
            self._run(name, path, is_library)
            if package is not None:
                setattr(package, child, self.modules[name])
        return self.modules[name]

    def _own_path(self, name: str) -> Path | None:
        return _source_path(self.folder, name)

    def _outside(self, name: str) -> ModuleType:
        if name.partition(".")[0] in sys.stdlib_module_names | {"typing_extensions"}:
            return importlib.import_module(name)
        if not self.folder.joinpath(*name.split(".")).is_dir():
            raise ModuleNotFoundError(f"there is no module {name!r}", name=name)
        package = self.modules[name] = ModuleType(name)
        package.__path__ = []
        return package

    def _run(self, name: str, path: Path | None, is_library: bool) -> None:
        if name in self.generated or path is None:
            file, source = f"<{name}>", self.generated[name]
        else:
            file, source = str(path), importlib.util.decode_source(path.read_bytes())
        module = self.modules[name] = ModuleType(name)
        module.__file__ = file
        module.__package__ = name.rpartition(".")[0]
        if file.endswith("__init__.py"):
            module.__package__, module.__path__ = name, []
        vars(module)["__builtins__"] = self._builtins
        if not is_library:
            self.own[name] = module
        code = compile_source(source, file, rewritten=not name.startswith(STDLIB))
        with _loading:
            lent = sys.modules.setdefault(name, module) is module  # dataclasses look there
            try:
                exec(code, vars(module))
            except BaseException:
                del self.modules[name]
                raise
            finally:
                if lent:
                    del sys.modules[name]

    def _import(
        self,
        name: str,
        scope: Mapping[str, Any] | None = None,
        local_scope: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level and scope is not None:
            name = importlib.util.resolve_name("." * level + name, scope["__package__"])
        module = self.load(name)
        if not fromlist:
            return self.load(name.partition(".")[0])
        if "__path__" in vars(module):
            root = PACKAGE.parent if name.partition(".")[0] == "truetick" else self.folder
            for item in fromlist:
                inner = f"{name}.{item}"
                if item not in vars(module) and (
                    inner in self.generated or _source_path(root, inner)
                ):
                    setattr(module, item, self.load(inner))
        return module


def _source_path(root: Path, name: str) -> Path | None:
    stem = root.joinpath(*name.split("."))
    for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        # By its listed name: a file system that ignores case would find ui/node.py for `Node`.
        if path.is_file() and any(
            stem.name in (other.name, other.stem) for other in stem.parent.iterdir()
        ):
            return path
    return None
