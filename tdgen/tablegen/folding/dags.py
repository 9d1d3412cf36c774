"""Dags, whose arguments are found by index or by name."""

from __future__ import annotations

from ...support.diagnostics import TdgenError, did_you_mean
from ..conversions import FAILED
from ..operations import Fold, Folded, Operator, when
from ..records import Record
from ..values import (
    Dag,
    List,
    Open,
    Value,
    brief,
    make_dag,
    type_of,
)


def _con(op: Operator, a: Dag, b: Dag) -> Folded:
    if not all(isinstance(dag.operator, Record | None) for dag in (a, b)):
        return FAILED
    if a.operator and b.operator and a.operator is not b.operator:
        raise TdgenError(f"the operators of {brief(a)} and {brief(b)} differ")
    arguments, names = a.arguments + b.arguments, a.names + b.names
    return make_dag(a.operator or b.operator, a.name or b.name, arguments, names)


def _dag(op: Operator, head: Value, values: List | None, names: List | None) -> Folded:
    counts = {len(each.items) for each in (values, names) if each}
    if len(counts) != 1 or isinstance(names, Open):
        return FAILED
    blank = (None,) * counts.pop()
    labels = tuple(n if isinstance(n, str) else None for n in names or blank)
    return make_dag(head, None, tuple(values or blank), labels)


def _position(dag: Dag, key: int | str) -> int:
    if isinstance(key, str):
        if key not in dag.names:
            hint = did_you_mean(key, filter(None, dag.names))
            raise TdgenError(f"{brief(dag)} has no argument named '{key}'{hint}")
        return dag.names.index(key)
    if not 0 <= key < len(dag.names):
        raise TdgenError(f"index {key} is out of range for {brief(dag)}")
    return key


def _getdagop(op: Operator, dag: Dag) -> Value:
    kind = type_of(dag.operator)
    if kind and not kind.is_a(op.type):
        raise TdgenError(f"the operator of {brief(dag)} is not of type '{op.type}'")
    return dag.operator


def _getdagarg(op: Operator, dag: Dag, key: int | str) -> Value:
    value = dag.arguments[_position(dag, key)]
    kind = type_of(value)
    return value if kind and kind.converts_to(op.type) else None


def _setdagarg(op: Operator, dag: Dag, key: int | str, value: Value) -> Dag:
    arguments = list(dag.arguments)
    arguments[_position(dag, key)] = value
    return make_dag(dag.operator, dag.name, tuple(arguments), dag.names)


def _setdagname(op: Operator, dag: Dag, key: int | str, name: Value) -> Dag:
    """As in llvm-tblgen, a name that is not known by now is lost."""
    names = list(dag.names)
    names[_position(dag, key)] = name if isinstance(name, str) else None
    return make_dag(dag.operator, dag.name, dag.arguments, tuple(names))


_KEY = int | str

FOLDS: dict[str, Fold] = {
    "con": when((Dag, Dag), _con),
    "dag": when((object, List | None, List | None), _dag),
    "getdagop": when((Dag,), _getdagop),
    "getdagopname": when((Dag,), lambda op, dag: dag.name),
    "getdagarg": when((Dag, _KEY), _getdagarg),
    "getdagname": when((Dag, int), lambda op, dag, i: dag.names[_position(dag, i)]),
    "setdagop": when(
        (Dag, Record), lambda op, d, head: make_dag(head, None, d.arguments, d.names)
    ),
    "setdagopname": when(
        (Dag, str), lambda op, d, name: make_dag(d.operator, name, d.arguments, d.names)
    ),
    "setdagarg": when((Dag, _KEY, object), _setdagarg),
    "setdagname": when((Dag, _KEY, object), _setdagname),
}
