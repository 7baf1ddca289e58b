"""Makes a `Function` of a def, a lambda, or the statements of a module."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from truetick.compiler.parse import expressions, names, scopes, standard, statements, tree
from truetick.compiler.parse.symbols import Code, Function, Global, Parameter

if TYPE_CHECKING:
    from truetick.compiler.parse.classes import Class
    from truetick.compiler.parse.modules import Module

Def = ast.FunctionDef | ast.AsyncFunctionDef
_MARKS = {"staticmethod", "classmethod", "property", "cached_property", "abstractmethod"}
_CLASS_MARKS = {"dataclass", "total_ordering"}
_RUNTIME_MARKS = {"export", "builtin", "per_class", "rare", "inline"}


def is_overload(node: ast.AST) -> bool:
    decorators = getattr(node, "decorator_list", ())
    return any(names.last_name(decorator) == "overload" for decorator in decorators)


def _mark(module: Module, decorator: ast.expr) -> str:
    """The name of a decorator that the compiler obeys rather than calls, or ""."""
    if isinstance(decorator, ast.Attribute) and decorator.attr in ("setter", "deleter"):
        return decorator.attr
    symbol = module.static(decorator.func if isinstance(decorator, ast.Call) else decorator)
    if isinstance(symbol, Function) and symbol.module.is_runtime:
        return symbol.name if symbol.name in _RUNTIME_MARKS else ""
    name = module.marker(decorator)
    return name if name in _MARKS | _CLASS_MARKS | standard.IGNORED_DECORATORS else ""


def decorators_of(module: Module, node: names.Definition) -> list[ast.expr]:
    """The decorators that are really called."""
    return [decorator for decorator in node.decorator_list if not _mark(module, decorator)]


def top_level(module: Module, cls: Class | None, node: Def) -> Function:
    """A function of a module, or a method."""
    qualname = f"{cls.qualname}.{node.name}" if cls else node.name

    def make() -> Code:
        scope = scopes.Scope(module, cls, None, qualname)
        first = node.args.posonlyargs + node.args.args
        scope.receiver = first[0].arg if cls and first else None
        defaults: list[tree.Node | str | None] = [
            _stored_default(module, cls, made, given) if given else None
            for given in _defaults(node)
        ]
        return _code(scope, node, defaults)

    made: Function = Function(module, qualname, node, make)
    made.marks = {_mark(module, decorator) for decorator in node.decorator_list}
    if "classmethod" in made.marks:
        made.binding = "class"
    elif "staticmethod" in made.marks or node.name == "__new__":
        made.binding = "static"
    return made


def _defaults(node: Def | ast.Lambda) -> list[ast.expr | None]:
    """One for each named parameter."""
    arguments = node.args
    required = len(arguments.posonlyargs) + len(arguments.args) - len(arguments.defaults)
    return [*[None] * required, *arguments.defaults, *arguments.kw_defaults]


def _is_fixed(module: Module, cls: Class | None, default: ast.expr) -> bool:
    """Whether a default is the same whenever it is evaluated."""
    used = [node.id for node in ast.walk(default) if isinstance(node, ast.Name)]
    if any(name.startswith("__rt_") for name in used):
        return True
    if cls is not None and any(name in cls.members for name in used):
        return False
    symbol = None if isinstance(default, ast.Subscript) else module.static(default)
    return bool(module.constant(default)) or not (symbol is None or isinstance(symbol, Global))


def _stored_default(
    module: Module, cls: Class | None, function: Function, default: ast.expr
) -> tree.Node:
    """Python evaluates a default once, so one that is not fixed waits in a global."""
    if _is_fixed(module, cls, default):
        return expressions.rewrite(scopes.Scope(module, cls, None, function.qualname), default)
    if default not in module.defaults:
        kept = module.defaults[default] = Global(module, f"{function.qualname}.<default>")

        def make() -> Code:
            scope = _outer_scope(module, cls)
            return Code([], tree.SetGlobal(kept, expressions.rewrite(scope, default), True))

        if module.is_library:
            kept.initialiser = Function(module, "<module>", default, make)
    return tree.Named(module.defaults[default])


def evaluate_defaults(scope: scopes.Scope, function: Function, node: Def) -> list[tree.Node]:
    """What a top-level `def` does when it is reached."""
    steps: list[tree.Node] = []
    for default in _defaults(node):
        if default is not None and not _is_fixed(scope.module, scope.cls, default):
            _stored_default(scope.module, scope.cls, function, default)
            value = expressions.rewrite(scope, default)
            kept = scope.module.defaults[default]
            steps.append(tree.SetGlobal(kept, value, scope.branch_depth == 0))
    return steps


def nested(parent: scopes.Scope, node: Def | ast.Lambda, runs_at_once: bool = False) -> tree.Node:
    """An inner function or a lambda, as the expression that makes it."""
    name = getattr(node, "name", "<lambda>")
    scope = scopes.Scope(parent.module, parent.cls, parent, f"{parent.name}.{name}")
    scope.runs_at_once = runs_at_once
    kept: list[tuple[str, tree.Node]] = []
    defaults: list[tree.Node | str | None] = []
    for given in _defaults(node):
        value = expressions.rewrite(parent, given) if given else None
        if value is None or isinstance(value, tree.Const):
            defaults.append(value)
        else:
            kept.append((f"<default {len(kept)}>", value))
            defaults.append(kept[-1][0])
    code = _code(scope, node, defaults)
    if kept or code.captures:
        code.closure = tree.Variable("<closure>")
    return tree.Closure(Function(parent.module, scope.name, node, lambda: code), kept)


def _code(
    scope: scopes.Scope, node: Def | ast.Lambda, defaults: list[tree.Node | str | None]
) -> Code:
    if isinstance(node, ast.AsyncFunctionDef):
        raise scope.error(node, "async is not supported", "Write what waits as a generator.")
    body: list[ast.stmt] = (
        [ast.copy_location(ast.Return(node.body), node)]
        if isinstance(node, ast.Lambda)
        else node.body
    )
    parameters = _parameters(scope, node.args, defaults)
    if _declare_locals(scope, body):
        scope.generator = tree.Variable("<generator>")
    steps = tree.Do([tree.Declare(list(scope.levels[0].values())), statements.block(scope, body)])
    code = Code(parameters, steps, captures=list(scope.captures))
    if node.args.kwarg is not None:
        code.forwards_keywords = _only_forwarded(node.args.kwarg.arg, body)
    if scope.generator is None:
        code.returns_float = names.is_float(getattr(node, "returns", None))
        return code
    steps.steps.append(statements.leave_with(scope, tree.NONE))
    held = [*(parameter.variable for parameter in parameters), *code.captures]
    inner = Code([], steps, closure=scope.generator, captures=held)
    resumable = Function(scope.module, scope.name, node, lambda: inner)
    resumable.is_resumable = True
    code.body = tree.Return(tree.Closure(resumable))
    return code


def _parameters(
    scope: scopes.Scope, arguments: ast.arguments, defaults: list[tree.Node | str | None]
) -> list[Parameter]:
    groups = [
        ("positional", arguments.posonlyargs),
        ("either", arguments.args),
        ("star", [arguments.vararg] if arguments.vararg else []),
        ("keyword", arguments.kwonlyargs),
        ("double star", [arguments.kwarg] if arguments.kwarg else []),
    ]
    remaining = iter(defaults)
    parameters = []
    for kind, group in groups:
        for given in group:
            gathers = kind.endswith("star")
            variable = tree.Variable(given.arg, not gathers and names.is_float(given.annotation))
            variable.set_before_use = True
            scope.levels[0][given.arg] = variable
            parameters.append(Parameter(variable, kind, None if gathers else next(remaining)))
            if scope.module.is_runtime and scope.module.public_name not in standard.DUCK_TYPED:
                parameters[-1].accepts = names.simple_types(given.annotation)
    return parameters


def _declare_locals(scope: scopes.Scope, body: list[ast.stmt]) -> bool:
    """Gives each local a variable, and says whether the body yields."""
    own, outer, yields = scope.levels[0], set(), False
    floats = set()
    for node in names.walk_scope(body):
        if isinstance(node, ast.ClassDef):
            scope.statics[node.name] = scope.module.define(node)
        elif name := names.bound_by(node):
            own.setdefault(name, tree.Variable(name))
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            outer.update(node.names)
            scope.globals.update(node.names if isinstance(node, ast.Global) else ())
        elif isinstance(node, ast.AnnAssign) and names.is_float(node.annotation):
            floats.add(getattr(node.target, "id", ""))
        elif isinstance(node, (ast.Yield, ast.YieldFrom)):
            yields = True
    for name in outer:
        own.pop(name, None)
    for name in floats & own.keys():
        own[name].is_float = True
    return yields


def _only_forwarded(name: str, body: list[ast.stmt]) -> bool:
    nodes = [node for statement in body for node in ast.walk(statement)]
    passed = {node.value for node in nodes if isinstance(node, ast.keyword) and node.arg is None}
    passed |= {node.test for node in nodes if isinstance(node, ast.If | ast.IfExp)}
    return all(node in passed for node in nodes if isinstance(node, ast.Name) and node.id == name)


def _outer_scope(module: Module, cls: Class | None) -> scopes.Scope:
    scope = scopes.Scope(module, cls, None, "<module>")
    scope.is_module_level = True
    if cls is not None:
        scope.in_class_body = True
        scope.class_names = set(cls.members)
    return scope


def initialiser(module: Module, cls: Class | None, body: list[ast.stmt] | None) -> Function:
    """The statements that set a global of the library. None stands for the whole class body."""

    def make() -> Code:
        scope = _outer_scope(module, cls)
        if cls is None:
            return Code([], statements.block(scope, body or []))
        if body is None:
            return Code([], statements.class_body(scope, cls))
        own = {names.bound_by(node) for node in names.walk_scope(body)}
        scope.class_names = {name for name in scope.class_names if name not in own}
        return Code([], tree.Do([statements.in_class(scope, cls, node) for node in body]))

    return Function(module, "<module>", body[0] if body else None, make)


def module_body(module: Module) -> Function:
    """An author's module. It runs once, however often it is imported."""

    def make() -> Code:
        scope = _outer_scope(module, None)
        if module is module.program.entry:
            _keep_private_names_local(scope)
        started = Global(module, "<started>")
        steps: list[tree.Node] = [tree.Declare(list(scope.levels[0].values()))]
        if module is not module.program.entry:
            started.initialiser = Function(
                module, "<module>", None, lambda: Code([], tree.SetGlobal(started, no, True))
            )
            no = tree.Const(False)
            steps.append(tree.If(tree.Named(started), tree.Return(tree.NONE), tree.NONE))
            steps.append(tree.SetGlobal(started, tree.Const(True)))
        for name, symbol in module.hidden_builtins.items():
            steps.append(scope.store(name, tree.Named(symbol), module.syntax))
        return Code([], tree.Do([*steps, statements.block(scope, module.syntax.body)]))

    return Function(module, "<module>", None, make)


def _keep_private_names_local(scope: scopes.Scope) -> None:
    """Nobody imports a script, so names that its functions never mention need no globals."""
    module = scope.module
    if module.name != "__main__":
        return
    shared = set()
    for node in names.walk_scope(module.syntax.body):
        if isinstance(node, names.Definition):
            inner = list(ast.walk(node))
            used = {n.id for n in inner if isinstance(n, ast.Name)}
            if isinstance(node, ast.FunctionDef):
                used -= _own_names(node)
            shared |= used | {name for n in inner if isinstance(n, ast.Global) for name in n.names}
    for name, bindings in module.bindings.items():
        if name not in shared and all(isinstance(binding, ast.Name) for binding in bindings):
            symbol = module.lookup(name)
            if isinstance(symbol, Global) and symbol.constant is None:
                scope.levels[0][name] = tree.Variable(name, symbol.is_float)


def _own_names(node: ast.FunctionDef) -> set[str]:
    own = {names.bound_by(inner) or "" for inner in names.walk_scope(node.body)}
    header = [inner for part in (node.args, *node.decorator_list) for inner in ast.walk(part)]
    own |= {inner.arg for inner in header if isinstance(inner, ast.arg)}
    return own - {inner.id for inner in header if isinstance(inner, ast.Name)}
