"""Writes the methods that `dataclass`, `NamedTuple` and `total_ordering` add to a class.

They are written as Python source. In it, `__rt_name` is the runtime's `name`, and `__rt_cls` is
the class itself.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING

from truetick.compiler.parse import functions, names, tree
from truetick.compiler.parse.symbols import Code, Function, Global, Member

if TYPE_CHECKING:
    from truetick.compiler.parse.classes import Class

_ORDER = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FROM_ORDER = {  # Each comparison, given `r`, the result of another.
    "lt": {"gt": "not r and self != o", "le": "r or self == o", "ge": "not r"},
    "le": {"ge": "not r or self == o", "lt": "r and self != o", "gt": "not r"},
    "gt": {"lt": "not r and self != o", "ge": "r or self == o", "le": "not r"},
    "ge": {"le": "not r or self == o", "gt": "r and self != o", "lt": "not r"},
}


@dataclass
class Field:
    name: str
    owner: Class
    is_float: bool
    default: ast.expr | None = None
    is_factory: bool = False
    is_stored: bool = True
    in_init: bool = True
    in_repr: bool = True
    compared: bool = True
    keyword_only: bool = False

    @property
    def has_default(self) -> bool:
        return self.default is not None


@dataclass
class Record:
    fields: list[Field]
    options: dict[str, bool]
    is_tuple: bool

    @property
    def frozen(self) -> bool:
        return self.is_tuple or self.options.get("frozen", False)


def describe(cls: Class) -> Record | None:
    if not cls.markers & {"dataclass", "NamedTuple"}:
        return None
    options: dict[str, bool] = {}
    for decorator in cls.syntax.decorator_list:
        if isinstance(decorator, ast.Call) and cls.module.marker(decorator) == "dataclass":
            options = _flags(cls, decorator)
    fields = {f.name: f for c in cls.mro[:0:-1] if c.record for f in c.record.fields}
    keyword_only = options.get("kw_only", False)
    for node in cls.syntax.body:
        if not (isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)):
            continue
        kind = names.last_name(node.annotation)
        keyword_only |= kind == "KW_ONLY"
        if kind in ("ClassVar", "KW_ONLY"):
            continue
        field = Field(cls.private(node.target.id), cls, names.is_float(node.annotation), node.value)
        field.keyword_only, field.is_stored = keyword_only, kind != "InitVar"
        if isinstance(node.value, ast.Call) and cls.module.marker(node.value) == "field":
            given = {keyword.arg: keyword.value for keyword in node.value.keywords}
            flags = _flags(cls, node.value)
            field.default = given.get("default") or given.get("default_factory")
            field.is_factory = "default_factory" in given
            field.in_init, field.in_repr = flags.get("init", True), flags.get("repr", True)
            field.compared = flags.get("compare", True)
            field.keyword_only = flags.get("kw_only", keyword_only)
        elif isinstance(node.value, ast.List | ast.Dict | ast.Set) and "dataclass" in cls.markers:
            reason = f"the default of {field.name!r} would be shared by every instance"
            raise cls.module.error(node.value, reason, "Write `field(default_factory=...)`.")
        elif node.value is None and field.name in fields and not fields[field.name].is_factory:
            field.default, field.owner = fields[field.name].default, fields[field.name].owner
        fields[field.name] = field
    return Record(list(fields.values()), options, "NamedTuple" in cls.markers)


def _flags(cls: Class, call: ast.Call) -> dict[str, bool]:
    flags = {}
    for keyword in call.keywords:
        if keyword.arg not in ("default", "default_factory", "metadata"):
            constant = cls.module.constant(keyword.value)
            if constant is None or keyword.arg is None:
                raise cls.module.error(keyword, "this option must be True or False")
            flags[keyword.arg] = bool(constant.value)
    return flags


def add_generated(cls: Class, members: dict[str, Member]) -> None:
    sources = _record_methods(cls, cls.record) if cls.record else {}
    if "total_ordering" in cls.markers:
        known = next((name for name in _FROM_ORDER if f"__{name}__" in members), None)
        for name, test in _FROM_ORDER[known].items() if known else ():
            sources[f"__{name}__"] = (
                f"(self, o):\n r = self.__{known}__(o)\n"
                f" if r is __rt_NotImplemented: return r\n return {test}"
            )
    if cls.is_enum and not cls.module.is_runtime:
        members["_members_"] = cls.attribute("_members_", [])
    for name, source in sources.items():
        if name not in members:
            members[name] = _method(cls, name, source)
    if "__eq__" in members and "__hash__" not in members and not cls.module.is_runtime:
        members["__hash__"] = cls.module.program.provided_function("unhashable")


def _record_methods(cls: Class, record: Record) -> dict[str, str]:
    stored = [f for f in record.fields if f.is_stored]
    option = record.options.get

    def key(owner: str) -> str:
        return "(" + "".join(f"{owner}.{f.name}, " for f in stored if f.compared) + ")"

    sources = _conversions(record)
    if option("init", True):
        sources["__new__" if record.frozen else "__init__"] = _constructor(cls, record)
    if option("repr", True):
        shown = ", ".join(f"{f.name}={{self.{f.name}!r}}" for f in stored if f.in_repr)
        sources["__repr__"] = f"(self): return f'{{__rt_type(self).__name__}}({shown})'"
    if record.is_tuple:
        return {**sources, "_plain_": f"(self): return {key('self')}"}
    guard = (
        "(self, o):\n if not __rt_isinstance(o, __rt_cls) or __rt_type(o) is not __rt_type(self):"
    )
    guard += " return __rt_NotImplemented\n return "
    if option("eq", True):
        same = [f"__rt_matches(self.{f.name}, o.{f.name})" for f in stored if f.compared]
        sources["__eq__"] = guard + (" and ".join(same) or "True")
    if option("unsafe_hash") or (option("eq", True) and record.frozen):
        sources["_compared_"] = f"(self): return {key('self')}"
        sources["__hash__"] = "(self): return __rt_hash(self._compared_())"
    for name, sign in _ORDER.items() if option("order") else ():
        sources[f"__{name}__"] = f"{guard}{key('self')} {sign} {key('o')}"
    return sources


def _conversions(record: Record) -> dict[str, str]:
    """The methods behind `replace`, `astuple`, `asdict` and `copy`."""
    stored = [f.name for f in record.fields if f.is_stored]
    given = [f.name for f in record.fields if f.is_stored and f.in_init]
    changes = "".join(f", {name}=__rt_NotImplemented" for name in given)
    values = ", ".join(f"{n}=__self__.{n} if {n} is __rt_NotImplemented else {n}" for n in given)
    items = "".join(f"each(self.{name}), " for name in stored)
    pairs = ", ".join(f"{name!r}: each(self.{name})" for name in stored)
    sources = {
        "_replace": f"(__self__{changes}): return __rt_type(__self__)({values})",
        "_astuple_": f"(self, each): return ({items})",
        "_asdict_": f"(self, each): return {{{pairs}}}",
    }
    return {**sources, "_frozen_": "(self): pass"} if record.frozen else sources


def _constructor(cls: Class, record: Record) -> str:
    def parameter(f: Field) -> str:
        return f.name + ": float" * f.is_float + f" = __rt_default_{f.name}" * f.has_default

    def value(f: Field) -> str:
        return f.name if f.in_init else f"__rt_default_{f.name}"

    given = [f for f in record.fields if f.in_init]
    parameters = [parameter(f) for f in given if not f.keyword_only]
    if named := [parameter(f) for f in given if f.keyword_only]:
        parameters += ["*", *named]
    stored = [f for f in record.fields if f.is_stored and (f.in_init or f.has_default)]
    if record.frozen:
        values = "".join(f", {f.name}={value(f)}" for f in stored)
        lines = [f"__self__ = __rt_construct(__self__{values})"]
    else:
        lines = [f"__self__.{f.name} = {value(f)}" for f in stored]
    methods = [getattr(node, "name", "") for c in cls.mro for node in c.syntax.body]
    if "__post_init__" in methods:
        extra = ", ".join(f.name for f in record.fields if not f.is_stored)
        lines.append(f"__self__.__post_init__({extra})")
    lines.append("return __self__" if record.frozen else "pass")
    return f"({', '.join(['__self__', *parameters])}):\n " + "\n ".join(lines)


def default_of(cls: Class, name: str) -> tree.Node:
    """Evaluated for each instance: a constant, a class attribute, or a call of the factory."""
    assert cls.record is not None
    field = next(f for f in cls.record.fields if f.name == name)
    assert field.default is not None
    module = field.owner.module
    if not field.is_factory and (constant := module.constant(field.default)):
        return constant
    known = module.static(field.default)
    member = field.owner.members[name] if known is None or isinstance(known, Global) else known
    assert isinstance(member, Global) or member is known
    value = tree.Named(member)
    return tree.Call(value, []) if field.is_factory else value


def _method(cls: Class, name: str, source: str) -> Function:
    def make() -> Code:
        try:
            node = ast.parse(f"def {name}{source}").body[0]
        except SyntaxError:
            reason = "a field without a default follows one that has a default"
            raise cls.module.error(cls.syntax, reason, "Put fields with defaults last.") from None
        assert isinstance(node, ast.FunctionDef)
        for inner in ast.walk(node):
            ast.copy_location(inner, cls.syntax)
        return functions.top_level(cls.module, cls, node).code

    function = Function(cls.module, f"{cls.qualname}.{name}", None, make)
    function.is_library = True
    function.binding = "static" if name == "__new__" else "method"
    return function
