"""Truth, and what a test proves about a variable on each side of it."""

from __future__ import annotations

from contextlib import suppress

from truetick.compiler.infer import attributes, checker, sequences
from truetick.compiler.infer.flow import Dead, Flow, Label
from truetick.compiler.infer.typed import Value
from truetick.compiler.infer.types import Atom, Instance, Record, Singleton
from truetick.compiler.parse import tree


def branch(f: Flow, node: tree.Node, yes: Label, no: Label) -> None:
    """Goes to one label or the other. Nothing falls through."""
    if isinstance(node, tree.Not):
        branch(f, node.operand, no, yes)
    elif isinstance(node, tree.Logical):
        for operand in node.operands:
            following = Label()
            branch(f, operand, *((following, no) if node.is_and else (yes, following)))
            if not f.place(following):
                return
        f.goto(yes if node.is_and else no)
    else:
        with suppress(Dead):
            branch_on(f, checker.evaluate(f, node), yes, no)


def branch_on(f: Flow, value: Value, yes: Label, no: Label) -> None:
    atoms = value.type.atoms
    if len(atoms) > 1 and f.types.none.only in atoms and any(_known(f, a) is None for a in atoms):
        something = Label()
        others = [atom for atom in atoms if atom is not f.types.none.only]
        branch_on(f, f.is_one_of(value, others), something, no)
        f.place(something)
        value = f.narrow(value, others)
    test = truth(f, value)
    if test.constant is not None:
        f.goto(yes if test.constant else no)
        return
    subject, proved = f.tests.get(test, (f.none, []))
    variable = f.holders.get(subject)
    if variable is None or f.force(f.variables.get(variable)) is not subject:
        f.unless(test, no)
        f.goto(yes)
        return
    otherwise = Label()
    f.unless(test, otherwise)
    f.bind(variable, f.narrow(subject, proved))
    f.goto(yes)
    f.place(otherwise)
    f.bind(variable, f.narrow(subject, [a for a in subject.type.atoms if a not in proved]))
    f.goto(no)


def _known(f: Flow, atom: Atom) -> bool | None:
    """The truth of every value of this kind, if it is the same."""
    if isinstance(atom, Singleton):
        return atom.value is not None
    if isinstance(atom, Record):
        return bool(atom.items)
    asks = any(atom.cls.find(name) for name in ("__bool__", "__len__", "_plain_"))
    return True if isinstance(atom, Instance) and not asks else None


def truth(f: Flow, value: Value) -> Value:
    if value.constant is not None:
        return f.constant(bool(value.constant))
    if value.type is f.types.bool:
        return value
    known = {atom: _known(f, atom) for atom in value.type.atoms}
    if None not in known.values():
        return f.is_one_of(value, [atom for atom in known if known[atom]])

    def ask(one: Value, key: Atom | bool) -> Value:
        types = f.types
        if isinstance(key, bool):
            return f.constant(key)
        if one.type is types.bool:
            return one
        if one.type is types.int:
            return f.compute("i64.ne", types.bool, one, f.constant(0))
        if one.type is types.float:
            return f.compute("f64.ne", types.bool, one, f.constant(0.0))
        if key.cls.find("__bool__") and key.cls is not types.list_class:
            return truth(f, attributes.call_method(f, one, "__bool__"))
        if key.cls.find("__len__") or not key.cls.find("_plain_"):
            return truth(f, sequences.length(f, one))
        return truth(f, attributes.call_method(f, one, "_plain_"))

    return f.split(value, lambda atom: atom if known[atom] is None else bool(known[atom]), ask)


def negate(f: Flow, value: Value) -> Value:
    test = truth(f, value)
    if test.constant is not None:
        return f.constant(not test.constant)
    result = f.compute("i32.eqz", f.types.bool, test)
    if test in f.tests:
        subject, proved = f.tests[test]
        f.tests[result] = subject, [atom for atom in subject.type.atoms if atom not in proved]
    return result


def negation(f: Flow, node: tree.Not) -> Value:
    return negate(f, checker.evaluate(f, node.operand))


def logical(f: Flow, node: tree.Logical) -> Value:
    """`and` or `or` for its value, which is one of the operands."""
    if not node.operands:
        return f.constant(node.is_and)
    end = Label()
    with suppress(Dead):
        for operand in node.operands[:-1]:
            value = checker.evaluate(f, operand)
            following, decided = Label(), Label()
            branch_on(f, value, *((following, decided) if node.is_and else (decided, following)))
            if f.place(decided):
                if value.type is f.types.bool:
                    f.goto(end, f.constant(not node.is_and))
                else:
                    left = [atom for atom in value.type.atoms if _known(f, atom) != node.is_and]
                    f.goto(end, f.narrow(value, left))
            if not f.place(following):
                raise Dead
        f.goto(end, checker.evaluate(f, node.operands[-1]))
    return f.result_at(end)
