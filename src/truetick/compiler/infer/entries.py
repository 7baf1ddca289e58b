"""The functions that a host calls. They take and give floats, and let no exception out."""

from __future__ import annotations

import ast

from truetick.compiler.parse import names, tree
from truetick.compiler.parse.modules import Module
from truetick.compiler.parse.program import Program
from truetick.compiler.parse.symbols import Code, Function, Parameter

_READERS = {"int": "read_int", "bool": "read_bool", "bytes": "read_bytes", "str": "read_str"}


def host_function(program: Program, name: str) -> Function:
    module = program.find("truetick.runtime.host")
    function = module and module.lookup(name)
    assert isinstance(function, Function)
    return function


def _call(program: Program, name: str, *arguments: tree.Node) -> tree.Node:
    return tree.Call(tree.Named(host_function(program, name)), list(arguments))


def _entry(program: Program, name: str, given: list[tree.Variable], run: tree.Node) -> Function:
    caught = tree.Variable("")
    steps = tree.Do([_call(program, "enter"), tree.Return(_call(program, "give", run))])
    body = tree.Try(steps, caught, tree.Return(_call(program, "report", tree.Local(caught))), [])
    code = Code([Parameter(variable) for variable in given], body)
    return Function(host_function(program, "enter").module, name, None, lambda: code)


def start(program: Program) -> Function:
    seed = tree.Variable("seed")
    steps = [_call(program, "begin", tree.Local(seed))]
    if not program.entry.is_library:
        steps.append(tree.Call(tree.Named(program.entry.body), []))
    if program.entry.name != "__main__":
        steps.append(_call(program, "seal"))
    return _entry(program, "start", [seed], tree.Do([*steps, tree.NONE]))


def wrap(program: Program, function: Function) -> Function:
    node = function.at
    assert isinstance(node, ast.FunctionDef)
    given = [tree.Variable(argument.arg) for argument in node.args.args]
    values: list[tree.Node] = []
    for variable, argument in zip(given, node.args.args, strict=True):
        kind = names.last_name(argument.annotation)
        if kind != "float" and kind not in _READERS:
            reason = "a parameter of an export must be annotated int, float, bool, bytes or str"
            raise function.module.error(argument, reason)
        read = tree.Local(variable)
        values.append(read if kind == "float" else _call(program, _READERS[kind], read))
    return _entry(program, function.name, given, tree.Call(tree.Named(function), values))


def exported(program: Program) -> list[Function]:
    """What is marked `@export` in the author's modules, and in the library's that they name."""
    modules: dict[Module | None, None] = {program.entry: None}
    pending = [program.entry]
    for module in pending:
        for node in module.syntax.body:
            if isinstance(node, ast.Import | ast.ImportFrom) and not module.is_runtime:
                for loaded in module.modules_run_by(node):
                    is_wanted = not module.is_library or "@export" in loaded.text
                    if loaded not in modules and is_wanted:
                        modules[loaded] = None
                        pending.append(loaded)
    found = [host_function(program, "reserve")]
    for module in pending:
        for node in module.syntax.body if "@export" in module.text else ():
            if isinstance(node, ast.FunctionDef) and node.decorator_list:
                function = module.define(node)
                if isinstance(function, Function) and "export" in function.marks:
                    found.append(function)
    return found
